package results

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/testkit"
)

func TestAGhostRacesAtItsNetPaceAndEndsOnItsGamesTime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		race := raceOf(random, room.Friends, engine.Easy, noon, "ann")
		played := race.Racers[0]
		game := testkit.Must(decodeGame(gameKey(race.ID), gameOf(race).encode()))
		ghost := Ghost{Game: game, Player: game.Players[0]}
		ghost.pace()

		state := room.New(room.Ghost, "bob", "Bob", noon)
		state.Next.Level, state.Next.Seed, state.Next.Countdown = race.Level, race.Seed, 0
		state.AddGhost(ghost.Play, "Ann", "")
		for _, kind := range []room.Kind{room.Joined, room.Started, room.Resigned} {
			testkit.Check(t, state.Apply(room.Event{Kind: kind, Player: "bob", Name: "Bob", Node: "node", Race: 1}, noon))
		}
		rival, want := state.Race.Racer("ghost-ann"), played.Time().Truncate(time.Millisecond)
		testkit.Equal(t, played.Credit() > time.Second, true)
		testkit.Equal(t, []time.Duration{ghost.Time, rival.Time(), rival.Credit()}, []time.Duration{want, want, 0})
		var credit time.Duration
		for i, timed := range played.Moves {
			credit += timed.Credit
			if gap := (rival.Moves[i].At - (timed.At - credit)).Abs(); gap > played.Credit()/2 {
				t.Fatalf("move %d is %v from its net time", i+1, gap)
			}
		}
	}
}
