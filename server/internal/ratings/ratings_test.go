package ratings

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestARatingIsTheSameHoweverItsGamesAreFed(t *testing.T) {
	OnEachBackend(t, func(t *testing.T, backend *Backend) {
		c := newClub(t, backend)
		ann, bob := c.join("Ann"), c.join("Bob")
		gamesOf := func(player string) (races []*room.Race) {
			for deal, strength := range []coach.Strength{coach.Novice, coach.Novice, coach.Club, coach.Expert} {
				races = append(races, raceOf(deal+1, played(player, strength, deal+1)))
			}
			return races
		}
		for _, race := range gamesOf(ann) {
			c.record(race)
		}
		want := c.rating(ann)
		Equal(t, []any{want.Games, want.Provisional, want.Rating > 800 && want.Rating < 2000}, []any{4, true, true})

		races := gamesOf(bob)
		c.record(races[3], races[0])
		c.record(races[2], races[1], races[3], races[2])
		Equal(t, TrendOf(c.history(bob), engine.Easy), TrendOf(c.history(ann), engine.Easy))

		Check(t, c.store.Put(t.Context(), results.RatingsKey(bob), []byte("{damaged")))
		for _, reader := range c.archive.Readers {
			Check(t, reader.Rebuild(t.Context()))
		}
		Equal(t, []any{c.rating(bob), len(Must(store.All(t.Context(), c.store, "games/"+bob)))}, []any{want, 4})
		Equal(t, Must(store.Load[ByLevel](t.Context(), c.store, results.RatingsKey(bob))), ByLevel{engine.Easy: want})
	})
}

func TestGamesStoredBeforeThereWereRatingsAreRated(t *testing.T) {
	c := newClub(t, NewBackend(t, "bolt"))
	ann := c.join("Ann")
	earlier := club{&Book{archive: results.New(c.store)}, t}
	earlier.record(raceOf(4, played(ann, coach.Expert, 4)), raceOf(5, played(ann, coach.Expert, 5)))
	Equal(t, c.rating(ann), Rating{})
	c.record()
	Equal(t, []any{c.rating(ann).Games, c.rating(ann).Rating > 1800}, []any{2, true})
}

func TestWhichGamesBearOnARating(t *testing.T) {
	c := newClub(t, NewBackend(t, "bolt"))
	c.archive.ChecksPace = true
	const lower, same, higher = -1, 0, 1
	hinted := func(race *room.Race) { race.Racers[0].Hinted = true }
	hintedLate := func(race *room.Race) {
		race.Racers[0].Hinted, race.Racers[0].Forfeited, race.Racers[0].Unaided = true, true, 8
	}
	for name, test := range map[string]struct {
		moves         int
		change        func(*room.Race)
		rating, games int
	}{
		"a good game":                {-1, func(*room.Race) {}, higher, 2},
		"resigning at once":          {0, func(*room.Race) {}, lower, 2},
		"timing out":                 {8, func(race *room.Race) { race.Racers[0].Status = room.Timeout }, lower, 2},
		"a known deal":               {-1, func(race *room.Race) { race.KnownDeal = true }, same, 1},
		"hints from the start":       {0, hinted, same, 1},
		"a late hint in a good game": {-1, hintedLate, same, 1},
		"removal after resigning":    {8, func(race *room.Race) { race.Racers[0].Removed = true }, lower, 2},
	} {
		ann := c.join("Ann")
		c.record(raceOf(3, played(ann, coach.Club, 3)))
		before, line := c.rating(ann), played(ann, coach.Expert, 4)
		if test.moves >= 0 {
			line.moves = line.moves[:test.moves]
		}
		race := raceOf(4, line)
		test.change(race)
		c.record(race)
		if after := c.rating(ann); min(1, max(-1, after.Rating-before.Rating)) != test.rating || after.Games != test.games {
			t.Errorf("%s: from %+v to %+v", name, before, after)
		}
	}
}

// table folds a room's events a moment apart.
type table struct {
	*room.Room
	t *testing.T
}

func (r table) do(player string, event room.Event) {
	r.t.Helper()
	event.Player, event.Race = player, 1
	Check(r.t, r.Apply(event, r.Now.Add(400*time.Millisecond)))
}

func (r table) play(player string, moves ...engine.Move) {
	for _, move := range moves {
		r.do(player, room.Event{Kind: room.Moved, N: len(r.Race.Racer(player).Moves) + 1, Move: move})
	}
}

