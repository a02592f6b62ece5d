package analysis

import (
	"cmp"
	"context"
	"crypto/sha256"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/metrics"
	"github.com/acesup/acesup/server/internal/room"
)

// gradesKept lets a game's finish screen, its review and its rating share one grade, even after a large race.
const gradesKept = 1024

// Grade judges one player's moves for someone who is waiting.
func (p *Pool) Grade(ctx context.Context, game room.Terms, moves []room.TimedMove) (grade coach.Grade, err error) {
	busy := p.do(ctx, normal, func() { grade, err = p.grade(game, moves) })
	return grade, cmp.Or(busy, err)
}

// GradeInBackground is Grade for when no one is waiting.
func (p *Pool) GradeInBackground(ctx context.Context, game room.Terms, moves []room.TimedMove) (grade coach.Grade, err error) {
	busy := p.doInBackground(ctx, func() { grade, err = p.grade(game, moves) })
	return grade, cmp.Or(busy, err)
}

// grade is for a caller that holds a processor.
func (p *Pool) grade(game room.Terms, timed []room.TimedMove) (coach.Grade, error) {
	moves, key := make([]engine.Move, len(timed)), sha256.New()
	key.Write([]byte(game.Level.String() + " " + game.Seed.String() + "\n"))
	for i := range timed {
		moves[i] = timed[i].Move
		key.Write([]byte(moves[i].String()))
	}
	return p.grades.Get(string(key.Sum(nil)), func() (grade coach.Grade, err error) {
		metrics.CountCPU(metrics.RatingCPU, func() { grade, err = coach.GradeGame(game.Seed, game.Level, moves) })
		return grade, err
	})
}
