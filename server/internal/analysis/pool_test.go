package analysis

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/solver"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestWorkGivesWayOnlyWhileMovesAreBackedUpAndNotForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for underWay, want := range map[int64]time.Duration{maxCalmMoves: 0, maxCalmMoves + 1: delayFactor * time.Second} {
			pool := newPool(1)
			pool.movesUnderWay.Store(underWay)
			Check(t, pool.do(t.Context(), normal, func() { time.Sleep(time.Second) }))
			asked := time.Now()
			Check(t, pool.do(t.Context(), normal, func() { Equal(t, time.Since(asked), want) }))
		}
	})
}

func TestUrgentWorkGoesFirstAndWorkThatWasGivenUpIsNotDone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := newPool(1)
		impatient, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		var done []string
		var all sync.WaitGroup
		ask := func(ctx context.Context, priority priority, name string) {
			all.Go(func() {
				_ = pool.do(ctx, priority, func() {
					time.Sleep(time.Second)
					done = append(done, name)
				})
			})
			synctest.Wait()
		}
		ask(t.Context(), normal, "review")
		ask(t.Context(), normal, "chance")
		ask(impatient, urgent, "given up")
		ask(t.Context(), urgent, "hint")
		all.Wait()
		Equal(t, done, []string{"review", "hint", "chance"})
	})
}

func TestEveryoneWhoWaitsGetsAWinnableDealOfTheirOwn(t *testing.T) {
	deals := NewDeals(t.Context(), newPool(2), 0)
	defer deals.Close()
	_, found := deals.Take(engine.Hard)
	Equal(t, found, false)
	seeds := make(chan engine.Seed, 4)
	for range cap(seeds) {
		go func() {
			seed, _ := deals.Await(t.Context(), engine.Hard)
			seeds <- seed
		}()
	}
	distinct := map[engine.Seed]bool{}
	for range cap(seeds) {
		seed := <-seeds
		distinct[seed] = true
		Equal(t, Must(solver.Solve(t.Context(), seed, engine.Hard, 0)).Left, 0)
	}
	Equal(t, len(distinct), cap(seeds))

	// A deal that is found in a hurry is an easier one, and must not be left for a daily.
	for range 20 {
		deals.try(engine.Easiest, urgent)
	}
	_, found = deals.Take(engine.Easiest)
	Equal(t, found, false)
}

func TestBackgroundWorkRestsWhileAnyonePlaysAndHoldsUpOtherWorkOnlyOnce(t *testing.T) {
	const piece = 10 * time.Millisecond
	synctest.Test(t, func(t *testing.T) {
		for isPlaying, want := range map[bool]time.Duration{false: 11 * piece, true: 10 * (1 + restFactor) * piece} {
			pool, began := newPool(1), time.Now()
			if isPlaying {
				pool.GiveWayTo(func() {})
			}
			var all sync.WaitGroup
			for range 10 {
				all.Go(func() {
					_ = pool.doInBackground(t.Context(), func(giveWay func()) {
						time.Sleep(piece)
						giveWay()
					})
				})
			}
			synctest.Wait()
			Check(t, pool.do(t.Context(), normal, func() {
				Equal(t, time.Since(began), piece)
				time.Sleep(piece)
			}))
			all.Wait()
			Equal(t, time.Since(began), want)
		}
	})
}