func startTable(t *testing.T, mode room.Mode, deal int, players ...string) table {
	r := table{room.New(mode, players[0], "Host", time.Date(2026, time.April, 1, 0, 0, 0, 0, time.UTC)), t}
	r.Next.Countdown = 0
	for _, player := range players {
		r.do(player, room.Event{Kind: room.Joined, Name: player, Node: "node"})
	}
	r.do(players[0], room.Event{Kind: room.Started, Game: rand.Text()[:16], Seed: seedOf(deal)})
	return r
}

func TestRestartingDoesNotWipeTheMistakesThatCameBefore(t *testing.T) {
	c := newClub(t, NewBackend(t, "bolt"))
	ann := c.join("Ann")
	c.record(raceOf(3, played(ann, coach.Expert, 3)))
	before, careless := c.rating(ann), played(ann, coach.Novice, 4).moves
	r := startTable(t, room.Practice, 4, ann)
	r.play(ann, careless[:len(careless)-1]...)
	r.do(ann, room.Event{Kind: room.Restarted, N: len(careless)})
	r.play(ann, played(ann, coach.Expert, 4).moves...)
	_ = r.Apply(room.Event{Kind: room.Resigned, Player: ann, Race: 1}, r.Now)
	c.record(r.Race)
	Equal(t, c.rating(ann).Rating < before.Rating, true)
}

func TestAHostWhoStopsARaceSinksOnlyTheirOwnRating(t *testing.T) {
	c := newClub(t, NewBackend(t, "bolt"))
	for _, stop := range []room.Kind{room.RoundEnded, room.Removed} {
		host, guest := c.join("Host"), c.join("Guest")
		c.record(raceOf(3, played(host, coach.Club, 3), played(guest, coach.Club, 3)))
		before := c.rating(guest).Rating
		r := startTable(t, room.Friends, 4, host, guest)
		r.play(guest, played(guest, coach.Expert, 4).moves[:20]...)
		r.do(host, room.Event{Kind: room.Resigned})
		r.do(host, room.Event{Kind: stop, Target: guest})
		c.record(r.Race)
		Equal(t, []bool{c.rating(host).Rating < before, c.rating(guest).Rating >= before}, []bool{true, true})
	}
}

// resignedRaces returns enough races for each player to have a record of their ratings.
func resignedRaces(ids ...string) (races []*room.Race) {
	var lines []line
	for _, id := range ids {
		lines = append(lines, line{player: id})
	}
	for deal := range fewestSummed {
		races = append(races, raceOf(deal+1, lines...))
	}
	return races
}

// interrupter runs something just before the first note is written.
type interrupter struct {
	store.Store
	interrupt func()
}

func (i interrupter) Rank(ctx context.Context, set, member string, score int64) error {
	if strings.Contains(member, "|") {
		i.interrupt()
	}
	return i.Store.Rank(ctx, set, member, score)
}

func TestAPlayerWhoIsDeletedWhileAGameIsRatedLeavesNothing(t *testing.T) {
	c := newClub(t, NewBackend(t, "bolt"))
	ctx, ann, bob := t.Context(), c.join("Ann"), c.join("Bob")
	c.record(resignedRaces(ann, bob)...)
	clubOn(t, interrupter{c.store, sync.OnceFunc(func() {
		Check(t, errors.Join(c.archive.Forget(ctx, ann), c.players.Delete(ctx, ann), c.archive.ForgetNotes(ctx, ann)))
	})}).record(raceOf(9, line{player: ann}))
	Equal(t, Must(store.RecordsUnder(ctx, c.store, results.RatingsKey(""))), []string{bob})
	Equal(t, len(c.history(ann)), 0)
}

// readCounter counts the reads that At can make.
type readCounter struct {
	store.Store
	reads atomic.Int64
}

func (c *readCounter) GetMany(ctx context.Context, keys []string) ([][]byte, error) {
	c.reads.Add(1)
	return c.Store.GetMany(ctx, keys)
}

func (c *readCounter) Range(ctx context.Context, set string, from int64, limit int) ([]store.Ranked, error) {
	c.reads.Add(1)
	return c.Store.Range(ctx, set, from, limit)
}

