package coach

import (
	"strings"

	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

// Contrast sets two ways to play out a row side by side. Its lists are words with spaces between,
// which keeps a Choice comparable.
type Contrast struct {
	// Difference names what sets the lines apart.
	Difference Difference `json:"difference"`
	// Drawback is true of the line that was played and false of the better one. It begins with a verb.
	Drawback string `json:"drawback"`
	// BetterLine and PlayedLine are moves from one position, as far as the next deal or the end of the game.
	BetterLine string `json:"better_line"`
	PlayedLine string `json:"played_line"`
	// Marked holds the cards that the reason and the drawback are about.
	Marked string `json:"marked"`
}

// Difference is a kind of reason for preferring one line to another.
type Difference string

// What the better line does.
const (
	Wins       Difference = "wins"        // it clears the table
	Clears     Difference = "clears"      // it removes cards that the other leaves
	LastDeal   Difference = "last_deal"   // it wins on more orders of the last four cards
	KeepsPair  Difference = "keeps_pair"  // it passes up a pair that can still beat other cards
	KeepsCard  Difference = "keeps_card"  // it passes up another removal
	FreesSpace Difference = "frees_space" // it ends with more spaces
	FillsSpace Difference = "fills_space" // it uses a space that the other deals on
	Unburies   Difference = "unburies"    // it keeps a card from lying under an ace, or on the only cards that beat it
	Arranges   Difference = "arranges"    // it leaves the same cards in a better order
)

// A line is a way to play out a row.
type line struct {
	steps []table.Step
	// end is the board that the line deals on, or ends the game with.
	end table.Board
}

func lineFrom(start *table.Board, steps ...table.Step) line {
	l := line{steps, *start}
	for _, step := range steps {
		if step.Kind != table.Deal {
			l.end.Apply(step)
		}
	}
	return l
}

func (l *line) String() string {
	words := make([]string, len(l.steps))
	for i, step := range l.steps {
		words[i] = step.Move().String()
	}
	return strings.Join(words, " ")
}

// contrast returns a reason that is true of the better line and false of the other. They must end on different boards.
func contrast(planner *plan.Planner, better, played line) (reason string, c Contrast) {
	ends := rivalEnds{planner, &better.end, &played.end}
	found := ends.firstFact()
	var marked []string
	for _, card := range found.cards.AppendCards(nil) {
		marked = append(marked, notation(card))
	}
	return found.reason, Contrast{found.kind, found.drawback, better.String(), played.String(), strings.Join(marked, " ")}
}
