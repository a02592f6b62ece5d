package e2e

import (
	"slices"
	"testing"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// BenchmarkMoveToRival times a move from one player's socket to the new count on the other's,
// through the built program and a store that syncs the move to disk.
func BenchmarkMoveToRival(b *testing.B) {
	const movesPerRace = 1000
	for _, kind := range Kinds {
		b.Run(kind, func(b *testing.B) {
			server := serve(b, NewBackend(b, kind), "--rate-limit=false")
			var ann, bob *Socket
			var times []time.Duration
			for b.Loop() {
				made := len(times) % movesPerRace
				if made == 0 {
					_, ann, bob = duel(b, server.API, server.API)
				}
				sent := time.Now()
				ann.SendMove(1, made+1, []string{"x2", "u"}[made%2])
				times = append(times, bob.Count(ann.ID, 47+made%2).Arrived.Sub(sent))
			}
			slices.Sort(times)
			for unit, share := range map[string]float64{"p50-ms": 0.5, "p99-ms": 0.99} {
				b.ReportMetric(times[int(share*float64(len(times)))].Seconds()*1000, unit)
			}
		})
	}
}
