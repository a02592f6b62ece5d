package results

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/testkit"
)

// crashing is a real store that takes only so many more writes.
type crashing struct {
	store.Store
	writesLeft atomic.Int64
}

var errCrashed = errors.New("the test has crashed the store")

func (c *crashing) write(do func() error) error {
	if c.writesLeft.Add(-1) < 0 {
		return errCrashed
	}
	return do()
}

func (c *crashing) Put(ctx context.Context, key string, value []byte) error {
	return c.write(func() error { return c.Store.Put(ctx, key, value) })
}

func (c *crashing) Delete(ctx context.Context, key string) error {
	return c.write(func() error { return c.Store.Delete(ctx, key) })
}

func (c *crashing) Rank(ctx context.Context, set, member string, score int64) error {
	return c.write(func() error { return c.Store.Rank(ctx, set, member, score) })
}

func (c *crashing) Unrank(ctx context.Context, set, member string) error {
	return c.write(func() error { return c.Store.Unrank(ctx, set, member) })
}

func (c *crashing) Append(ctx context.Context, log string, data []byte) (entry store.Entry, err error) {
	err = c.write(func() (err error) {
		entry, err = c.Store.Append(ctx, log, data)
		return err
	})
	return entry, err
}

func TestAMergeThatCrashesAtAnyWriteEndsTheSameWhenRepeated(t *testing.T) {
	t.Parallel()
	ctx, s, random := t.Context(), open(t, testkit.NewBackend(t, "bolt")), rand.New(rand.NewPCG(3, 4))
	a := New(s)
	daily, duel := raceOf(random, room.Daily, engine.Hard, noon, "a"), raceOf(random, room.Friends, engine.Hard, noon, "a", "b")
	practice := raceOf(random, room.Practice, engine.Hard, noon, "a")
	record := func(race *room.Race, at time.Time, ids ...string) *Game {
		race.ID, race.StartsAt = "G"+at.Format("060102150405"), at
		if race.Mode.Rules().Dated {
			race.Day = room.DayOf(at)
		}
		for i, racer := range race.Racers {
			racer.ID = ids[i]
		}
		testkit.Check(t, a.Record(ctx, race))
		return gameOf(race)
	}
	gamesOf := func(player string) (ids []string) {
		for _, played := range slices.Backward(testkit.Must(a.History(ctx, player))) {
			ids = append(ids, played.Game)
		}
		return ids
	}

	for writes, finished := 0, false; !finished; writes++ {
		from, into, friend := newPlayer(t, s), newPlayer(t, s), newPlayer(t, s)
		first := noon.AddDate(0, 0, -3*(writes+2))
		second := first.AddDate(0, 0, 1)
		// Each identity was the first at one of two dailies. All attempts have the same moves.
		earlier, later := record(daily, first, from), record(daily, first.Add(time.Hour), into)
		kept, dropped := record(daily, second, into), record(daily, second.Add(time.Hour), from)
		shared, both := record(duel, second.Add(2*time.Hour), friend, from), record(duel, second.Add(3*time.Hour), from, into)
		practised := record(practice, second.Add(4*time.Hour), from)
		ghost := testkit.Must(a.ShareGhost(ctx, shared, from))
		a.catchUpAll(t)
		// The later attempt gets a better score, which must not be left standing.
		testkit.Check(t, s.Rank(ctx, leaderboardSet(later.Day, engine.Hard), into, 1))

		weak := &crashing{Store: s}
		weak.writesLeft.Store(int64(writes))
		err := New(weak).Merge(ctx, from, into)
		if finished = weak.writesLeft.Load() >= 0; finished {
			testkit.Check(t, err)
			testkit.Equal(t, writes > 20, true)
		}
		testkit.Check(t, a.Merge(ctx, from, into))
		testkit.Check(t, a.Forget(ctx, from))
		a.catchUpAll(t)

		testkit.Equal(t, gamesOf(into), []string{earlier.ID, kept.ID, shared.ID, both.ID, practised.ID})
		testkit.Equal(t, gamesOf(friend), []string{shared.ID})
		for _, attempt := range []*Game{earlier, kept} {
			board := testkit.Must(store.All(ctx, s, leaderboardSet(attempt.Day, engine.Hard)))
			testkit.Equal(t, board, []store.Ranked{{Member: into, Score: attempt.Players[0].score()}})
		}
		stored := testkit.Must(a.loadMany(ctx, later.ID, dropped.ID, earlier.ID, shared.ID, both.ID, practised.ID))
		var seats []string
		for _, game := range stored {
			for _, player := range game.Players {
				seats = append(seats, player.ID)
			}
		}
		testkit.Equal(t, seats, []string{into, friend, into, from, into, into})
		testkit.Equal(t, testkit.Must(a.Ghost(ctx, ghost)).ID, into)
		testkit.Equal(t, testkit.Must(store.Holds(ctx, s, expiringSet, practised.ID)), true)
	}
}

func TestAMergeTakesAlongAChallengeThatIsStillInTheFeed(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), open(t, testkit.NewBackend(t, "bolt"))
	a, phone, ann, cat, bob := New(s), newPlayer(t, s), newPlayer(t, s), newPlayer(t, s), newPlayer(t, s)
	race := raceOf(rand.New(rand.NewPCG(3, 4)), room.Friends, engine.Hard, noon, bob, phone)
	race.TellsSender, race.Racers[1].Kind, race.Racers[1].ID = true, room.GhostKind, "ghost-"+phone
	testkit.Check(t, a.Record(ctx, race))
	testkit.Check(t, a.Merge(ctx, phone, ann))
	testkit.Check(t, a.Merge(ctx, ann, cat))
	testkit.Equal(t, testkit.Must(a.loadReplay(ctx, race.ID)).Player("ghost-"+cat) != nil, true)
}

// interrupted is a real store that lets something else happen just before each Rank.
type interrupted struct {
	store.Store
	interrupt func()
}

func (i interrupted) Rank(ctx context.Context, set, member string, score int64) error {
	i.interrupt()
	return i.Store.Rank(ctx, set, member, score)
}

func TestAnAttemptThatAMergeDropsIsNotListedAgainByASlowReader(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), open(t, testkit.NewBackend(t, "bolt"))
	a, random := New(s), rand.New(rand.NewPCG(3, 4))
	for _, reader := range []string{"histories", "ratings"} {
		from, into := newPlayer(t, s), newPlayer(t, s)
		earlier := raceOf(random, room.Daily, engine.Hard, noon, from)
		later := raceOf(random, room.Daily, engine.Hard, noon.Add(time.Hour), into)
		testkit.Check(t, errors.Join(a.Record(ctx, earlier), a.Record(ctx, later)))
		slow := New(interrupted{s, sync.OnceFunc(func() { testkit.Check(t, a.Merge(ctx, from, into)) })})
		if reader == "histories" {
			testkit.Check(t, slow.addToHistories(ctx, gameOf(later)))
		} else {
			testkit.Check(t, slow.AddNote(ctx, into, testkit.Must(a.HistoryEntry(ctx, gameOf(later), into)), "note"))
		}
		history := testkit.Must(a.History(ctx, into))
		testkit.Equal(t, []any{reader, len(history), history[len(history)-1].Game}, []any{reader, 1, earlier.ID})
	}
}
