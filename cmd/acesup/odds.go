package main

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
)

type oddsCommand struct {
	Level engine.Level `default:"hardest" help:"hardest, hard, easy or easiest."`
	Deals int          `default:"1000" help:"Play the numbered deals from 1 to this."`
}

// oddsPlayers names the strengths in the order that they are printed.
var oddsPlayers = []string{coach.Expert: "expert", coach.Club: "club", coach.Novice: "novice"}

func (c *oddsCommand) Run(ctx context.Context, to console) error {
	// On a 32-bit machine the tally of games would overflow before the deal numbers run out.
	if limit := min(math.MaxInt32, math.MaxInt/len(oddsPlayers)); c.Deals < 1 || c.Deals > limit {
		return fmt.Errorf("--deals must be from 1 to %d", limit)
	}
	results := make([]oddsResult, len(oddsPlayers))
	tally := newGameTally(to.progress, c.Deals*len(results))
	for played := range c.Deals {
		seed, err := engine.ParseSeed(strconv.Itoa(played + 1))
		if err != nil {
			return err
		}
		for strength := range results {
			if err := tally.next(ctx); err != nil {
				return err
			}
			began := time.Now()
			_, left := coach.Play(seed, c.Level, coach.Style{Strength: coach.Strength(strength)})
			results[strength].add(left, time.Since(began))
		}
	}
	text := fmt.Sprintf("Deals 1 to %d at %s, played without seeing the stock\n", c.Deals, c.Level)
	for strength, result := range results {
		text += fmt.Sprintf("%-6s  %s\n", oddsPlayers[strength], result)
	}
	_, err := fmt.Fprint(to.out, text)
	return err
}

type oddsResult struct {
	games, wins, left float64
	spent             time.Duration
}

func (r *oddsResult) add(left int, spent time.Duration) {
	r.games++
	r.left += float64(left)
	r.spent += spent
	if left == 0 {
		r.wins++
	}
}

// interval is Wilson's 95% interval for the win rate, which stays sound when wins or losses are few.
func (r oddsResult) interval() (low, high float64) {
	const z = 1.96
	middle := r.wins + z*z/2
	margin := z * math.Sqrt(r.wins*(r.games-r.wins)/r.games+z*z/4)
	return max(0, middle-margin) / (r.games + z*z), (middle + margin) / (r.games + z*z)
}

func (r oddsResult) String() string {
	low, high := r.interval()
	return fmt.Sprintf("won %.0f, %.2f%% (95%% interval %.2f%% to %.2f%%), %.2f cards left on average, %.2f ms a game",
		r.wins, 100*r.wins/r.games, 100*low, 100*high, r.left/r.games, 1000*r.spent.Seconds()/r.games)
}
