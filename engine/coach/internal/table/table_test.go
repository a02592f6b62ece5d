package table

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/acesup/acesup/engine"
)

// forRandomPlay calls visit at every position of some seeded random games.
func forRandomPlay(t *testing.T, visit func(game engine.Game, board Board)) {
	random := rand.New(rand.NewPCG(1, 2))
	for number := range 60 {
		game := engine.NewGame(must(engine.ParseSeed(fmt.Sprint("table ", number))), engine.Level(number%4))
		for game.Position().Status() == engine.Playing {
			visit(game, From(game.Position()))
			legal := game.Position().AppendLegal(nil)
			if err := game.Apply(legal[random.IntN(len(legal))]); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestTheBoardKeepsTheEnginesRules(t *testing.T) {
	forRandomPlay(t, func(game engine.Game, board Board) {
		p := game.Position()
		legal, steps := p.AppendLegal(nil), board.AppendSteps(nil)
		for _, step := range steps {
			next, stepped := game, board
			stepped.Apply(step)
			err := next.Apply(step.Move())
			if err != nil || stepped != From(next.Position()) || stepped.layout != board.layoutAfter(step) {
				t.Fatalf("%v on %v: %v", step.Move(), p.Piles(), err)
			}
		}
		if board.MayDeal() && board.RowsToCome() > 0 {
			steps = append(steps, Step{Kind: Deal})
		}
		stray := slices.ContainsFunc(steps, func(s Step) bool { return !slices.Contains(legal, s.Move()) })
		if stray || len(steps) != len(legal) || board.Left() != p.Left() {
			t.Fatalf("%v: steps %v, legal %v", p.Piles(), steps, legal)
		}
	})
}

func TestAKeyIgnoresPileOrderAndNothingElse(t *testing.T) {
	boards := map[uint64]Board{}
	forRandomPlay(t, func(_ engine.Game, board Board) {
		board.Level = engine.Hardest
		for places := range uint8(Piles) {
			turned := board.Turned(places)
			rebuilt := Board{Unseen: turned.Unseen}
			for i := range turned.Piles {
				for _, card := range turned.Piles[i].Cards() {
					rebuilt.push(uint8(i), card)
				}
			}
			if other, ok := boards[rebuilt.Key()]; ok && other != rebuilt.Sorted() || rebuilt.Key() != board.Key() {
				t.Fatalf("%v and %v", rebuilt, other)
			}
			boards[rebuilt.Key()] = rebuilt.Sorted()
		}
	})
}
