package coach

import (
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
)

// benchmarkEach runs the jobs in turn at each level, and reports the slowest beside the mean.
func benchmarkEach(b *testing.B, jobsAt func(b *testing.B, level engine.Level) []func()) {
	for level := range engine.Easiest + 1 {
		b.Run(level.String(), func(b *testing.B) {
			jobs := jobsAt(b, level)
			var slowest time.Duration
			for b.Loop() {
				for _, job := range jobs {
					began := time.Now()
					job()
					slowest = max(slowest, time.Since(began))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(jobs)), "mean-ms")
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
		})
	}
}

type recorder func(seed engine.Seed, level engine.Level) []engine.Move

func clubGame(seed engine.Seed, level engine.Level) []engine.Move {
	moves, _ := Play(seed, level, Style{Strength: Club})
	return moves
}

func wandering(weight map[byte]int) recorder {
	return func(seed engine.Seed, level engine.Level) []engine.Move { return wander(seed, level, 10_000, weight) }
}

func BenchmarkChance(b *testing.B) {
	b.Run("club", func(b *testing.B) { benchmarkChance(b, clubGame) })
	b.Run("hoarding", func(b *testing.B) { benchmarkChance(b, wandering(hoarding)) })
}

func benchmarkChance(b *testing.B, record recorder) {
	benchmarkEach(b, func(b *testing.B, level engine.Level) (jobs []func()) {
		for number := range 40 {
			for _, p := range positions(b, testSeed(number), level, record(testSeed(number), level)) {
				jobs = append(jobs, func() { Chance(p) })
			}
		}
		return jobs
	})
}

func BenchmarkReview(b *testing.B) {
	b.Run("club", func(b *testing.B) { benchmarkReview(b, clubGame) })
	b.Run("hoarding", func(b *testing.B) { benchmarkReview(b, wandering(hoarding)) })
	b.Run("shuttling", func(b *testing.B) { benchmarkReview(b, wandering(shuttling)) })
	b.Run("undoing", func(b *testing.B) { benchmarkReview(b, wandering(undoing)) })
}

func benchmarkReview(b *testing.B, record recorder) {
	benchmarkEach(b, func(b *testing.B, level engine.Level) (jobs []func()) {
		for number := range 20 {
			seed := testSeed(number)
			moves := record(seed, level)
			jobs = append(jobs, func() { must(Review(b.Context(), seed, level, moves)) })
		}
		return jobs
	})
}
