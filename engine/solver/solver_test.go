package solver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/acesup/acesup/engine"
)

const referenceDeals = 200

// referenceBest returns the fewest cards left by deal number.
func referenceBest(t testing.TB, level engine.Level) map[int]int {
	t.Helper()
	best := map[int]int{}
	for line := range strings.Lines(string(must(os.ReadFile("testdata/best.tsv")))) {
		if fields := strings.Fields(line); fields[1] == level.String() {
			best[must(strconv.Atoi(fields[0]))] = must(strconv.Atoi(fields[2]))
		}
	}
	if len(best) != referenceDeals {
		t.Fatalf("best.tsv has %d deals at %v, want %d", len(best), level, referenceDeals)
	}
	return best
}

func TestReferenceBest(t *testing.T) {
	for _, level := range allLevels {
		t.Run(level.String(), func(t *testing.T) {
			t.Parallel()
			for deal, want := range referenceBest(t, level) {
				result := must(Solve(t.Context(), numbered(deal), level, 0))
				if result.Left != want || !result.Exact {
					t.Errorf("deal %d: left %d, exact %v, want exactly %d", deal, result.Left, result.Exact, want)
				}
				checkLine(t, fmt.Sprint("deal ", deal), engine.NewGame(numbered(deal), level), result)
			}
		})
	}
}

func TestSmallBudgetsNeverGuess(t *testing.T) {
	for _, level := range allLevels {
		best, misses := referenceBest(t, level), 0
		for deal := 1; deal <= 12; deal++ {
			for _, budget := range []int{1, 30, 300, 3000} {
				name := fmt.Sprintf("deal %d at %v within %d", deal, level, budget)
				result := must(Solve(t.Context(), numbered(deal), level, budget))
				if result.Exact && result.Left != best[deal] || result.Left == 0 && !result.Exact {
					t.Errorf("%s: left %d, exact %v, and the best is %d", name, result.Left, result.Exact, best[deal])
				}
				if result.Left > best[deal] {
					misses++
				}
				checkLine(t, name, engine.NewGame(numbered(deal), level), result)
			}
		}
		if misses == 0 {
			t.Errorf("no budget was too small at %v", level)
		}
	}
}

func TestMemoryFollowsTheBudget(t *testing.T) {
	const budget, bytesPerState = 30_000, 200
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	result := must(Solve(t.Context(), numbered(1), engine.Hardest, budget))
	runtime.ReadMemStats(&after)
	if result.Exact {
		t.Fatal("the deal fits within the budget, so it shows nothing")
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > budget*bytesPerState {
		t.Errorf("a budget of %d states allocated %d bytes", budget, used)
	}
}

func TestWinLeavesLastAcesUndealt(t *testing.T) {
	seed := acesLast(1)
	game := engine.NewGame(seed, engine.Easiest)
	result := must(Solve(t.Context(), seed, engine.Easiest, 0))
	checkLine(t, "aces last", game, result)
	positions := replay(game, result.Moves)
	if last := positions[len(positions)-1]; last.Status() != engine.Won || last.Stock() != pileCount {
		t.Errorf("%v with %d in the stock, want won with one row", last.Status(), last.Stock())
	}
}

// lateCancel is a context that is canceled once it has been asked often enough.
type lateCancel struct {
	context.Context
	patience int
}

func (c *lateCancel) Err() error {
	if c.patience--; c.patience < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancelStopsTheSearch(t *testing.T) {
	// Each narrow pass asks 13 times, so the second case is into the search that leaves nothing out.
	for level, patiences := range map[engine.Level][]int{engine.Hardest: {0, 15}, engine.Hard: {0, 30}} {
		for _, patience := range patiences {
			result, err := Solve(&lateCancel{t.Context(), patience}, numbered(1), level, 0)
			if !errors.Is(err, context.Canceled) || result.Moves != nil {
				t.Errorf("%v, canceled after %d looks: got %v, %v", level, patience, result, err)
			}
		}
	}
}

func TestConcurrentCallsAgree(t *testing.T) {
	want := must(Solve(t.Context(), numbered(7), engine.Hard, 0))
	var calls sync.WaitGroup
	for range 4 {
		calls.Go(func() {
			if got := must(Solve(t.Context(), numbered(7), engine.Hard, 0)); !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
	calls.Wait()
}

func TestDropIdleShifts(t *testing.T) {
	// Deal 1 opens with a discard that empties pile 2.
	game := engine.NewGame(numbered(1), engine.Hardest)
	want := playGreedily(game).Moves
	for _, detour := range []string{"m12 m21", "m12 m31 m13 m21", "m42 m24 m32 m23"} {
		line := slices.Concat(want[:1], parseMoves(detour), want[1:])
		if !endsGame(game, line) {
			t.Fatalf("%v is not a whole game", line)
		}
		if got := dropIdleShifts(game, line); !slices.Equal(got, want) {
			t.Errorf("with %s:\n got %v\nwant %v", detour, got, want)
		}
	}
}
