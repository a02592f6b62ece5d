//go:build unix

package solver

import (
	"errors"
	"syscall"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
)

// cpuTime returns the processor time that work takes, garbage collection included.
func cpuTime(work func()) time.Duration {
	used := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			panic(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := used()
	work()
	return used() - before
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// BenchmarkAgainstOracle times both searches on the reference deals. The oracle cannot finish the easy levels.
func BenchmarkAgainstOracle(b *testing.B) {
	for _, level := range []engine.Level{engine.Hardest, engine.Hard} {
		b.Run(level.String(), func(b *testing.B) {
			var solver, oracle time.Duration
			for b.Loop() {
				var got, want [referenceDeals]int
				solver += cpuTime(func() {
					for i := range got {
						got[i] = must(Solve(b.Context(), numbered(i+1), level, 0)).Left
					}
				})
				oracle += cpuTime(func() {
					for i := range want {
						want[i] = fewestLeft(engine.NewGame(numbered(i+1), level))
					}
				})
				if got != want {
					b.Fatalf("the solver left %v and the oracle %v", got, want)
				}
			}
			deals := float64(b.N * referenceDeals)
			b.ReportMetric(milliseconds(solver)/deals, "solver-ms/deal")
			b.ReportMetric(milliseconds(oracle)/deals, "oracle-ms/deal")
			b.ReportMetric(float64(oracle)/float64(solver), "times-faster")
		})
	}
}

// interactiveBudget is the one that Solve recommends to a caller who cannot wait.
const interactiveBudget = 400_000

// BenchmarkInteractiveBudget reports the mean and slowest deal, and how many are not proven.
func BenchmarkInteractiveBudget(b *testing.B) {
	const deals = 2000
	for _, level := range allLevels {
		b.Run(level.String(), func(b *testing.B) {
			var total, slowest time.Duration
			inexact := 0
			for b.Loop() {
				for deal := 1; deal <= deals; deal++ {
					took := cpuTime(func() {
						if !must(Solve(b.Context(), numbered(deal), level, interactiveBudget)).Exact {
							inexact++
						}
					})
					total, slowest = total+took, max(slowest, took)
				}
			}
			b.ReportMetric(milliseconds(total)/float64(b.N*deals), "mean-ms")
			b.ReportMetric(milliseconds(slowest), "slowest-ms")
			b.ReportMetric(float64(inexact)/float64(b.N), "inexact-deals")
		})
	}
}

// BenchmarkSpendWholeBudget runs the unpruned pass, which tries the most moves for each state it stores.
func BenchmarkSpendWholeBudget(b *testing.B) {
	game := endgameOf(numbered(1), engine.Easiest, 48)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := game.search(interactiveBudget).pass(b.Context(), unpruned, unlimited); !errors.Is(err, errBudgetSpent) {
			b.Fatalf("got %v, want the budget spent", err)
		}
	}
}
