package broadcast

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/testkit"
)

// busyCoach never gets round to a row.
type busyCoach struct{ idleCoach }

func (busyCoach) JudgeRow(ctx context.Context, _ room.PlayedRow) ([2]float64, error) {
	<-ctx.Done()
	return [2]float64{}, ctx.Err()
}

// inbox is an Outlet that leaves its messages as they are.
type inbox struct {
	client
	messages []*Message
}

func (i *inbox) Queue(message *Message) { i.messages = append(i.messages, message) }

func (i *inbox) lastBoard() (board *Message) {
	for _, message := range i.messages {
		if message.board != nil {
			board = message
		}
	}
	return board
}

func TestARowThatWaitsForTheCoachDoesNotOutlastItsRace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, finisher := newHall(t, 2), new(inbox)
		h.coach = busyCoach{}
		for _, c := range h.clients {
			c.viewer.Remove()
		}
		h.Add(Identity{Player: "p0", Seated: true}, false, finisher)
		h.start()
		h.do(room.Event{Kind: room.Resigned, Player: "p0", Race: 1})
		for _, move := range []string{"x2", "x4", "d"} {
			h.move("p1", move)
		}
		board := finisher.lastBoard()
		go board.Parts()
		synctest.Wait()
		testkit.Equal(t, board.IsEncoded(), false)

		h.finish()
		synctest.Wait()
		testkit.Equal(t, board.IsEncoded(), true)
		for _, message := range finisher.messages {
			_, tail := message.Parts()
			testkit.Equal(t, strings.Contains(string(tail.Plain()), "last_row"), false)
		}
	})
}

// countingCoach counts the positions that it is asked about.
type countingCoach struct {
	idleCoach
	positions map[engine.Position]int
}

func (c countingCoach) Chance(position engine.Position) float64 {
	c.positions[position]++
	return 0
}

func TestABoardThatIsSentAgainIsNotJudgedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, coach := newHall(t, 2), countingCoach{positions: map[engine.Position]int{}}
		h.coach = coach
		h.start()
		h.move("p1", "x2")
		h.finish()
		testkit.Equal(t, slices.Collect(maps.Values(coach.positions)), []int{1, 1})
	})
}

// A second copy would replace the first in a spectator's queue, and so come after the count that it shows.
func TestTheEndOfARaceDoesNotSendAnEndedBoardAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, watcher := newHall(t, 2), new(inbox)
		h.Add(Identity{InAudience: true}, false, watcher)
		h.start()
		for _, move := range []string{"x2", "x4", "d"} {
			h.move("p1", move)
		}
		h.do(room.Event{Kind: room.Resigned, Player: "p1", Race: 1})
		h.settle()
		watcher.messages = nil
		h.finish()
		h.settle()
		var boards []string
		for _, message := range watcher.messages {
			if message.board != nil {
				boards = append(boards, message.board.Player)
			}
		}
		testkit.Equal(t, boards, []string{"p0"})
	})
}
