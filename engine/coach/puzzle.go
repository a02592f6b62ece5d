package coach

import (
	"errors"
	"fmt"
	"slices"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

// Goal is what a puzzle asks for. Each can be settled from the cards seen, by trying every line.
type Goal string

// The goals.
const (
	// ClearTable is to win in this row.
	ClearTable Goal = "win"
	// BestLastDeal is to deal on a board that wins on Target of the 24 orders of the last four cards.
	BestLastDeal Goal = "last_deal"
	// FewestCards is to get the count down to Target without dealing.
	FewestCards Goal = "fewest"
)

// Puzzle is a row in which one plan is clearly best. It holds its seed, so show a player only its Position.
// MissedPuzzles and DealPuzzles make them, and they can be stored as JSON.
type Puzzle struct {
	Level engine.Level `json:"level"`
	Seed  engine.Seed  `json:"seed"`
	// Opening leads to the row as it was dealt.
	Opening []engine.Move `json:"opening"`
	Goal    Goal          `json:"goal"`
	Target  int           `json:"goal_value"`
	// Trap is a line from there whose last move misses the goal.
	Trap []engine.Move `json:"trap"`
}

// Outcome says how an answer stands.
type Outcome string

// An answer is Open while it has neither reached the goal nor lost it.
const (
	Open  Outcome = "open"
	Right Outcome = "right"
	Wrong Outcome = "wrong"
)

// Verdict is the judgement of an answer. Unless that is Open, it contrasts a right line with a wrong one.
type Verdict struct {
	Outcome Outcome `json:"outcome"`
	// Index counts the moves of the answer that come before the two lines.
	Index  int    `json:"index"`
	Reason string `json:"reason"`
	Contrast
}

// MaxAnswer is the most moves that an answer may have.
const MaxAnswer = 200

// Position returns what the player is shown. It fails if the opening is illegal.
func (p Puzzle) Position() (engine.Position, error) {
	game, err := p.game()
	return game.Position(), err
}

func (p Puzzle) game() (engine.Game, error) {
	game := engine.NewGame(p.Seed, p.Level)
	for _, move := range p.Opening {
		if err := game.Apply(move); err != nil {
			return game, err
		}
	}
	return game, nil
}

// Judge follows an answer until it reaches the goal, by whatever line, or makes the move that loses it.
// A right answer is contrasted with the trap, and a wrong one with the shortest way from before its wrong move.
// It fails on an illegal move.
func (p Puzzle) Judge(answer []engine.Move) (Verdict, error) {
	if len(answer) > MaxAnswer {
		return Verdict{}, fmt.Errorf("an answer has at most %d moves", MaxAnswer)
	}
	game, err := p.game()
	if err != nil {
		return Verdict{}, err
	}
	start := table.From(game.Position())
	s := newSearch(plan.NewPlanner(p.Level), p.Goal)
	// Moves may have been made behind the one that settles it, so an illegal one is a fault only if it is reached.
	steps, illegal := legalSteps(game, answer)
	switch outcome, made := s.follow(&start, steps, p.Target); outcome {
	case Right:
		return p.againstTrap(s, Right, lineFrom(&start, withoutLoops(&start, steps[:made])...))
	case Wrong:
		before := lineFrom(&start, steps[:made-1]...).end
		return s.verdict(Wrong, made-1, s.bestLine(&before), s.playOut(&before, steps[made-1:made]))
	}
	return Verdict{Outcome: Open}, illegal
}

// Solution is the verdict for a player who gives up: Wrong, with the shortest right line beside the trap.
func (p Puzzle) Solution() (Verdict, error) {
	position, err := p.Position()
	if err != nil {
		return Verdict{}, err
	}
	start, s := table.From(position), newSearch(plan.NewPlanner(p.Level), p.Goal)
	return p.againstTrap(s, Wrong, s.bestLine(&start))
}

// againstTrap contrasts a right line with the trap.
func (p Puzzle) againstTrap(s *search, outcome Outcome, right line) (Verdict, error) {
	game, _ := p.game()
	start := table.From(game.Position())
	trap, err := legalSteps(game, p.Trap)
	if err != nil {
		return Verdict{}, err
	}
	return s.verdict(outcome, 0, right, s.playOut(&start, trap))
}

func (s *search) verdict(outcome Outcome, index int, right, wrong line) (Verdict, error) {
	if s.value(&right.end) <= s.value(&wrong.end) {
		return Verdict{}, errors.New("the puzzle's target or trap does not fit its position")
	}
	verdict := Verdict{Outcome: outcome, Index: index}
	verdict.Reason, verdict.Contrast = contrast(s.planner, right, wrong)
	return verdict, nil
}

// legalSteps returns the moves as far as a deal, or as far as the first that is illegal, with its error.
func legalSteps(game engine.Game, moves []engine.Move) (steps []table.Step, err error) {
	for _, move := range moves {
		if err := game.Apply(move); err != nil {
			return steps, err
		}
		if steps = append(steps, stepOf(move)); stepOf(move).Kind == table.Deal {
			break
		}
	}
	return steps, nil
}

// withoutLoops drops the shifts that only lead back to a board that the line had before.
func withoutLoops(start *table.Board, steps []table.Step) (direct []table.Step) {
	boards := []table.Board{*start}
	for _, step := range steps {
		board := lineFrom(&boards[len(direct)], step).end
		if earlier := slices.Index(boards, board); earlier >= 0 && step.Kind != table.Deal {
			boards, direct = boards[:earlier+1], direct[:earlier]
		} else {
			boards, direct = append(boards, board), append(direct, step)
		}
	}
	return direct
}
