package solver

import (
	"testing"

	"github.com/acesup/acesup/engine"
)

var (
	unpruned  = plan{width: unlimited}
	eagerOnly = plan{width: unlimited, eager: true}
)

// smallEndgames returns games that the oracle can finish quickly: for each size of stock, the
// first few whose unpruned search is small but not trivial.
func smallEndgames(t *testing.T, level engine.Level) []endgame {
	t.Helper()
	const perStock, fewestStates, mostStates = 8, 20, 2000
	stocks := map[engine.Level][]int{
		engine.Hardest: {48, 32, 16},
		engine.Hard:    {48, 32, 16},
		engine.Easy:    {8, 4, 0},
		engine.Easiest: {4, 0},
	}[level]
	var games []endgame
	for _, stock := range stocks {
		for deal, found := 1001, 0; found < perStock; deal++ {
			game := endgameOf(numbered(deal), level, stock)
			search := game.search(mostStates)
			_, err := search.pass(t.Context(), unpruned, unlimited)
			if err == nil && len(search.store.trail) >= fewestStates {
				games = append(games, game)
				found++
			}
		}
	}
	return games
}

func TestPruningAgainstOracle(t *testing.T) {
	for _, level := range allLevels {
		t.Run(level.String(), func(t *testing.T) {
			t.Parallel()
			eagerLosses, narrowLosses := 0, 0
			for _, game := range smallEndgames(t, level) {
				want := fewestLeft(game.game)
				checkWholeSearch(t, game, want)
				if got, _ := passResult(t, game, unpruned, unlimited); got != want {
					t.Errorf("%s: the unpruned pass left %d, want %d", game.name, got, want)
				}
				if checkPass(t, game, eagerOnly, want) {
					eagerLosses++
				}
				if checkPass(t, game, plan{width: 1}, want) {
					narrowLosses++
				}
			}
			if eagerIsSafe(level) != (eagerLosses == 0) {
				t.Errorf("eager discards lost %d games, yet eagerIsSafe is %v", eagerLosses, eagerIsSafe(level))
			}
			if narrowLosses == 0 {
				t.Error("a width of 1 lost no game, so these games do not test narrowing")
			}
		})
	}
}

func checkWholeSearch(t *testing.T, game endgame, want int) {
	t.Helper()
	result := must(solveFrom(t.Context(), game.game, game.deck, game.level, defaultBudget))
	if result.Left != want || !result.Exact {
		t.Errorf("%s: left %d, exact %v, want exactly %d", game.name, result.Left, result.Exact, want)
	}
	checkLine(t, game.name, game.game, result)
}

// checkPass reports whether a plan misses the oracle's result, and fails if it then claims a proof.
func checkPass(t *testing.T, game endgame, plan plan, want int) (missed bool) {
	t.Helper()
	got, proven := passResult(t, game, plan, unlimited)
	if got < want || got > want && proven {
		t.Errorf("%s: %+v left %d, proven %v, but the best is %d", game.name, plan, got, proven, want)
	}
	if bounded, _ := passResult(t, game, plan, got+1); bounded != got {
		t.Errorf("%s: %+v left %d, but %d when told to beat %d", game.name, plan, got, bounded, got+1)
	}
	return got > want
}

func passResult(t *testing.T, game endgame, plan plan, toBeat int) (left int, proven bool) {
	t.Helper()
	search := game.search(defaultBudget)
	end := must(search.pass(t.Context(), plan, toBeat))
	return end.left, search.leftNothingOut()
}

// Moving a lone card changes what is dealt on it, so piles are not interchangeable.
func TestLoneCardsMayNeedToMove(t *testing.T) {
	game := endgameOf(numbered(3), engine.Hardest, 48)
	want := fewestLeft(game.game)
	if pinned := fewestLeftWithLoneCardsPinned(game.game, map[engine.Position]bool{}); pinned <= want {
		t.Fatalf("%s leaves %d with lone cards pinned and %d without, so it shows nothing", game.name, pinned, want)
	}
	checkWholeSearch(t, game, want)
}

func fewestLeftWithLoneCardsPinned(game engine.Game, seen map[engine.Position]bool) int {
	position := game.Position()
	best := position.Left()
	if seen[position] {
		return best
	}
	seen[position] = true
	for _, move := range position.AppendLegal(nil) {
		if kindOf(move) == shift && len(position.Piles()[move.String()[1]-'1']) == 1 {
			continue
		}
		next := game
		mustApply(&next, move)
		best = min(best, fewestLeftWithLoneCardsPinned(next, seen))
	}
	return best
}
