package solver

import (
	"slices"

	"github.com/acesup/acesup/engine"
)

// choicesTo returns the steps that reach an ending of the latest pass, without its eager discards.
func (s *search) choicesTo(end ending) []step {
	var choices []step
	for place := uint32(end.place); place != 0; place = s.store.trail[place].parent {
		choices = append(choices, s.store.trail[place].via)
	}
	slices.Reverse(choices)
	return choices
}

// lineOf returns the moves that make the choices, eager discards included.
func (s *search) lineOf(choices []step) []engine.Move {
	table, stock := s.start, s.stock
	line := s.appendEagerDiscards(nil, &table)
	for _, choice := range choices {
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
		// Dropping one run can leave an earlier one idle.
		before := len(line)
		game := start
		for i := 0; i < len(line); i++ {
			line = slices.Delete(line, i, i+idleShifts(game, line[i:]))
			if i < len(line) {
				mustApply(&game, line[i])
			}
		}
		if len(line) == before {
			return line
		}
	}
}

// idleShifts returns the length of the longest idle run of shifts that the line begins with.
func idleShifts(game engine.Game, line []engine.Move) int {
	run := 0
	for run < len(line) && kindOf(line[run]) == shift {
		run++
	}
	for run > 0 && !endsGame(game, line[run:]) {
		run--
	}
	return run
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