func TestManyPlayersRatingsTakeOneRead(t *testing.T) {
	c := newClub(t, NewBackend(t, "bolt"))
	var ids []string
	for range 10 {
		ids = append(ids, c.join("Ann"))
	}
	c.record(resignedRaces(ids...)...)
	counter := &readCounter{Store: c.store}
	Equal(t, len(Must(clubOn(t, counter).At(t.Context(), engine.Easy, ids))), len(ids))
	Equal(t, counter.reads.Load(), 1)
	Equal(t, len(Must(c.At(t.Context(), engine.Hard, ids))), 0)
}

func TestAPlayerWhoAsksNeedNotWaitForTheReader(t *testing.T) {
	c := newClub(t, NewBackend(t, "bolt"))
	ann := c.join("Ann")
	Check(t, c.archive.Record(t.Context(), raceOf(4, played(ann, coach.Expert, 4))))
	c.archive.AwaitReaders(t.Context())
	asked := Of(c.WithLatest(t.Context(), ann, c.history(ann)))[engine.Easy]
	c.record()
	Equal(t, []any{asked.Games, asked}, []any{1, c.rating(ann)})
}

func TestRecordsCountRacesAndOnlyRegularRivals(t *testing.T) {
	c := newClub(t, NewBackend(t, "bolt"))
	ann, bob, cat := c.join("Ann"), c.join("Bob"), c.join("Cat")
	c.record(
		raceOf(4, played(ann, coach.Expert, 4), line{player: bob}, line{player: cat}),
		raceOf(5, played(ann, coach.Expert, 5), line{player: bob}),
		raceOf(1, line{player: ann}, played(bob, coach.Novice, 1), line{player: cat}),
		raceOf(2, line{player: ann}, line{player: bob}),
		raceOf(3, line{player: ann}),
	)
	history := c.history(ann)
	Equal(t, RacesIn(history), Wins{Won: 2, Played: 4})
	rivals := Must(c.Rivals(t.Context(), ann, history))
	Equal(t, []any{len(rivals), rivals[0].Name, rivals[0].Won, rivals[0].Lost, rivals[0].Tied}, []any{1, "Bob", 2, 1, 1})
	Equal(t, WeaknessIn(history, engine.Easy), Weakness{Slip: coach.Stopping, Games: 3, OutOf: 5, Latest: history[2].Game})
	Check(t, c.players.Delete(t.Context(), bob))
	Equal(t, len(Must(c.Rivals(t.Context(), ann, history))), 0)
}

func TestANoteKeepsItsLargestValues(t *testing.T) {
	for _, n := range []note{{}, {ratedIfWorse, wonRace, true, coach.Grade{Accuracy: 100, Weight: 13, Slip: coach.Stopping, SlipCost: 13}}} {
		Equal(t, noteOn(results.Played{Note: n.String()}) == n, true)
	}
}

func TestTheScaleRisesWithAccuracyAndMeetsEachBot(t *testing.T) {
	for level, anchors := range botAccuracy {
		ratingAt := func(accuracy float64) int { return (&Average{level, accuracy, 1, SettledAfter}).Rating().Rating }
		var ratings []int
		for accuracy := range 101 {
			ratings = append(ratings, ratingAt(float64(accuracy)))
		}
		Equal(t, []any{ratings[0], slices.IsSorted(ratings)}, []any{lowestRating, true})
		Equal(t, []int{ratingAt(anchors[0]), ratingAt(anchors[1]), ratingAt(anchors[2])}, []int{800, 1400, 2000})
	}
}

func TestAMergedPlayerIsRatedAsIfAllTheGamesWereTheirOwn(t *testing.T) {
	c := newClub(t, NewBackend(t, "bolt"))
	ctx, whole, from, into := t.Context(), c.join("Ann"), c.join("Bob"), c.join("Cat")
	for deal, strength := range []coach.Strength{coach.Novice, coach.Novice, coach.Club, coach.Expert} {
		for _, player := range []string{whole, []string{from, into}[deal%2]} {
			race := raceOf(deal+1, played(player, strength, deal+1))
			if deal == 0 {
				race.Mode = room.Practice
			}
			c.record(race)
		}
	}
	// The first game loses its moves, and so could not be graded again.
	Check(t, c.archive.ExpireReplays(ctx, 0))
	Check(t, c.archive.Merge(ctx, from, into))
	c.record()
	Equal(t, c.rating(into), c.rating(whole))
}
