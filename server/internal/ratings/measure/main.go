// Command measure prints the tables of docs/ratings.md, from bots' games on the numbered deals.
package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/acesup/acesup/engine"
)

// mostGames keeps the deals of the simulation apart from those that fix the scale.
const mostGames = 1_000_000

func main() {
	players := flag.Int("players", 200, "how many players of each strength to simulate")
	games := flag.Int("games", 20, "how many games each of them plays")
	onlyLevel := flag.String("level", "", "measure this level alone")
	flag.Parse()
	measure, isKnown := map[string]func(engine.Level, int, int) string{
		"scale":    scaleTable,
		"players":  playersTable,
		"extremes": extremesTable,
	}[flag.Arg(0)]
	level, err := engine.ParseLevel(*onlyLevel)
	if !isKnown || flag.NArg() != 1 || *players < 4 || *games < 1 || *players > mostGames / *games || err != nil && *onlyLevel != "" {
		fmt.Fprintf(os.Stderr, "usage: measure [-players N] [-games N] [-level L] scale|players|extremes\n"+
			"It takes at least 4 players, and at most %d games in all.\n", mostGames)
		os.Exit(2)
	}
	for each := range engine.Easiest + 1 {
		if *onlyLevel == "" || each == level {
			fmt.Print(measure(each, *players, *games))
		}
	}
}
