//go:build integration

package main

import (
	"context"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/prometheus/procfs"
)

func wantNoChildren(t *testing.T) {
	t.Helper()
	all, err := procfs.AllProcs()
	if err != nil {
		t.Fatal(err)
	}
	for _, process := range all {
		if stat, err := process.Stat(); err == nil && stat.PPID == os.Getpid() {
			t.Errorf("%s was left running", stat.Comm)
		}
	}
}

func TestATinyRunReportsEveryLoad(t *testing.T) {
	var report strings.Builder
	if err := run(t.Context(), []string{"--scale=0.02", "--duration=1s", "--no-tenth"}, &report, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"20 racers in rooms of 4", "8 racers and 100 spectators", "no audience", "200 idle sockets",
		"Rival has the count, p99", "Spectator has the board, p99", "Added by each socket",
		"4 racers after 20 games end", "unrated", ratingCPULabel,
		"20 racers on 3 shards", "one Redis", "of the busiest shard",
		"3 rounds for 6 racers", "To a phone, KB a second",
	} {
		if !strings.Contains(report.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, &report)
		}
	}
	wantNoChildren(t)
}

func TestATinySummaryPricesRatings(t *testing.T) {
	var report strings.Builder
	if err := run(t.Context(), []string{"summary", "--runs=1", "--scale=0.01", "--duration=1s"}, &report, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`Rating these games, cores \| [\d.]*[1-9]`, `\| 8 racers and 50 spectators \|`, `\| 100 idle sockets \|`} {
		if !regexp.MustCompile(want).MatchString(report.String()) {
			t.Errorf("the report lacks %q:\n%s", want, &report)
		}
	}
}

// interrupter cancels a run once it reports that its sockets are connected.
type interrupter context.CancelFunc

func (cancel interrupter) Write(line []byte) (int, error) {
	if strings.Contains(string(line), "connected") {
		cancel()
	}
	return len(line), nil
}

func TestAnInterruptedRunFailsAndLeavesNoProcess(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := run(ctx, []string{"racers", "--scale=0.01", "--duration=5m"}, io.Discard, interrupter(cancel))
	if err == nil || err.Error() != "interrupted" {
		t.Errorf("got %v", err)
	}
	wantNoChildren(t)
}

func TestARunWithoutBoundsIsRefused(t *testing.T) {
	for _, arg := range []string{"--duration=6m", "--duration=0s", "--scale=5", "--scale=0", "--scale=NaN", "--runs=0", "--runs=10", "everything"} {
		if err := run(t.Context(), []string{arg}, io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), "must be") {
			t.Errorf("%s: got %v", arg, err)
		}
	}
}
