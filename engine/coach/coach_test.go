package coach

import (
	"slices"
	"strings"
	"testing"

	"github.com/acesup/acesup/engine"
)

// followHints plays the game out. No game that makes progress is anywhere near the limit.
func followHints(t *testing.T, game engine.Game) (moves []engine.Move, left int) {
	t.Helper()
	for advice, ok := Hint(game.Position()); ok; advice, ok = Hint(game.Position()) {
		if err := game.Apply(advice.Move); err != nil {
			t.Fatal(err)
		}
		if moves = append(moves, advice.Move); len(moves) > 300 || advice.Reason == "" {
			t.Fatalf("hints gave %v, the last because %q", moves, advice.Reason)
		}
	}
	if game.Position().Status() == engine.Playing {
		t.Fatalf("no hint for %v", game.Position().Piles())
	}
	return moves, game.Position().Left()
}

func gameAfter(t *testing.T, seed engine.Seed, level engine.Level, moves []engine.Move) engine.Game {
	t.Helper()
	game := engine.NewGame(seed, level)
	for _, move := range moves {
		if err := game.Apply(move); err != nil {
			t.Fatal(err)
		}
	}
	return game
}

func TestHintsAreTheFullStrengthGame(t *testing.T) {
	forLevels(t, func(t *testing.T, level engine.Level) {
		for number := range 3 {
			played, _ := Play(testSeed(number), level, Style{})
			if hinted, _ := followHints(t, engine.NewGame(testSeed(number), level)); !slices.Equal(hinted, played) {
				t.Errorf("hints gave %v, Play gave %v", hinted, played)
			}
		}
	})
}

func TestHintsFinishAnyonesGame(t *testing.T) {
	forLevels(t, func(t *testing.T, level engine.Level) {
		for number := range 5 {
			seed := testSeed(number)
			followHints(t, gameAfter(t, seed, level, wander(seed, level, 20+10*number, careless)))
		}
	})
}

// fewestLeft is the oracle for the last row: every line, by the engine's own rules.
func fewestLeft(game engine.Game, seen map[engine.Position]bool) int {
	fewest := game.Position().Left()
	seen[game.Position()] = true
	for _, move := range game.Position().AppendLegal(nil) {
		if next := game; fewest > 0 && next.Apply(move) == nil && !seen[next.Position()] {
			fewest = min(fewest, fewestLeft(next, seen))
		}
	}
	return fewest
}

func TestTheLastRowIsExact(t *testing.T) {
	outcomes := map[float64]int{}
	forLevels(t, func(t *testing.T, level engine.Level) {
		for number := range 25 {
			moves, _ := Play(testSeed(number), level, Style{Strength: Novice})
			game := gameAfter(t, testSeed(number), level, firstRows(moves, 12))
			want := fewestLeft(game, map[engine.Position]bool{})
			chance := Chance(game.Position())
			if _, left := followHints(t, game); left != want || chance != float64(1-min(want, 1)) {
				t.Errorf("%v: chance %v and %d left, but the best is %d", game.Position().Piles(), chance, left, want)
			}
			outcomes[chance]++
		}
	})
	if outcomes[0] < 10 || outcomes[1] < 10 {
		t.Errorf("too few of one outcome: %v", outcomes)
	}
}

func TestChanceOfAFinishedGame(t *testing.T) {
	for level, want := range map[engine.Level]engine.Status{engine.Hardest: engine.Stuck, engine.Easiest: engine.Won} {
		moves, _ := Play(testSeed(1), level, Style{})
		end := positions(t, testSeed(1), level, moves)[len(moves)]
		if chance := Chance(end); end.Status() != want || chance != float64(1-min(end.Left(), 1)) {
			t.Errorf("%s: %s with chance %v", level, end.Status(), chance)
		}
	}
}

func TestALastRowOfAcesIsNotDealt(t *testing.T) {
	var cards []string
	for _, rank := range "KQJT98765432A" {
		for _, suit := range "CDHS" {
			cards = append(cards, string(rank)+string(suit))
		}
	}
	seed := deckStarting(strings.Join(cards, " "))
	game := gameAfter(t, seed, engine.Easiest, parseMoves(strings.Repeat("d x1 x2 x3 x4 ", 11)))
	if moves, left := followHints(t, game); Chance(game.Position()) != 1 || left != 0 || len(moves) != 2 {
		t.Errorf("chance %v, then %v left %d", Chance(game.Position()), moves, left)
	}
}

func TestReasons(t *testing.T) {
	tests := []struct {
		level                      engine.Level
		deck, before, move, reason string
	}{
		{engine.Hardest, "KH 4H 9C 2S", "", "x2", "The king of hearts beats it"},
		{engine.Hardest, "KH 4D 9C 2S", "", "d", "Nothing else can be played"},
		{engine.Hardest, "KH 4H 9C KS AC QD 5H 3S", "x2 d", "d", "Nothing else can be played"},
		{engine.Hardest, "9C 4H KH KS AC 2D 3D 5S", "x2 d x2", "m12", "Uncovers the 9 of clubs"},
		{engine.Hard, "KH 4D 9C 2S 3H 5C 6S 7D", "d", "x1", "The king of hearts beneath it beats it"},
		{engine.Easiest, "2H KD 2C QS", "", "p13", "Clears the pair of 2s"},
	}
	for _, test := range tests {
		game := gameAfter(t, deckStarting(test.deck), test.level, parseMoves(test.before))
		if got, _ := Hint(game.Position()); got.Move.String() != test.move || got.Reason != test.reason {
			t.Errorf("%v: got %v, want %s: %s", game.Position().Piles(), got, test.move, test.reason)
		}
	}
}

func TestAPairPassedUpIsNamed(t *testing.T) {
	isPair := func(move engine.Move) bool { return move.String()[0] == 'p' }
	for number := range 50 {
		moves, _ := Play(testSeed(number), engine.Easiest, Style{})
		for i, p := range positions(t, testSeed(number), engine.Easiest, moves)[:len(moves)] {
			if moves[i] == dealMove && slices.ContainsFunc(p.AppendLegal(nil), isPair) {
				if advice, _ := Hint(p); !strings.HasPrefix(advice.Reason, "Keep the pair of ") {
					t.Errorf("%v: %v", p.Piles(), advice)
				}
				return
			}
		}
	}
	t.Error("the coach never kept a pair")
}
