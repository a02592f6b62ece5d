//go:build integration

package results_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/ratings"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/testkit"
)

// dataBytes is the memory that Redis's keys and values take, with their share of its tables. It is read
// from a server that has just loaded them, whose buffers and statistics are as small as an empty one's.
func dataBytes(t *testing.T, redis *testkit.Redis) int {
	redis.Kill()
	redis.Restart(t)
	return testkit.Must(strconv.Atoi(regexp.MustCompile(`used_memory:(\d+)`).FindStringSubmatch(redis.Do(t, "INFO", "memory"))[1]))
}

// withStore closes the store again, since each connection to Redis takes more memory than dozens of games.
func withStore(t *testing.T, backend *testkit.Backend, use func(store.Store)) {
	s := backend.Open(t)
	use(s)
	testkit.Check(t, s.Close())
}

// A player's first game pays for their history's key, and their fourth for that of their ratings. After 128 Redis
// keeps a history in a larger form. So the budgets are checked with players of one game, of four, and of many.
func TestFinishedGamesKeepWithinTheirBudgetsOfRedisMemory(t *testing.T) {
	const games = 400
	for name, c := range map[string]struct {
		mode                       room.Mode
		players, budget, gamesEach int
	}{
		"races of newcomers":           {room.Friends, 2, 1000, 1},
		"races of regulars":            {room.Friends, 2, 1000, games / 2},
		"dailies of newcomers":         {room.Daily, 1, 700, 1},
		"dailies of four-time players": {room.Daily, 1, 700, 4},
		"dailies of regulars":          {room.Daily, 1, 700, games / 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			backend, random := testkit.NewBackend(t, "redis"), rand.New(rand.NewPCG(1, 2))
			ids := make([]string, games*c.players)
			withStore(t, backend, func(s store.Store) {
				for i := range ids {
					ids[i] = results.NewPlayer(t, s)
				}
			})
			// Playing takes a while, so a few races are recorded again and again under other names.
			played := make([]*room.Race, 25)
			for i := range played {
				played[i] = results.RaceOf(random, c.mode, engine.Easy, results.Noon, ids[:c.players]...)
			}
			before := dataBytes(t, backend.Redis)
			withStore(t, backend, func(s store.Store) {
				a := results.New(s)
				ratings.New(s, a, analysis.NewPool())
				for i := range games {
					// Everyone plays once a day, so the regulars have a leaderboard's key to pay for in every other game.
					perDay := games / c.gamesEach
					at, racers := results.Noon.Add(time.Duration(i/perDay)*24*time.Hour), ids[i%perDay*c.players:][:c.players]
					race := played[i%len(played)]
					race.ID, race.StartsAt = fmt.Sprintf("GAME%012d", i), at
					if c.mode.Rules().Dated {
						race.Day = room.DayOf(at)
					}
					for n, racer := range race.Racers {
						racer.ID = racers[n]
					}
					testkit.Check(t, a.Record(t.Context(), race))
				}
				results.CatchUpAll(a, t)
				results.CatchUpAll(a, t)
				history := testkit.Must(a.History(t.Context(), ids[0]))
				testkit.Equal(t, ratings.Of(history)[engine.Easy].Games, c.gamesEach)
			})
			each := (dataBytes(t, backend.Redis) - before) / games
			t.Logf("%s: %d bytes each", name, each)
			if each > c.budget {
				t.Errorf("a game takes %d bytes, and the budget is %d", each, c.budget)
			}
		})
	}
}
