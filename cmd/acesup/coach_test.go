package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestCoachPrintsLinesThatReplay(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(output(t, "coach", "--level", "easy", "--json", "#617", "Friday, NIGHT")), "\n")
	if len(lines) != 2 {
		t.Fatalf("got %q", lines)
	}
	for i, seed := range []string{"617", "friday, night"} {
		var got struct {
			Seed  string   `json:"seed"`
			Left  int      `json:"left"`
			Moves []string `json:"moves"`
		}
		if err := json.Unmarshal([]byte(lines[i]), &got); err != nil || got.Seed != seed {
			t.Fatalf("%s: %v", lines[i], err)
		}
		end := output(t, "replay", "--level", "easy", seed, strings.Join(got.Moves, " "))
		if !strings.Contains(end, fmt.Sprintf("left %d,", got.Left)) || strings.Contains(end, "playing") {
			t.Errorf("%s ends at %s", lines[i], end)
		}
	}
	if got := output(t, "coach", "1"); !strings.HasPrefix(got, "1: stuck with ") || !strings.Contains(got, " moves\nx2 ") {
		t.Errorf("got %q", got)
	}
}

func TestCoachAndOddsRefuseBadInputBeforeAnyWork(t *testing.T) {
	for line, cause := range map[string]string{
		"coach":                   "seed",
		"coach 1 0":               `seed 2 ("0"): deal numbers run from 1`,
		"coach --level medium 1":  "hardest, hard, easy or easiest",
		"odds --level medium":     "hardest, hard, easy or easiest",
		"odds --deals 0":          "--deals must be from 1 to",
		"odds --deals 2147483648": "--deals",
		"odds --deals many":       "--deals",
	} {
		var out strings.Builder
		err := run(t.Context(), strings.Fields(line), &out, io.Discard)
		if err == nil || !strings.Contains(err.Error(), cause) || out.Len() > 0 {
			t.Errorf("acesup %s: got %v after %q, want %q", line, err, out.String(), cause)
		}
	}
}

func TestCoachAndOddsStopWhenInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, line := range []string{"coach 1 2", "odds --deals 100000000"} {
		if err := run(ctx, strings.Fields(line), io.Discard, io.Discard); !errors.Is(err, context.Canceled) {
			t.Errorf("acesup %s: got %v", line, err)
		}
	}
}

func TestGameTallyReportsOnlyOnceTimeHasPassed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var progress strings.Builder
		tally := newGameTally(&progress, 4)
		for range 4 {
			if err := tally.next(t.Context()); err != nil {
				t.Fatal(err)
			}
			time.Sleep(gameTallyInterval / 2)
		}
		if got := progress.String(); got != "Played 2 of 4 games\n" {
			t.Errorf("got %q", got)
		}
	})
}
