//go:build integration

package e2e

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// BenchmarkInputToPaint times a key from its event to the end of the frame that shows its move.
// On a still table the browser starts a frame at once. While a card flies, the key must wait for the
// next tick of a 60 Hz clock, so the time without that wait is reported too.
func BenchmarkInputToPaint(b *testing.B) {
	b.Run("still", func(b *testing.B) { timeKeys(b, 450*time.Millisecond) })
	b.Run("in flight", func(b *testing.B) { timeKeys(b, 150*time.Millisecond) })
}

func timeKeys(b *testing.B, shortestGap time.Duration) {
	const held, spread = 80 * time.Millisecond, 200 * time.Millisecond
	ann := startBrowser(b).practising(desktop, serve(b, NewBackend(b, "bolt"), "--rate-limit=false").API, "hardest", Seed)
	evaluate[bool](ann, `window.times = [];
		addEventListener("keydown", ({ timeStamp }) => {
			const handled = performance.now();
			requestAnimationFrame(() => {
				const waited = performance.now() - handled;
				const channel = new MessageChannel();
				channel.port1.onmessage = () => times.push({ total: performance.now() - timeStamp, waited });
				channel.port2.postMessage(0);
			});
		}); true`)
	gaps, made := rand.New(rand.NewPCG(1, 2)), 0
	for b.Loop() {
		// Uneven gaps keep the keys out of step with the frames.
		time.Sleep(shortestGap - held + time.Duration(gaps.Int64N(int64(spread))))
		ann.hold([]string{"2", "u"}[made%2], held)
		made++
	}
	ann.acknowledged(made)
	ann.await("times.length === %d", made)
	percentile := func(percent int, of string) float64 {
		return slices.Sorted(slices.Values(evaluate[[]float64](ann, "times.map(({ total, waited }) => %s)", of)))[made*percent/100]
	}
	b.ReportMetric(percentile(50, "total"), "p50-ms")
	b.ReportMetric(percentile(95, "total"), "p95-ms")
	b.ReportMetric(percentile(95, "total - waited"), "p95-ms-without-wait")
}
