package coach

import (
	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

// Strength is how well a game is played.
type Strength uint8

// The strengths, best first. Any other value plays as a Novice.
const (
	Expert Strength = iota // plans every row
	Club                   // plans some rows, and plays the others by habit
	Novice                 // takes each removal that it notices, and never plans
)

// Style says how Play chooses. The zero value is full strength.
type Style struct {
	Strength Strength
	// Salt, unless zero, varies the choice among moves that are nearly as good as the best.
	Salt uint64
}

// Play returns a whole game, to a win or until stuck, and the cards left at its end.
// In any one style, the same cards seen give the same moves.
func Play(seed engine.Seed, level engine.Level, style Style) (moves []engine.Move, left int) {
	game := engine.NewGame(seed, level)
	player := newPlayer(level, style)
	for game.Position().Status() == engine.Playing {
		for _, step := range player.playRow(game.Position()) {
			move := step.Move()
			if err := game.Apply(move); err != nil {
				panic("the coach and the engine disagree on the rules: " + err.Error())
			}
			moves = append(moves, move)
		}
	}
	return moves, game.Position().Left()
}

// A player sees positions only, never the game that holds the stock.
type player struct {
	style   Style
	planner *plan.Planner
	habit   plan.Habit
}

// The percentage of useful shifts that each strength notices when it plays by habit.
const (
	clubAttention   = 75
	noviceAttention = 60
)

// clubCare returns the percentage of rows that a club player plans. Below easy a habit is
// close to the best play, so it takes more of it to fall clearly behind the expert.
func clubCare(level engine.Level) uint64 {
	if level < engine.Easy {
		return 25
	}
	return 55
}

func newPlayer(level engine.Level, style Style) *player {
	p := &player{style: style, planner: plan.NewPlanner(level), habit: plan.Habit{Attention: noviceAttention}}
	p.planner.Salt = style.Salt
	if style.Strength == Club {
		p.habit.Attention = clubAttention
	}
	return p
}

// playRow returns the steps up to and including the next deal, or to the end of the game.
func (p *player) playRow(position engine.Position) []table.Step {
	board := table.From(position)
	whim := table.Scramble(board.Key() + p.style.Salt)
	if p.style.Salt == 0 {
		return p.choose(&board, whim)
	}
	// Which of two spaces to fill is a free choice that changes the whole game, and it goes by pile order.
	turn := uint8(table.Scramble(whim) % table.Piles)
	turned := board.Turned(turn)
	steps := p.choose(&turned, whim)
	for i := range steps {
		steps[i] = steps[i].TurnedBack(turn)
	}
	return steps
}

func (p *player) choose(board *table.Board, whim uint64) []table.Step {
	if p.style.Strength == Expert || p.style.Strength == Club && whim%100 < clubCare(board.Level) {
		return p.planner.Best(board).Steps
	}
	return p.habit.Play(board, whim)
}
