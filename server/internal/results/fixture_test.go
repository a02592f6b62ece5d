package results

import (
	"crypto/rand"
	mathrand "math/rand/v2"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/testkit"
)

// raceOf folds a whole race at a level. Each player plays as the coach does, but with some moves
// taken back, pauses for about a second before each move, and has a round trip of 20 to 320 ms.
func raceOf(random *mathrand.Rand, mode room.Mode, level engine.Level, at time.Time, ids ...string) *room.Race {
	state := room.New(mode, ids[0], "Host", at)
	state.Next.Level, state.Next.Countdown = level, 0
	if mode.Rules().Dated {
		state.Day = room.DayOf(at)
	}
	letters := make([]byte, 26)
	for i := range letters {
		letters[i] = byte('a' + random.IntN(26))
	}
	seed := testkit.Must(engine.ParseSeed(string(letters)))
	for _, id := range ids {
		_ = state.Apply(room.Event{Kind: room.Joined, Player: id, Name: id, Node: "node"}, at)
	}
	_ = state.Apply(room.Event{Kind: room.Started, Player: ids[0], Race: 1, Game: rand.Text()[:16], Seed: seed}, at)

	lines := make([][]engine.Move, len(ids))
	for i := range lines {
		moves, _ := coach.Play(seed, level, coach.Style{Strength: coach.Club, Salt: random.Uint64()})
		for _, move := range moves {
			if move.String() != "d" && random.IntN(40) == 0 {
				lines[i] = append(lines[i], move, room.Undo)
			}
			lines[i] = append(lines[i], move)
		}
	}
	for n := 0; state.Running(); n++ {
		for i, id := range ids {
			event := room.Event{Kind: room.Resigned, Player: id, Race: 1}
			if n < len(lines[i]) {
				event.Kind, event.N, event.Move = room.Moved, n+1, lines[i][n]
				event.RoundTrip = time.Duration(20+random.IntN(300)) * time.Millisecond
			}
			pause := 200*time.Millisecond + time.Duration(random.ExpFloat64()*float64(time.Second))
			_ = state.Apply(event, state.Now.Add(pause/time.Duration(len(ids))).Truncate(time.Microsecond))
		}
	}
	return state.Race
}

func open(t *testing.T, backend *testkit.Backend) store.Store {
	s := backend.Open(t)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func newPlayer(t *testing.T, s store.Store) string {
	player, _, err := players.New(s).Create(t.Context(), new("Ann"))
	testkit.Check(t, err)
	return player.ID
}

func (a *Archive) catchUpAll(t *testing.T) {
	for _, reader := range a.Readers {
		testkit.Check(t, reader.CatchUp(t.Context()))
	}
}
