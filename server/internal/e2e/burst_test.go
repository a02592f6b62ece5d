package e2e

import (
	"fmt"
	"testing"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// BenchmarkBurstOfWinnableRaces starts 30 rooms at hardest on a new server, with the usual countdown
// of 3 seconds. It reports how many got a winnable deal, and the longest wait for the first row.
func BenchmarkBurstOfWinnableRaces(b *testing.B) {
	const rooms = 30
	for _, spread := range []time.Duration{0, 3 * time.Second} {
		b.Run(fmt.Sprint("over ", spread), func(b *testing.B) {
			winnable, longest := 0, time.Duration(0)
			for b.Loop() {
				server := serve(b, NewBackend(b, "bolt"))
				hosts, pressed := make([]*Socket, rooms), make([]time.Time, rooms)
				for i := range hosts {
					host := server.NewPlayer(b, "Ann")
					hosts[i] = server.Sit(b, host, server.NewRoom(b, host, `{"level":"hardest"}`).Code)
				}
				for i, host := range hosts {
					pressed[i] = time.Now()
					host.Send(`{"type":"start"}`)
					time.Sleep(spread / rooms)
				}
				for i, host := range hosts {
					racing := host.Phase(1, "racing")
					longest = max(longest, racing.Arrived.Sub(pressed[i]))
					if racing.Winnable {
						winnable++
					}
				}
				server.kill()
			}
			b.ReportMetric(float64(winnable)/float64(b.N), "winnable/30")
			b.ReportMetric(longest.Seconds(), "longest-wait-s")
		})
	}
}
