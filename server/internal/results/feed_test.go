package results

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/testkit"
)

func TestAFailingReaderDelaysOnlyItselfAndThenMissesNothing(t *testing.T) {
	testkit.OnEachBackend(t, func(t *testing.T, backend *testkit.Backend) {
		ctx, s, random := t.Context(), open(t, backend), rand.New(rand.NewPCG(1, 2))
		a, ann := New(s), newPlayer(t, s)
		var broken atomic.Bool
		var seen atomic.Int64
		read := func(context.Context, *Game) error {
			if broken.Load() {
				return errors.New("this test breaks the reader")
			}
			seen.Add(1)
			return nil
		}
		record := func(games int) {
			for range games {
				testkit.Check(t, a.Record(ctx, raceOf(random, room.Friends, engine.Hardest, s.Now(), ann)))
			}
		}
		feedLength := func() int { return len(testkit.Must(s.Read(ctx, feedLog, 0))) }

		// A reader that is added later begins with the games that have left the feed.
		record(2)
		a.catchUpAll(t)
		a.catchUpAll(t)
		testkit.Equal(t, feedLength(), 1)
		late := a.AddReader("late", read)
		testkit.Check(t, late.CatchUp(ctx))
		testkit.Equal(t, seen.Load(), 2)

		broken.Store(true)
		record(3)
		testkit.Equal(t, late.CatchUp(ctx) != nil, true)
		// This is a node that lacks the reader.
		New(s).catchUpAll(t)
		testkit.Equal(t, []int{len(testkit.Must(a.History(ctx, ann))), feedLength()}, []int{5, 4})

		broken.Store(false)
		a.catchUpAll(t)
		a.catchUpAll(t)
		testkit.Equal(t, []int{int(seen.Load()), feedLength()}, []int{5, 1})
	})
}

func TestRecordingAgainAndRebuildingCountNothingTwice(t *testing.T) {
	testkit.OnEachBackend(t, func(t *testing.T, backend *testkit.Backend) {
		backend.SkipTo("2027-03-27T12:00:00Z")
		ctx, s, random := t.Context(), open(t, backend), rand.New(rand.NewPCG(3, 4))
		a, ann := New(s), newPlayer(t, s)
		var races []*room.Race
		for _, daysAgo := range []time.Duration{4, 1, 0} {
			races = append(races, raceOf(random, room.Daily, engine.Easy, s.Now().Add(-24*time.Hour*daysAgo).Truncate(time.Second), ann))
		}
		figures := func() []any {
			a.catchUpAll(t)
			history := testkit.Must(a.History(ctx, ann))
			current, best := history.Streaks(races[2].Day)
			return []any{history.Tally(engine.Easy).Played, current, best, testkit.Must(a.Leaderboard(ctx, races[2].Day, engine.Easy, ann, 0, 9)).Total}
		}
		for range 2 {
			for _, race := range races {
				testkit.Check(t, a.Record(ctx, race))
			}
			testkit.Equal(t, figures(), []any{3, 2, 2, 1})
		}
		before := testkit.Must(a.History(ctx, ann))
		for _, set := range []string{historySet(ann), leaderboardSet(races[2].Day, engine.Easy)} {
			testkit.Check(t, store.Drain(ctx, s, set, func(string) error { return nil }))
		}
		for _, reader := range a.Readers {
			testkit.Check(t, s.Unrank(ctx, cursorSet, reader.Name))
		}
		testkit.Equal(t, figures(), []any{3, 2, 2, 1})
		testkit.Equal(t, testkit.Must(a.History(ctx, ann)), before)
	})
}

func TestAMalformedEntryStallsNoReaderAndLosesNoGame(t *testing.T) {
	testkit.OnEachBackend(t, func(t *testing.T, backend *testkit.Backend) {
		ctx, s, random := t.Context(), open(t, backend), rand.New(rand.NewPCG(5, 6))
		a, ann := New(s), newPlayer(t, s)
		damages := []func(){
			func() { testkit.Must(s.Append(ctx, feedLog, []byte("{damaged"))) },
			func() { testkit.Must(s.Append(ctx, feedLog, store.Encode(17))) },
		}
		if backend.Redis != nil {
			damages = append(damages, func() { backend.Redis.Do(t, "XADD", "acesup:log:"+feedLog, "*", "entry", "damaged") })
		}
		testkit.Check(t, a.Record(ctx, raceOf(random, room.Friends, engine.Hardest, s.Now(), ann)))
		a.catchUpAll(t)
		for i, damage := range damages {
			// The damaged entry was this game's.
			game := gameOf(raceOf(random, room.Friends, engine.Hardest, s.Now(), ann))
			testkit.Check(t, s.Put(ctx, gameKey(game.ID), game.encode()))
			damage()
			a.catchUpAll(t)
			testkit.Equal(t, len(testkit.Must(a.History(ctx, ann))), i+2)
			testkit.Equal(t, testkit.Must(s.Read(ctx, feedLog, 0))[0].Data, store.Encode(""))
		}
	})
}

func TestPollingMissesNoGameAndNoNewReader(t *testing.T) {
	testkit.OnEachBackend(t, func(t *testing.T, backend *testkit.Backend) {
		ctx, s, random := t.Context(), open(t, backend), rand.New(rand.NewPCG(1, 2))
		a, ann := New(s), newPlayer(t, s)
		wantWork := func() {
			t.Helper()
			testkit.Equal(t, a.isFeedRead(ctx), false)
			for range 2 {
				for _, reader := range a.Readers {
					testkit.Check(t, reader.Poll(ctx))
				}
			}
			testkit.Equal(t, a.isFeedRead(ctx), true)
		}
		wantWork()
		for range 2 {
			testkit.Check(t, a.Record(ctx, raceOf(random, room.Friends, engine.Hardest, s.Now(), ann)))
			wantWork()
		}
		testkit.Equal(t, len(testkit.Must(a.History(ctx, ann))), 2)

		var seen atomic.Int64
		late := a.AddReader("late", func(context.Context, *Game) error { seen.Add(1); return nil })
		testkit.Check(t, late.Poll(ctx))
		testkit.Equal(t, seen.Load(), 2)
		for _, reader := range a.Readers {
			testkit.Check(t, reader.saveCursor(ctx, rebuilding))
		}
		wantWork()
		testkit.Equal(t, seen.Load(), 4)
	})
}
