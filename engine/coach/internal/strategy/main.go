// Command strategy measures the tips on the rules page. A simple player learns a level's tips one by one,
// and plays the same numbered deals after each.
package main

import (
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"

	"github.com/acesup/acesup/engine"
)

func main() {
	deals := flag.Int("deals", 20000, "play the deals numbered from 1 to this")
	flag.Parse()
	if *deals < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	report(os.Stdout, *deals)
}

// report writes the table of docs/learning.md.
func report(w io.Writer, deals int) {
	_, _ = fmt.Fprintln(w, "| Level | Tip | Won before | Won after | Gain, points | Fewer cards left |\n|---|---|---|---|---|---|")
	for _, course := range courses {
		for i, g := range course.measure(deals) {
			_, _ = fmt.Fprintf(w, "| `%s` | %s | %.1f%% | %.1f%% | %.1f ± %.1f | %.2f |\n",
				course.level, course.tips[i].title, 100*g.before, 100*g.after, 100*(g.after-g.before), 100*g.margin, g.cards)
		}
	}
}

// A gain is the share of deals won before and after a tip, with the 95% margin of their difference,
// and how many fewer cards a game leaves.
type gain struct{ before, after, margin, cards float64 }

func (c course) measure(deals int) (gains []gain) {
	learner := c.beginner
	before := learner.playDeals(c.level, deals)
	for _, tip := range c.tips {
		tip.learn(&learner)
		after := learner.playDeals(c.level, deals)
		gains, before = append(gains, compare(before, after)), after
	}
	return gains
}

// playDeals returns the cards left on each.
func (p player) playDeals(level engine.Level, deals int) []int {
	left := make([]int, deals)
	for i := range left {
		// Any positive 32-bit number names a deal.
		seed, _ := engine.ParseSeed(strconv.Itoa(i + 1))
		left[i] = p.play(seed, level)
	}
	return left
}

func compare(before, after []int) (g gain) {
	share := 1 / float64(len(before))
	var changed float64
	for i := range before {
		if before[i] == 0 {
			g.before += share
		}
		if after[i] == 0 {
			g.after += share
		}
		if (before[i] == 0) != (after[i] == 0) {
			changed += share
		}
		g.cards += share * float64(before[i]-after[i])
	}
	g.margin = 1.96 * math.Sqrt(share*max(0, changed-(g.after-g.before)*(g.after-g.before)))
	return g
}
