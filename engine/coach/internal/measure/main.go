// Command measure prints the tables of docs/coach.md, from the numbered deals.
package main

import (
	"flag"
	"fmt"
	"iter"
	"math"
	"os"
	"strconv"

	"github.com/acesup/acesup/engine"
)

var tables = map[string]func(deals int) string{
	"calibration": calibrationTable,
	"pairs":       pairTable,
	"salt":        saltTable,
}

func main() {
	deals := flag.Int("deals", 1000, "play the numbered deals from 1 to this")
	flag.Parse()
	table, ok := tables[flag.Arg(0)]
	if !ok || flag.NArg() != 1 || *deals < 1 || *deals > math.MaxInt32 {
		fmt.Fprintln(os.Stderr, "usage: measure [-deals N] calibration|pairs|salt")
		os.Exit(2)
	}
	fmt.Print(table(*deals))
}

// numbered yields the deals from 1 to last, and shows progress.
func numbered(level engine.Level, last int) iter.Seq[engine.Seed] {
	return func(yield func(engine.Seed) bool) {
		for number := 1; number <= last; number++ {
			seed, err := engine.ParseSeed(strconv.Itoa(number))
			check(err)
			if !yield(seed) {
				return
			}
			if number%1000 == 0 {
				fmt.Fprintf(os.Stderr, "%s: %d of %d\n", level, number, last)
			}
		}
	}
}

// check is for errors that only a fault in the coach could cause.
func check(err error) {
	if err != nil {
		panic(err)
	}
}
