// Command train rebuilds the coach's weights by self-play. The same seed gives the same files.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/network"
)

// rowsToDeal is the length of each level's training. A row takes far longer to search where aces move.
var rowsToDeal = [...]int{
	engine.Hardest: 20_000_000,
	engine.Hard:    18_000_000,
	engine.Easy:    2_000_000,
	engine.Easiest: 1_000_000,
}

func main() {
	out := flag.String("out", "engine/coach/internal/network/weights", "the folder to write to")
	seed := flag.Uint64("seed", 1, "the seed of all the training's randomness")
	levels := []engine.Level{engine.Hardest, engine.Hard, engine.Easy, engine.Easiest}
	flag.Func("level", "train this level alone, with the same result for it", func(text string) error {
		level, err := engine.ParseLevel(text)
		levels = []engine.Level{level}
		return err
	})
	flag.Parse()
	if err := rebuild(*out, levels, *seed); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func rebuild(folder string, levels []engine.Level, seed uint64) error {
	// Find out now, and not after minutes of work.
	if _, err := os.ReadDir(folder); err != nil {
		return err
	}
	for _, level := range levels {
		weights := train(level, rowsToDeal[level], seed, os.Stderr)
		if err := os.WriteFile(filepath.Join(folder, network.FileName(level)), weights, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// train returns a level's weights file.
func train(level engine.Level, rows int, seed uint64, progress io.Writer) []byte {
	play := newSelfPlay(level, rows, seed)
	for tenth := 1; tenth <= 10; tenth++ {
		for play.dealt < rows*tenth/10 {
			play.playGame()
		}
		_, _ = fmt.Fprintf(progress, "%s: %d%%\n", level, 10*tenth)
	}
	return play.learner.Network.Encode()
}
