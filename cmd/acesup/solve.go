package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/solver"
)

// Progress is reported after this many seeds, so a short list shows none.
const seedsPerSolveProgress = 50

type solveCommand struct {
	Level  engine.Level  `default:"hardest" help:"hardest, hard, easy or easiest."`
	JSON   bool          `help:"Print a line of JSON for each seed."`
	Budget int           `placeholder:"STATES" help:"The most states to store for one seed. Default: five million."`
	Seeds  []engine.Seed `arg:"" name:"seed" help:"Deal numbers, whole decks or any text. Quote a seed that has spaces."`
}

type solveReport struct {
	Seed  engine.Seed   `json:"seed"`
	Left  int           `json:"left"`
	Exact bool          `json:"exact"`
	Moves []engine.Move `json:"moves"`
}

func (c *solveCommand) Run(ctx context.Context, to console) error {
	if c.Budget < 0 {
		return errors.New("--budget is a number of states, and cannot be negative")
	}
	for i, seed := range c.Seeds {
		result, err := solver.Solve(ctx, seed, c.Level, c.Budget)
		if err != nil {
			return fmt.Errorf("stopped after %d of %d seeds: %w", i, len(c.Seeds), err)
		}
		if err := c.print(to.out, solveReport{seed, result.Left, result.Exact, result.Moves}); err != nil {
			return err
		}
		if done := i + 1; done%seedsPerSolveProgress == 0 {
			// Losing a progress line is no reason to stop.
			_, _ = fmt.Fprintf(to.progress, "Solved %d of %d\n", done, len(c.Seeds))
		}
	}
	return nil
}

func (c *solveCommand) print(out io.Writer, report solveReport) error {
	if c.JSON {
		return json.NewEncoder(out).Encode(report)
	}
	_, err := fmt.Fprintf(out, "Seed %v at %v: %s\n%s\n", report.Seed, c.Level, report.verdict(), words(report.Moves, "none"))
	return err
}

func (r solveReport) verdict() string {
	switch {
	case r.Left == 0:
		return "can be won"
	case r.Exact:
		return fmt.Sprintf("%d left, and no play leaves fewer", r.Left)
	}
	return fmt.Sprintf("%d left, but a larger --budget may find fewer", r.Left)
}
