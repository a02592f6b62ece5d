package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

func TestSolvePrintsLinesThatReplay(t *testing.T) {
	lines := slices.Collect(strings.Lines(output(t, "solve", "--level", "hardest", "--json", "#3", "2")))
	want := []struct{ start, seed, ending string }{
		{`{"seed":"3","left":17,"exact":true,"moves":["`, "3", "left 17, stuck"},
		{`{"seed":"2","left":0,"exact":true,"moves":["`, "2", "left 0, won"},
	}
	if len(lines) != len(want) {
		t.Fatalf("got %q", lines)
	}
	for i, line := range lines {
		var report struct{ Moves []string }
		if err := json.Unmarshal([]byte(line), &report); err != nil || !strings.HasPrefix(line, want[i].start) {
			t.Fatalf("got %s (%v), want it to start with %s", line, err, want[i].start)
		}
		if got := output(t, append([]string{"replay", want[i].seed}, report.Moves...)...); !strings.Contains(got, want[i].ending) {
			t.Errorf("%s replays to %s", line, got)
		}
	}
}

func TestSolveForPeople(t *testing.T) {
	for line, want := range map[string]string{
		"solve 3":              "Seed 3 at hardest: 17 left, and no play leaves fewer\n",
		"solve --level easy 3": "Seed 3 at easy: can be won\n",
		"solve --budget 1 1":   "but a larger --budget may find fewer\nx2 d ",
	} {
		if got := output(t, strings.Fields(line)...); !strings.Contains(got, want) {
			t.Errorf("acesup %s: got %q, want %q", line, got, want)
		}
	}
}

func TestSolveKeepsASeedWithCommasWhole(t *testing.T) {
	if got := output(t, "solve", "--json", "11,982"); !strings.HasPrefix(got, `{"seed":"11982",`) {
		t.Errorf("got %s", got)
	}
}

func TestSolveRefusesBadInputBeforeAnyWork(t *testing.T) {
	for line, cause := range map[string]string{
		"solve":                  "seed",
		"solve 2 0":              "1 to 2147483647",
		"solve --level medium 2": "hardest, hard, easy or easiest",
		"solve --budget=-1 2":    "cannot be negative",
	} {
		var out strings.Builder
		err := run(t.Context(), strings.Fields(line), &out, io.Discard)
		if err == nil || !strings.Contains(err.Error(), cause) || out.Len() > 0 {
			t.Errorf("acesup %s: printed %q and got %v, want only %q", line, out.String(), err, cause)
		}
	}
}

// cancelingLog keeps what is written to it, and then cancels as Ctrl-C would.
type cancelingLog struct {
	text   string
	cancel context.CancelFunc
}

func (l *cancelingLog) Write(text []byte) (int, error) {
	l.text += string(text)
	l.cancel()
	return len(text), nil
}

func TestSolveShowsProgressAndStopsWhenCanceled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	const seeds = 2 * seedsPerSolveProgress
	var out strings.Builder
	progress := cancelingLog{cancel: cancel}
	err := run(ctx, append([]string{"solve", "--json"}, slices.Repeat([]string{"2"}, seeds)...), &out, &progress)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it canceled", err)
	}
	if want := fmt.Sprintf("Solved %d of %d\n", seedsPerSolveProgress, seeds); progress.text != want {
		t.Errorf("the progress was %q, want %q", progress.text, want)
	}
	if lines := strings.Count(out.String(), "\n"); lines != seedsPerSolveProgress {
		t.Errorf("printed %d results, want %d", lines, seedsPerSolveProgress)
	}
}
