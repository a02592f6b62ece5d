package results

import (
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/testkit"
)

func TestOnlyADailyOfManyCardsAtAnInhumanPaceIsMarked(t *testing.T) {
	for name, c := range map[string]struct {
		mode   room.Mode
		left   int
		time   time.Duration
		marked bool
	}{
		"a script":             {room.Daily, 0, 1070 * time.Millisecond, true},
		"just too fast":        {room.Daily, 0, 4799 * time.Millisecond, true},
		"just slow enough":     {room.Daily, 0, 4800 * time.Millisecond, false},
		"a script that stops":  {room.Daily, 36, time.Second, true},
		"a burst of keys":      {room.Daily, 37, 500 * time.Millisecond, false},
		"no move":              {room.Daily, 48, 0, false},
		"a program, in a race": {room.Friends, 0, time.Second, false},
	} {
		t.Run(name, func(t *testing.T) {
			// Waiting before resigning hides nothing.
			player := Player{Play: room.Play{StoppedAt: time.Hour}, Result: Result{Left: c.left, Time: c.time}}
			game := Game{Terms: room.Terms{Mode: c.mode}, Players: []Player{player}}
			game.markAutomated()
			testkit.Equal(t, game.Players[0].Automated, c.marked)
		})
	}
}
