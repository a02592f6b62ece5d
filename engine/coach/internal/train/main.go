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
		start, err := startOf(folder, level)
		if err != nil {
			return err
		}
		weights := train(level, courses[level], start, seed, os.Stderr)
		if err := os.WriteFile(filepath.Join(folder, network.FileName(level)), weights, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// startOf reads the network that a level's course resumes from. It is nil for a course that starts afresh.
func startOf(folder string, level engine.Level) (*network.Network, error) {
	if !courses[level].resumes {
		return nil, nil
	}
	file, err := os.ReadFile(filepath.Join(folder, network.FileName(level-1)))
	if err != nil {
		return nil, fmt.Errorf("%s starts from %s, so train that first: %w", level, level-1, err)
	}
	return network.Decode(file)
}

// train returns a level's weights file. It teaches the start network, or a random one for nil.
func train(level engine.Level, c course, start *network.Network, seed uint64, progress io.Writer) []byte {
	play := newSelfPlay(level, c, start, seed)
	for tenth := 1; tenth <= 10; tenth++ {
		for play.dealt < c.rows*tenth/10 {
			play.playGame()
		}
		_, _ = fmt.Fprintf(progress, "%s: %d%%\n", level, 10*tenth)
	}
	return play.learner.Network.Encode()
}
