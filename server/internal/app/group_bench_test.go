package app_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/ratings"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// BenchmarkGroupPage draws the page on the last day of a month, for a full group in which everyone has played every day.
func BenchmarkGroupPage(b *testing.B) {
	for _, kind := range Kinds {
		for _, age := range []struct{ name, founded string }{{"month", "2027-12-01"}, {"year", "2027-01-01"}} {
			b.Run(kind+"/"+age.name, func(b *testing.B) {
				backend := NewBackend(b, kind)
				backend.SkipTo(age.founded + "T12:00:00Z")
				s := backend.Open(b)
				b.Cleanup(func() { _ = s.Close() })
				api := startNode(b, s, noLimits, func(o *app.Options) { o.Timing = cluster.DefaultTiming })
				ann := api.NewPlayer(b, "Ann")
				code := api.NewGroup(b, "Europe/London", ann)
				fillGroup(b, s, code, Must(room.ParseDay("2027-12-31")))
				backend.SkipTo("2027-12-31T12:00:00Z")
				header := ann.Header("Accept-Encoding", "gzip")
				api.Get(b, ann, "/group/"+code).Want(b, http.StatusOK, "of 200 today")
				for b.Loop() {
					api.Do(b, http.MethodGet, "/group/"+code, header, "").Want(b, http.StatusOK)
				}
			})
		}
	}
}

func fillGroup(b *testing.B, s store.Store, code string, last room.Day) {
	registry, random := groups.New(s), rand.New(rand.NewPCG(1, 2))
	group := Must(registry.Find(b.Context(), code))
	members := group.MemberIDs()
	for i := 1; i < groups.MaxMembers; i++ {
		player, _, err := players.New(s).Create(b.Context(), new(fmt.Sprint("Player ", i)))
		Check(b, err)
		Must(registry.Join(b.Context(), group, player.ID))
		members = append(members, player.ID)
		rated := ratings.ByLevel{engine.Easy: {Rating: 800 + random.IntN(1200), Games: 30}}
		Check(b, store.Save(b.Context(), s, results.RatingsKey(player.ID), rated))
	}
	var writes errgroup.Group
	writes.SetLimit(500)
	for day := group.Calendar.First(); day <= last; day++ {
		for _, member := range members {
			result := groups.Result{Day: day, Player: member, Game: fmt.Sprintf("%016X", random.Uint64()), Left: random.IntN(20)}
			result.Time = time.Duration(random.Int64N(int64(5 * time.Minute)))
			writes.Go(func() error { return registry.AddResult(b.Context(), group.ID, result) })
		}
	}
	Check(b, writes.Wait())
}
