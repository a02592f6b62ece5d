package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// table sets one run beside others, each with the ratio of the first run's figure to its own.
type table struct {
	subject result
	others  []result
}

// ratingCPULabel is in every report, even if no game was rated.
const ratingCPULabel = "Of which on ratings, cores"

type row struct {
	label  string
	format string
	// value is 0 where the figure does not apply.
	value func(result) float64
}

func rows() (all []row) {
	for _, latency := range []struct {
		label string
		of    func(result) samples
	}{
		{"Move sent", func(r result) samples { return r.sending }},
		{"Acknowledged", func(r result) samples { return r.acknowledgement }},
		{"Rival has the count", func(r result) samples { return r.rivalsCount }},
		{"Spectator has the board", func(r result) samples { return r.staleness }},
	} {
		for _, percent := range []float64{50, 90, 99} {
			all = append(all, row{fmt.Sprintf("%s, p%v, ms", latency.label, percent), "%.2f", func(r result) float64 {
				return latency.of(r).milliseconds(percent)
			}})
		}
	}
	return append(all,
		row{"Sockets", "%.0f", func(r result) float64 { return float64(r.load.sockets()) }},
		row{"Moves", "%.0f", func(r result) float64 { return float64(len(r.acknowledgement)) }},
		row{"Server CPU, cores", "%.3f", func(r result) float64 { return r.serverCPU }},
		row{ratingCPULabel, "%.3f", func(r result) float64 { return r.ratingCPU }},
		row{"Games rated meanwhile", "%.0f", func(r result) float64 { return float64(r.ratedGames) }},
		row{"Redis CPU, cores", "%.3f", func(r result) float64 { return r.redisCPU }},
		row{"Redis CPU for each move, µs", "%.1f", func(r result) float64 { return r.forEachMove(r.redisCPU) }},
		row{"The same, of the busiest shard", "%.1f", func(r result) float64 { return r.forEachMove(r.busiestShardCPU) }},
		row{"Load test's CPU, cores", "%.3f", func(r result) float64 { return r.ownCPU }},
		row{"Stolen by the host, cores", "%.3f", func(r result) float64 { return r.stolenCPU }},
		row{"Empty server's memory, MiB", "%.1f", func(r result) float64 { return float64(r.emptyMemory) / (1 << 20) }},
		row{"Server memory, MiB", "%.1f", func(r result) float64 { return float64(r.memory) / (1 << 20) }},
		row{"Added by each socket, KiB", "%.1f", func(r result) float64 { return r.memoryPerSocket() / (1 << 10) }},
	)
}

func (t table) write(to io.Writer) error {
	lines := [][]string{{t.subject.load.String(), t.subject.name}}
	for _, other := range t.others {
		lines[0] = append(lines[0], other.name, "ratio")
	}
	for _, r := range rows() {
		if cells := t.cells(r); cells != nil {
			lines = append(lines, cells)
		}
	}
	columns := tabwriter.NewWriter(to, 0, 0, 3, ' ', 0)
	for _, cells := range lines {
		_, _ = fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	_, _ = fmt.Fprintln(columns)
	return columns.Flush()
}

// cells returns nil for a row that applies to no run.
func (t table) cells(r row) []string {
	ours := r.value(t.subject)
	cells, applies := []string{r.label, fmt.Sprintf(r.format, ours)}, ours != 0 || r.label == ratingCPULabel
	for _, other := range t.others {
		if theirs := r.value(other); theirs == 0 {
			cells = append(cells, "-", "-")
		} else {
			cells, applies = append(cells, fmt.Sprintf(r.format, theirs), fmt.Sprintf("%.2f", ours/theirs)), true
		}
	}
	if !applies {
		return nil
	}
	return cells
}

// markdown makes a table for the docs. The first line is its heading.
func markdown(lines [][]string) string {
	var text strings.Builder
	for i, cells := range lines {
		if fmt.Fprintf(&text, "| %s |\n", strings.Join(cells, " | ")); i == 0 {
			text.WriteString(strings.Repeat("|---", len(cells)) + "|\n")
		}
	}
	return text.String() + "\n"
}
