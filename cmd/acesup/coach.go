package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
)

type coachCommand struct {
	Level engine.Level `default:"hardest" help:"hardest, hard, easy or easiest."`
	JSON  bool         `help:"Print a line of JSON for each seed."`
	Seeds []string     `arg:"" name:"seed" help:"Deal numbers, whole decks or any texts. Quote one that has spaces."`
}

type coachReport struct {
	Seed  engine.Seed   `json:"seed"`
	Left  int           `json:"left"`
	Moves []engine.Move `json:"moves"`
}

func (c *coachCommand) Run(ctx context.Context, to console) error {
	seeds := make([]engine.Seed, len(c.Seeds))
	for i, typed := range c.Seeds {
		var err error
		if seeds[i], err = engine.ParseSeed(typed); err != nil {
			return fmt.Errorf("seed %d (%.20q): %w", i+1, typed, err)
		}
	}
	tally := newGameTally(to.progress, len(seeds))
	for _, seed := range seeds {
		if err := tally.next(ctx); err != nil {
			return err
		}
		moves, left := coach.Play(seed, c.Level, coach.Style{})
		if err := c.print(to, coachReport{seed, left, moves}); err != nil {
			return err
		}
	}
	return nil
}

func (c *coachCommand) print(to console, report coachReport) error {
	if c.JSON {
		return json.NewEncoder(to.out).Encode(report)
	}
	result := "won"
	if report.Left > 0 {
		result = fmt.Sprintf("stuck with %d left", report.Left)
	}
	_, err := fmt.Fprintf(to.out, "%s: %s after %d moves\n%s\n",
		report.Seed, result, len(report.Moves), words(report.Moves, "none"))
	return err
}
