package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

const gamesPerLevel = 150

// forRandomPlay calls visit at every position of many seeded random games.
func forRandomPlay(t *testing.T, visit func(t *testing.T, game Game)) {
	for level := range Easiest + 1 {
		t.Run(level.String(), func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, uint64(level)))
			for number := range gamesPerLevel {
				game := NewGame(must(ParseSeed(fmt.Sprint("property ", number))), level)
				for range 300 {
					visit(t, game)
					legal := game.Position().AppendLegal(nil)
					if len(legal) == 0 {
						break
					}
					if err := game.Apply(pickMove(random, legal)); err != nil {
						t.Fatal(err)
					}
				}
			}
		})
	}
}

// pickMove leans toward removals, which sort last, so that games reach deep endings.
func pickMove(random *rand.Rand, legal []Move) Move {
	if last := legal[len(legal)-1]; last.kind == discard && random.IntN(4) > 0 {
		return last
	}
	return legal[random.IntN(len(legal))]
}

func cardsInPlay(game Game) []Card {
	piles := game.position.Piles()
	return slices.Concat(append(piles[:], game.deck[deckSize-game.position.stock:])...)
}

func TestCardsAreConservedAndAcesStay(t *testing.T) {
	removedBy := map[moveKind]int{discard: 1, pair: 2}
	forRandomPlay(t, func(t *testing.T, game Game) {
		before := cardsInPlay(game)
		if len(before) != game.Position().Left()+4 {
			t.Fatalf("left is %d with %v in play", game.Position().Left(), before)
		}
		for _, move := range game.Position().AppendLegal(nil) {
			next := game
			if err := next.Apply(move); err != nil {
				t.Fatal(err)
			}
			after := cardsInPlay(next)
			gone := slices.DeleteFunc(slices.Clone(before), func(c Card) bool { return slices.Contains(after, c) })
			conserved := len(gone) == removedBy[move.kind] && len(after)+len(gone) == len(before)
			if !conserved || slices.ContainsFunc(gone, Card.isAce) {
				t.Fatalf("%v turned %v into %v", move, before, after)
			}
		}
	})
}

func TestUnseenIsExactlyTheStock(t *testing.T) {
	forRandomPlay(t, func(t *testing.T, game Game) {
		stock := game.deck[deckSize-game.position.stock:]
		for card := range Card(70) {
			if got := game.Position().Unseen(card); got != slices.Contains(stock, card) {
				t.Fatalf("unseen is %v for %v with the stock %v", got, card, stock)
			}
		}
	})
}

func TestLegalListEqualsWhatIsAccepted(t *testing.T) {
	candidates := append([]Move{{}, {kind: undo}}, tableMoves...)
	forRandomPlay(t, func(t *testing.T, game Game) {
		var accepted []Move
		for _, move := range candidates {
			next := game
			if next.Apply(move) == nil {
				accepted = append(accepted, move)
			} else if next != game {
				t.Fatalf("refusing %v changed the game", move)
			}
		}
		if legal := game.Position().AppendLegal(nil); !slices.Equal(legal, accepted) {
			t.Fatalf("listed %v, accepted %v", legal, accepted)
		}
		if playing := game.Position().Status() == Playing; playing != (len(accepted) > 0) {
			t.Fatalf("status %s with moves %v", game.Position().Status(), accepted)
		}
	})
}

// plainSearch is the oracle for removalInReach: every layout, with no symmetry used.
func plainSearch(p Position, seen map[Position]bool) bool {
	if seen[p] {
		return false
	}
	seen[p] = true
	for _, move := range p.AppendLegal(nil) {
		if move.kind != shift {
			return true
		}
		next := p
		next.piles[move.to].push(next.piles[move.from].pop())
		if plainSearch(next, seen) {
			return true
		}
	}
	return false
}

func TestStuckMeansNoRemovalCanBeReached(t *testing.T) {
	stuckWithShiftsLeft := 0
	forRandomPlay(t, func(t *testing.T, game Game) {
		open := game.Position()
		open.stuck = false
		want := open.stock == 0 && open.left > 0 && !plainSearch(open, map[Position]bool{})
		if got := game.Position().Status() == Stuck; got != want {
			t.Fatalf("stuck is %v at %v", got, open.Piles())
		}
		if want && len(open.AppendLegal(nil)) > 0 {
			stuckWithShiftsLeft++
		}
	})
	if stuckWithShiftsLeft < 20 {
		t.Errorf("only %d endings needed the search", stuckWithShiftsLeft)
	}
}

func TestUndoRestoresThePosition(t *testing.T) {
	forRandomPlay(t, func(t *testing.T, game Game) {
		for _, move := range game.Position().AppendLegal(nil) {
			history := &History{game: game, rule: UndoFreely}
			if err := history.Apply(move); err != nil {
				t.Fatal(err)
			}
			if history.Position().Status() == Won {
				continue
			}
			if err := history.Apply(Move{kind: undo}); err != nil || history.game != game {
				t.Fatalf("%v then u did not restore %v: %v", move, game.Position().Piles(), err)
			}
		}
	})
}
