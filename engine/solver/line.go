package solver

import (
	"slices"

	"github.com/acesup/acesup/engine"
)

// lineTo returns the moves that reach an ending of the latest pass, eager discards included.
func (s *search) lineTo(end ending) []engine.Move {
	var choices []step
	for place := uint32(end.place); place != 0; place = s.store.trail[place].parent {
		choices = append(choices, s.store.trail[place].via)
	}
	table, stock := s.start, s.stock
	line := s.appendEagerDiscards(nil, &table)
	for _, choice := range slices.Backward(choices) {
		if choice.kind == deal {
			s.dealRow(&table, row(stock))
			stock = stock[pileCount:]
		} else {
			s.apply(&table, choice)
		}
		line = s.appendEagerDiscards(append(line, choice.move()), &table)
	}
	return line
}

// appendEagerDiscards plays and records the discards that visit makes.
func (s *search) appendEagerDiscards(line []engine.Move, table *layout) []engine.Move {
	for s.plan.eager {
		tops := table.tops()
		from := slices.IndexFunc(table[:], func(p pile) bool { return s.mayDiscard(p, tops) })
		if from < 0 {
			break
		}
		next := step{kind: discard, from: uint8(from)}
		s.apply(table, next)
		line = append(line, next.move())
	}
	return line
}

// dropIdleShifts removes each run of shifts that the line can do without. A run that
// returns to an earlier position is one of those, so no position repeats afterwards.
func dropIdleShifts(start engine.Game, line []engine.Move) []engine.Move {
	for {
		first, end := findIdleShifts(start, line)
		if first == end {
			return line
		}
		line = slices.Delete(line, first, end)
	}
}

// findIdleShifts returns the bounds of the first idle run, which are equal if there is none.
func findIdleShifts(game engine.Game, line []engine.Move) (first, end int) {
	for first, move := range line {
		for last := first; last < len(line) && kindOf(line[last]) == shift; last++ {
			if endsGame(game, line[last+1:]) {
				return first, last + 1
			}
		}
		mustApply(&game, move)
	}
	return 0, 0
}

func endsGame(game engine.Game, line []engine.Move) bool {
	for _, move := range line {
		if game.Apply(move) != nil {
			return false
		}
	}
	return game.Position().Status() != engine.Playing
}

// mustApply plays a move that the solver holds to be legal. A refusal is a bug in this package.
func mustApply(game *engine.Game, move engine.Move) {
	if err := game.Apply(move); err != nil {
		panic("solver: " + err.Error())
	}
}
