package results

import (
	"cmp"
	"slices"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
)

// Result is a count and the net time taken to reach it.
type Result struct {
	Left int
	Time time.Duration
	// Automated marks a daily that was played at an inhuman pace.
	Automated bool
}

// A result's score has the count above 40 bits of microseconds, which hold twelve days.
// A bit above the count puts automated results after all others.
const (
	timeBits     = 40
	automatedBit = 1 << (timeBits + 6)
)

func (r Result) score() int64 {
	score := int64(r.Left)<<timeBits | r.Time.Microseconds()
	if r.Automated {
		score |= automatedBit
	}
	return score
}

func resultOf(score int64) Result {
	return Result{
		Left:      int(score &^ automatedBit >> timeBits),
		Time:      time.Duration(score&(1<<timeBits-1)) * time.Microsecond,
		Automated: score&automatedBit != 0,
	}
}

// Game is a finished race. It holds no names, so renaming or deleting a player touches only their own record.
type Game struct {
	room.Terms
	Players []Player
	// commitment is set once the replay has expired, and the seed and moves are gone.
	commitment string
}

// Player is one racer's part in a game.
type Player struct {
	room.Play
	Result
	// Helped is narrower than Assisted: it leaves out a deal that was merely known.
	Assisted, Helped bool
	// Credit is what was taken off Time. The credits of single moves would not fit the budget of bytes, and are not kept.
	Credit time.Duration
}

// netTime returns a moment of the game on the player's net clock. It spreads the credit evenly
// up to the move that reached their count, and so is exact for that move.
func (p Player) netTime(at time.Duration) time.Duration {
	reachedAt := p.Time.Truncate(time.Millisecond) + p.Credit
	if at >= reachedAt {
		return at - p.Credit
	}
	return at - time.Duration(float64(p.Credit)*float64(at)/float64(reachedAt))
}

func gameOf(race *room.Race) *Game {
	game := &Game{Terms: race.Terms}
	for _, racer := range race.Racers {
		if racer.Kind == room.MemberKind {
			continue
		}
		game.Players = append(game.Players, Player{
			Play: racer.Play, Result: Result{Left: racer.Left(), Time: racer.Time()}, Credit: racer.Credit(),
			Assisted: race.IsAssisted(racer), Helped: racer.HadHelp(),
		})
	}
	if len(game.Players) == 1 {
		game.Players[0].Place = 1
	}
	return game
}

func (g *Game) isExpired() bool { return g.commitment != "" }

// Player returns a player's part, or nil if they had none.
func (g *Game) Player(id string) *Player {
	if index := slices.IndexFunc(g.Players, func(player Player) bool { return player.ID == id }); index >= 0 {
		return &g.Players[index]
	}
	return nil
}

// FewestLeft is the best count that anyone reached.
func (g *Game) FewestLeft() int {
	return slices.MinFunc(g.Players, func(a, b Player) int { return a.Left - b.Left }).Left
}

// courseOf returns a player's latest table on each row that they saw.
func (g *Game) courseOf(player Player) Course {
	history := engine.NewHistory(g.Seed, g.Level, engine.UndoFreely)
	course := Course{history.Position()}
	for _, timed := range player.Moves {
		// Decoding has played these moves already, so they are legal.
		_ = history.Apply(timed.Move)
		row := (room.StartingCount - history.Position().Stock()) / room.RowSize
		if row == len(course) {
			course = append(course, engine.Position{})
		}
		course[row] = history.Position()
	}
	return course
}

// countsByRow returns a player's latest count on each row that they saw.
func (g *Game) countsByRow(player Player) (counts []int) {
	for _, position := range g.courseOf(player) {
		counts = append(counts, position.Left())
	}
	return counts
}

// report is the game as the API gives it, but for the players' names.
func (g *Game) report(now time.Time) protocol.Game {
	report := protocol.Game{
		ID:         g.ID,
		Mode:       g.Mode.Rules().Name,
		Date:       g.Day,
		InGroup:    g.Group != "",
		Level:      g.Level,
		Commitment: cmp.Or(g.commitment, g.Commitment()),
		KnownDeal:  g.KnownDeal,
		Winnable:   g.Winnable,
		Relaxed:    g.Relaxed,
		StartsAt:   g.StartsAt.UnixMilli(),
		TimeLimit:  int(g.TimeLimit.Seconds()),
		Cup:        g.Cup,
		Rows:       [][]engine.Card{},
	}
	rows := 0
	for _, player := range g.Players {
		if rows < room.Rows {
			rows = max(rows, len(g.countsByRow(player)))
		}
		report.Players = append(report.Players, player.report())
	}
	if !g.isExpired() {
		deck := g.Seed.Deck()
		report.Rows = slices.Collect(slices.Chunk(deck[:room.RowSize*rows], room.RowSize))
	}
	if !g.IsSealed(now) {
		report.Seed = g.Seed.String()
	}
	return report
}

func (p Player) report() protocol.Result {
	report := protocol.Result{
		Standing: protocol.Standing{
			ID: p.ID, Left: p.Left, Status: p.Status, Time: p.Time.Milliseconds(), Credit: p.Credit.Milliseconds(),
			Assisted: p.Assisted, Helped: p.Helped,
		},
		Automated: p.Automated,
		Removed:   p.Removed,
		Kind:      string(p.Kind),
		Place:     p.Place,
		StoppedAt: p.StoppedAt.Milliseconds(),
		Moves:     make([]protocol.TimedMove, len(p.Moves)),
	}
	for i, timed := range p.Moves {
		report.Moves[i] = protocol.TimedMove{Move: timed.Move, At: timed.At.Milliseconds()}
	}
	return report
}
