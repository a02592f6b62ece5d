package solver

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/acesup/acesup/engine"
)

// proveAlone solves a game with no pass before the proof, so that the line too is the proof's own.
func proveAlone(t *testing.T, game endgame) Result {
	t.Helper()
	search := game.search(defaultBudget)
	search.plan = eagerOnly
	result := must(search.settle(t.Context(), game.game.Position(), game.deck, Result{Left: unlimited}))
	result.Moves = dropIdleShifts(game.game, result.Moves)
	checkLine(t, game.name, game.game, result)
	return result
}

func TestTheProofAgreesWithThePassThatLeavesNothingOut(t *testing.T) {
	for deal := 2001; deal <= 2120; deal++ {
		game := endgameOf(numbered(deal), engine.Hardest, []int{48, 40, 24, 4}[deal%4])
		want, _ := passResult(t, game, eagerOnly, unlimited)
		if got := proveAlone(t, game); got.Left != want || !got.Exact {
			t.Errorf("%s: left %d, exact %v, want exactly %d", game.name, got.Left, got.Exact, want)
		}
	}
}

// Nothing but an ace beats a king, so the last row is dealt and the four kings are left at least.
func TestAProofDealsALastRowOfAces(t *testing.T) {
	game := endgameOf(acesLast(1), engine.Hardest, 32)
	if got, want := proveAlone(t, game).Left, fewestLeft(game.game); got != want || got < suitCount {
		t.Errorf("left %d, want %d", got, want)
	}
}

// Taking every discard at once, the columns must hold the engine's cards, and name its layouts one to one.
func TestColumnsAgreeWithTheEngine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for deal := 1; deal <= 10; deal++ {
		seed := numbered(deal)
		names, layouts := map[string]fork{}, map[fork]string{}
		for range 30 {
			game := engine.NewGame(seed, engine.Hardest)
			for game.Position().Status() == engine.Playing {
				var r, after columnRules
				table := r.discardAll(r.start(game.Position(), seed.Deck()))
				position := takeDiscards(&game)
				if want := after.start(position, seed.Deck()); table != want {
					t.Fatalf("%v is %x, want %x", position.Piles(), table, want)
				}
				if table.hasSpace() {
					name := r.forkOf(table, lastRow-position.Stock()/pileCount)
					layout := fmt.Sprint(position.Piles(), position.Stock())
					if names[layout] != 0 && names[layout] != name || layouts[name] != "" && layouts[name] != layout {
						t.Fatalf("%s is named %x: before, %x and %s", layout, name, names[layout], layouts[name])
					}
					names[layout], layouts[name] = name, layout
				}
				if legal := position.AppendLegal(nil); len(legal) > 0 {
					mustApply(&game, legal[random.IntN(len(legal))])
				}
			}
		}
	}
}

func takeDiscards(game *engine.Game) engine.Position {
	for {
		legal := game.Position().AppendLegal(nil)
		at := slices.IndexFunc(legal, func(move engine.Move) bool { return kindOf(move) == discard })
		if at < 0 {
			return game.Position()
		}
		mustApply(game, legal[at])
	}
}
