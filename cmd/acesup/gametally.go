package main

import (
	"context"
	"fmt"
	"io"
	"time"
)

const gameTallyInterval = 2 * time.Second

// gameTally counts the games of a long run, and reports now and then. A short run prints nothing.
type gameTally struct {
	to            io.Writer
	played, total int
	reported      time.Time
}

func newGameTally(to io.Writer, total int) *gameTally {
	return &gameTally{to: to, total: total, reported: time.Now()}
}

// next is called before each game. It fails once the run has been interrupted.
func (t *gameTally) next(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return fmt.Errorf("stopped after %d of %d games: %w", t.played, t.total, err)
	}
	if time.Since(t.reported) >= gameTallyInterval {
		t.reported = time.Now()
		// The run is worth finishing even if its progress cannot be shown.
		_, _ = fmt.Fprintf(t.to, "Played %d of %d games\n", t.played, t.total)
	}
	t.played++
	return nil
}
