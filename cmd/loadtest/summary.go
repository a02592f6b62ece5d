package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

// gamesToPrice is how many games are rated to find what one costs.
const gamesToPrice = 100

// pair is a load on the product, and then on the peer. Without a peer, theirs is zero.
type pair struct {
	ours, theirs result
	// ratingCost is the CPU that it takes to rate one game.
	ratingCost time.Duration
}

// summary holds a pair from each run, by the name of its load.
type summary map[string][]pair

var summaryLoads = []string{"racers", "audience", "idle"}

// summarize goes through the loads once in each run, so that a slow spell of the machine does not fall on one alone.
// If a run fails, it still reports those before it.
func (s *suite) summarize(ctx context.Context) (err error) {
	all := summary{}
	defer func() { err = errors.Join(err, all.write(s.report)) }()
	for run := range s.Runs {
		s.say("run %d of %d", run+1, s.Runs)
		for _, name := range summaryLoads {
			p, err := s.measurePair(ctx, loads[name].scaled(s.Scale))
			if err == nil && name == "racers" {
				p.ratingCost, err = s.priceRating(ctx, max(1, int(gamesToPrice*s.Scale)))
			}
			if err != nil {
				return err
			}
			all[name] = append(all[name], p)
		}
	}
	return nil
}

func (s *suite) measurePair(ctx context.Context, l load) (p pair, err error) {
	if p.ours, err = s.trial(ctx, s.product(), l); err != nil || s.Peer == "" {
		return p, err
	}
	if p.theirs, err = s.peerTrial(ctx, p.ours); err != nil {
		return p, err
	}
	return p, table{p.ours, []result{p.theirs}}.write(s.progress)
}

// ratingCores is what rating a load's games would take, if it went on race after race.
func (p pair) ratingCores() float64 {
	return float64(p.ours.load.sockets()) * p.ratingCost.Seconds() / p.ours.span.Seconds()
}

// comparison is a line of the summary. Its target is the highest ratio to aim for, or 0.
type comparison struct {
	label   string
	target  float64
	figures func(pair) (ours, theirs float64)
}

func comparisons(load string) []comparison {
	both := func(label string, target float64, of func(result) float64) comparison {
		return comparison{label, target, func(p pair) (float64, float64) { return of(p.ours), of(p.theirs) }}
	}
	serverCPU := func(r result) float64 { return r.serverCPU - r.ratingCPU }
	redisCPU := func(r result) float64 { return r.redisCPU }
	memory := func(r result) float64 { return float64(r.memory) / (1 << 20) }
	socketMemory := func(r result) float64 { return r.memoryPerSocket() / (1 << 10) }
	stolen := both("Stolen by the host, cores", 0, func(r result) float64 { return r.stolenCPU })
	return map[string][]comparison{
		"racers": {
			both("Server CPU without ratings, cores", 0.8, serverCPU),
			{"Rating these games, cores", 0, func(p pair) (float64, float64) { return p.ratingCores(), 0 }},
			{"Server CPU with ratings, cores", 0, func(p pair) (float64, float64) {
				return serverCPU(p.ours) + p.ratingCores(), serverCPU(p.theirs)
			}},
			both("Move to rival's count, p99, ms", 1, func(r result) float64 { return r.rivalsCount.milliseconds(99) }),
			both("The same, p50, ms", 1, func(r result) float64 { return r.rivalsCount.milliseconds(50) }),
			both("Memory, MiB", 1, memory),
			both("Redis CPU, cores", 0.5, redisCPU),
			stolen,
		},
		"audience": {
			both("Server CPU, cores", 0.5, serverCPU),
			both("Staleness of a board, p99, ms", 0, func(r result) float64 { return r.staleness.milliseconds(99) }),
			both("Acknowledgement, p50, ms", 0, func(r result) float64 { return r.acknowledgement.milliseconds(50) }),
			both("The same, p99, ms", 0, func(r result) float64 { return r.acknowledgement.milliseconds(99) }),
			both("Memory added by a socket, KiB", 0, socketMemory),
			both("Redis CPU, cores", 0, redisCPU),
		},
		"idle": {
			both("Memory added by a socket, KiB", 0.6, socketMemory),
			both("Memory, MiB", 0, memory),
			both("Server CPU, cores", 0, serverCPU),
			both("Redis CPU, cores", 1, redisCPU),
		},
	}[load]
}

func (all summary) write(to io.Writer) error {
	lines := [][]string{{"Load", "Measure", "Aces Up", "Peer", "Ratio", "Target"}}
	var notes strings.Builder
	for _, name := range summaryLoads {
		if len(all[name]) == 0 {
			continue
		}
		first := all[name][0]
		heading := first.ours.load.String()
		for _, c := range comparisons(name) {
			lines, heading = append(lines, append([]string{heading}, c.cells(all[name])...)), ""
		}
		fmt.Fprintf(&notes, "%v: the median and range of %d runs", first.ours.load, len(all[name]))
		if first.theirs.batch != 0 {
			fmt.Fprintf(&notes, ", against the %s", first.theirs.name)
		}
		notes.WriteString(".\n")
	}
	_, err := fmt.Fprintln(to, markdown(lines)+notes.String())
	return err
}

// cells takes each ratio within its run, so its median need not be the ratio of the medians.
func (c comparison) cells(runs []pair) []string {
	var ours, theirs, ratios figures
	for _, p := range runs {
		own, other := c.figures(p)
		if ours = append(ours, own); other != 0 {
			theirs, ratios = append(theirs, other), append(ratios, own/other)
		}
	}
	verdict := ""
	if c.target != 0 && len(ratios) > 0 {
		if verdict = fmt.Sprintf("%.1f, met", c.target); ratios.median() > c.target {
			verdict = fmt.Sprintf("%.1f, missed", c.target)
		}
	}
	return []string{c.label, ours.String(), theirs.String(), ratios.String(), verdict}
}

// figures holds one figure from each run.
type figures []float64

func (f figures) median() float64 {
	sorted := slices.Sorted(slices.Values(f))
	return (sorted[(len(f)-1)/2] + sorted[len(f)/2]) / 2
}

// String gives the median and the range, with as many decimals as suit the median.
func (f figures) String() string {
	if len(f) == 0 {
		return ""
	}
	median, decimals := f.median(), 0
	for _, bound := range []float64{100, 10, 0.1, 0.01} {
		if median < bound {
			decimals++
		}
	}
	return fmt.Sprintf("%.*f (%.*f to %.*f)", decimals, median, decimals, slices.Min(f), decimals, slices.Max(f))
}
