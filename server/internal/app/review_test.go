package app_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// BenchmarkReview times the whole request, hindsight included, for a novice's games on numbered deals at each level in turn.
func BenchmarkReview(b *testing.B) {
	s := NewBackend(b, "bolt").Open(b)
	b.Cleanup(func() { _ = s.Close() })
	api := startNode(b, s, noLimits)
	var times []time.Duration
	for b.Loop() {
		seed, level := Must(engine.ParseSeed(fmt.Sprint(1+len(times)))), engine.Level(len(times)%4)
		moves, _ := coach.Play(seed, level, coach.Style{Strength: coach.Novice})
		host := api.NewPlayer(b, "Ann")
		ann := api.Sit(b, host, api.NewRoom(b, host, fmt.Sprintf(`{"level":%q,"seed":%q,"countdown":0}`, level, seed)).Code)
		start(1, ann)
		for i, move := range moves {
			ann.SendMove(1, i+1, move.String())
		}
		game := ann.Phase(1, "finished").Game
		ann.Close()

		asked := time.Now()
		api.Get(b, stranger, "/api/v1/games/"+game+"/review/"+ann.ID).Want(b, http.StatusOK)
		times = append(times, time.Since(asked))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "slowest-ms")
}
