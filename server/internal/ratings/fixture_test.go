package ratings

import (
	"crypto/rand"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// pool is shared, so that the tests grade each game once.
var pool = analysis.NewPool()

// club is a store with the ratings of its players.
type club struct {
	*Book
	t *testing.T
}

func newClub(t *testing.T, backend *Backend) club {
	s := backend.Open(t)
	t.Cleanup(func() { _ = s.Close() })
	return clubOn(t, s)
}

func clubOn(t *testing.T, s store.Store) club { return club{New(s, results.New(s), pool), t} }

func (c club) join(name string) string {
	player, _, err := players.New(c.store).Create(c.t.Context(), &name)
	Check(c.t, err)
	return player.ID
}

// line is what one player does in a race, before they resign.
type line struct {
	player string
	moves  []engine.Move
}

func seedOf(deal int) engine.Seed { return Must(engine.ParseSeed(strconv.Itoa(deal))) }

var playedGames sync.Map

func played(player string, strength coach.Strength, deal int) line {
	game, _ := playedGames.LoadOrStore([2]int{int(strength), deal}, sync.OnceValue(func() []engine.Move {
		moves, _ := coach.Play(seedOf(deal), engine.Easy, coach.Style{Strength: strength})
		return moves
	}))
	return line{player, game.(func() []engine.Move)()}
}

// raceOf folds a race at easy, which begins as many hours after a fixed moment as the deal's number.
func raceOf(deal int, lines ...line) *room.Race {
	at := time.Date(2026, time.March, 1, deal, 0, 0, 0, time.UTC)
	state := room.New(room.Friends, lines[0].player, "Host", at)
	state.Next.Level, state.Next.Countdown = engine.Easy, 0
	apply := func(event room.Event) { _ = state.Apply(event, state.Now.Add(400*time.Millisecond)) }
	for _, line := range lines {
		apply(room.Event{Kind: room.Joined, Player: line.player, Name: line.player, Node: "node"})
	}
	apply(room.Event{Kind: room.Started, Player: lines[0].player, Race: 1, Game: rand.Text()[:16], Seed: seedOf(deal)})
	for n := 0; state.Running(); n++ {
		for _, line := range lines {
			if n < len(line.moves) {
				apply(room.Event{Kind: room.Moved, Player: line.player, Race: 1, N: n + 1, Move: line.moves[n]})
			} else {
				apply(room.Event{Kind: room.Resigned, Player: line.player, Race: 1})
			}
		}
	}
	return state.Race
}

// record has the reader of ratings go first, ahead of the histories that it depends on.
func (c club) record(races ...*room.Race) {
	c.t.Helper()
	for _, race := range races {
		Check(c.t, c.archive.Record(c.t.Context(), race))
	}
	for range 2 {
		for i := range c.archive.Readers {
			Check(c.t, c.archive.Readers[len(c.archive.Readers)-1-i].CatchUp(c.t.Context()))
		}
	}
}

func (c club) history(player string) results.History {
	return Must(c.archive.History(c.t.Context(), player))
}

// rating also checks that others are shown what the player is.
func (c club) rating(player string) Rating {
	c.t.Helper()
	own := Of(c.history(player))[engine.Easy]
	Equal(c.t, Must(c.At(c.t.Context(), engine.Easy, []string{player}))[player], own)
	return own
}
