package app_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// BenchmarkLeaderboardPage fetches the page as a player who is far from the top.
func BenchmarkLeaderboardPage(b *testing.B) {
	for _, kind := range Kinds {
		for _, entries := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(kind, "/", entries), func(b *testing.B) {
				backend := NewBackend(b, kind)
				backend.SkipTo(today + "T12:00:00Z")
				s := backend.Open(b)
				b.Cleanup(func() { _ = s.Close() })
				addEntries(b, s, entries-1)
				api := startNode(b, s, noLimits, func(o *app.Options) { o.Timing = cluster.DefaultTiming })
				ann := api.NewPlayer(b, "Ann")
				_, socket := api.BeginDaily(b, ann, "easy", "")
				socket.PlayDownTo(1, 38)
				socket.Finish(1)
				for b.Loop() {
					api.Get(b, ann, "/daily/"+today+"/easy").Want(b, http.StatusOK, fmt.Sprint(" of ", entries), `class="you"`)
				}
			})
		}
	}
}

func addEntries(b *testing.B, s store.Store, entries int) {
	const timeBits, fiveMinutes = 40, 300e6
	random := rand.New(rand.NewPCG(1, 2))
	var writes errgroup.Group
	writes.SetLimit(500)
	for i := range entries {
		player := players.Player{ID: fmt.Sprint("p", i), Name: fmt.Sprint("Player ", i)}
		score := random.Int64N(49)<<timeBits | random.Int64N(fiveMinutes)
		writes.Go(func() error { return store.Save(b.Context(), s, "player/"+player.ID, player) })
		writes.Go(func() error { return s.Rank(b.Context(), "leaderboard/"+today+"/easy", player.ID, score) })
	}
	Check(b, writes.Wait())
}
