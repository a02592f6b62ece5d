package engine

import (
	"slices"
	"strings"
	"testing"
)

func play(t *testing.T, history *History, moves string) *History {
	t.Helper()
	for _, move := range parseMoves(moves) {
		if err := history.Apply(move); err != nil {
			t.Fatal(err)
		}
	}
	return history
}

func wantRefusal(t *testing.T, history *History, notation, reason string) {
	t.Helper()
	before, move := history.Position(), must(ParseMove(notation))
	for _, err := range []error{history.Check(move), history.Apply(move)} {
		if err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %v, want %q", notation, err, reason)
		}
	}
	if history.Position() != before {
		t.Errorf("refusing %s changed the position", notation)
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	// Deal 1 opens JD 2D 9H JC, and deal 11982 opens AH AS 4H AC.
	tests := []struct {
		seed                 string
		level                Level
		before, move, reason string
	}{
		{"1", Hardest, "", "d", "2D must be discarded"},
		{"1", Hardest, "", "x1", "beats JD"},
		{"1", Hardest, "x2", "x2", "pile is empty"},
		{"1", Hardest, "", "m13", "pile 3 is not empty"},
		{"1", Easy, "", "p14", "only at easiest"},
		{"1", Easiest, "", "p12", "differ in rank"},
		{"1", Hardest, "", "u", "no move to take back"},
		{"1", Hardest, "x2 d", "u", "a deal cannot be taken back"},
		{"11982", Hard, "", "m13", "pile 3 is not empty"},
		{"11982", Easy, "", "m12", "onto an ace"},
		{"11982", Easiest, "", "p12", "aces are never removed"},
		{"11982", Easiest, "", "x1", "aces are never removed"},
	}
	for _, test := range tests {
		history := play(t, NewHistory(must(ParseSeed(test.seed)), test.level, UndoToDeal), test.before)
		wantRefusal(t, history, test.move, test.reason)
	}
}

func TestRaceUndoReachesBackToTheLatestDeal(t *testing.T) {
	history := play(t, NewHistory(must(ParseSeed("1")), Hardest, UndoToDeal), "x2 d")
	dealt := history.Position()
	if play(t, history, "x4").Undoable() != 1 {
		t.Errorf("undoable = %d, want 1", history.Undoable())
	}
	if play(t, history, "u").Position() != dealt || history.Undoable() != 0 {
		t.Error("undo did not stop at the deal")
	}
}

func TestADealUndoneGivesTheSameCards(t *testing.T) {
	history := play(t, NewHistory(must(ParseSeed("1")), Hardest, UndoFreely), "x2 d")
	dealt := history.Position()
	if play(t, history, "u u x2 d").Position() != dealt {
		t.Error("the second deal differs from the first")
	}
}

func TestOnlyPracticeReopensAStuckGameAndNothingAWonOne(t *testing.T) {
	positions := referencePositions(t)
	ended := func(status Status, rule UndoRule) *History {
		game := positions[slices.IndexFunc(positions, func(p referencePosition) bool { return p.Status == status })]
		return play(t, NewHistory(game.Seed, game.Level, rule), game.Moves)
	}
	wantRefusal(t, ended(Stuck, UndoToDeal), "u", "already stuck")
	wantRefusal(t, ended(Won, UndoToDeal), "u", "already won")
	wantRefusal(t, ended(Won, UndoFreely), "u", "already won")
	if status := play(t, ended(Stuck, UndoFreely), "u").Position().Status(); status != Playing {
		t.Errorf("status after undo = %s", status)
	}
}

func TestALastRowOfAcesNeedNotBeDealt(t *testing.T) {
	// The kings come first and each later row is one rank lower, so every card falls to its king.
	var cards []string
	for _, rank := range "KQJT98765432A" {
		for _, suit := range suitLetters {
			cards = append(cards, string(rank)+string(suit))
		}
	}
	history := NewHistory(must(ParseSeed(strings.Join(cards, " "))), Easiest, UndoToDeal)
	play(t, history, strings.Repeat("d x1 x2 x3 x4 ", 11)+"p12 p34")
	if p := history.Position(); p.Status() != Won || p.Stock() != 4 {
		t.Errorf("status %s with stock %d", p.Status(), p.Stock())
	}
}
