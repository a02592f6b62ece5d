package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/acesup/acesup/engine"
)

type replayCommand struct {
	Level    engine.Level `default:"hardest" help:"hardest, hard, easy or easiest."`
	JSON     bool         `help:"Print JSON."`
	Practice bool         `help:"Let undo cross a deal and reopen a stuck game."`
	Seed     engine.Seed  `arg:"" help:"A deal number, a whole deck or any text. Quote it if it has spaces."`
	Moves    []string     `arg:"" optional:"" help:"Moves such as x2 m24 p13 d u."`
}

type positionReport struct {
	Piles  [4][]engine.Card `json:"piles"`
	Stock  int              `json:"stock"`
	Left   int              `json:"left"`
	Status engine.Status    `json:"status"`
	Legal  []engine.Move    `json:"legal"`
}

func (c *replayCommand) Run(to console) error {
	rule := engine.UndoToDeal
	if c.Practice {
		rule = engine.UndoFreely
	}
	history := engine.NewHistory(c.Seed, c.Level, rule)
	for i, text := range strings.Fields(strings.ReplaceAll(strings.Join(c.Moves, " "), ",", " ")) {
		move, err := engine.ParseMove(text)
		if err == nil {
			err = history.Apply(move)
		}
		if err != nil {
			return fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	p := history.Position()
	report := positionReport{p.Piles(), p.Stock(), p.Left(), p.Status(), p.AppendLegal([]engine.Move{})}
	if c.JSON {
		return json.NewEncoder(to.out).Encode(report)
	}
	_, err := io.WriteString(to.out, report.String())
	return err
}

func (r positionReport) String() string {
	var text strings.Builder
	for i, pile := range r.Piles {
		fmt.Fprintf(&text, "Pile %d: %s\n", i+1, words(pile, "empty"))
	}
	fmt.Fprintf(&text, "Stock %d, left %d, %s\nLegal moves: %s\n", r.Stock, r.Left, r.Status, words(r.Legal, "none"))
	return text.String()
}

// words joins items with spaces, or stands a word in for an empty list.
func words[T fmt.Stringer](items []T, none string) string {
	if len(items) == 0 {
		return none
	}
	return strings.Trim(fmt.Sprint(items), "[]")
}
