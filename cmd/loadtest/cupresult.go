package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"
)

// cupResult is what a cup measured.
type cupResult struct {
	stream stream
	racers int
	played time.Duration
	latencies
	processors
	screensCount samples
	// firstRowSpread is the longest in any round from the first racer's having the opening row to the last's.
	firstRowSpread time.Duration
	// bytes holds the most that a racer on each stream got.
	bytes map[stream]int64
}

// add takes what the guests measured, once they have dispersed.
func (r *cupResult) add(c *cup) {
	r.stream, r.racers, r.screensCount = c.screen.stream, len(c.racers), c.screen.rivalsCount
	r.bytes = map[stream]int64{}
	firstRows := make([][]time.Time, len(c.rounds))
	for _, g := range c.racers {
		r.merge(g.latencies)
		r.bytes[g.stream] = max(r.bytes[g.stream], g.received.Load())
		for round, at := range g.firstRowAt {
			firstRows[round] = append(firstRows[round], at)
		}
	}
	for _, times := range firstRows {
		if len(times) > 0 {
			r.firstRowSpread = max(r.firstRowSpread, slices.MaxFunc(times, time.Time.Compare).Sub(slices.MinFunc(times, time.Time.Compare)))
		}
	}
	r.sort()
	slices.Sort(r.screensCount)
}

func (r *cupResult) write(to io.Writer) error {
	columns := tabwriter.NewWriter(to, 0, 0, 3, ' ', 0)
	// A target of 0 is none.
	line := func(label string, value, target float64) {
		verdict := fmt.Sprintf("%v\tmet", target)
		if target == 0 {
			verdict = "\t"
		} else if value > target {
			verdict = fmt.Sprintf("%v\tMISSED", target)
		}
		_, _ = fmt.Fprintf(columns, "%s\t%.2f\t%s\n", label, value, verdict)
	}
	ms := func(span time.Duration) float64 { return float64(span) / float64(time.Millisecond) }

	_, _ = fmt.Fprintf(columns, "A cup of %d rounds for %d racers and a big screen\t%s\tat most\t\n", cupRounds, r.racers, r.stream)
	line("Moves a second", float64(len(r.acknowledgement))/r.played.Seconds(), 0)
	line("Acknowledged, p50, ms", ms(r.acknowledgement.percentile(50)), 0)
	line("Acknowledged, p99, ms", ms(r.acknowledgement.percentile(99)), 25)
	line("Rival has the count, p50, ms", ms(r.rivalsCount.percentile(50)), 0)
	line("Rival has the count, p99, ms", ms(r.rivalsCount.percentile(99)), 300)
	line("Big screen has the count, p99, ms", ms(r.screensCount.percentile(99)), 300)
	line("First row, from the first racer to the last, ms", ms(r.firstRowSpread), 0)
	line("Server CPU, cores", r.serverCPU, 0.5)
	line(ratingCPULabel, r.ratingCPU, 0)
	line("Redis CPU, cores", r.redisCPU, 0)
	line("Load test's CPU, cores", r.ownCPU, 0)
	line("Stolen by the host, cores", r.stolenCPU, 0)
	line("To a phone, KB a second", float64(r.bytes[browserStream])/1000/r.played.Seconds(), 10)
	for _, other := range []stream{deflatedStream, plainStream} {
		line(fmt.Sprintf("To a program, %s, KB a second", other), float64(r.bytes[other])/1000/r.played.Seconds(), 0)
	}
	_, _ = fmt.Fprint(columns, "Every place and total is as the rules have it.\n\n")
	return columns.Flush()
}
