package analysis

import (
	"cmp"
	"context"
	"fmt"

	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/metrics"
	"github.com/acesup/acesup/server/internal/room"
)

// gradesKept lets a game's finish screen, its review and its rating share one grade, even after a large race.
const gradesKept = 1024

// Grade judges one player's game for someone who is waiting.
func (p *Pool) Grade(ctx context.Context, game room.Terms, play room.Play) (grade coach.Grade, err error) {
	busy := p.do(ctx, normal, func() { grade, err = p.grade(game, play) })
	return grade, cmp.Or(busy, err)
}

// GradeInBackground is Grade for when no one is waiting.
func (p *Pool) GradeInBackground(ctx context.Context, game room.Terms, play room.Play) (grade coach.Grade, err error) {
	busy := p.doInBackground(ctx, func() { grade, err = p.grade(game, play) })
	return grade, cmp.Or(busy, err)
}

// grade is for a caller that holds a processor.
func (p *Pool) grade(game room.Terms, play room.Play) (coach.Grade, error) {
	timed, isWholeGame := play.OwnWork()
	moves, judge := movesOf(timed), coach.GradeGame
	if !isWholeGame {
		judge = coach.GradeFinishedRows
	}
	return p.grades.Get(fmt.Sprint(keyOf(game, moves), isWholeGame), func() (grade coach.Grade, err error) {
		metrics.CountCPU(metrics.RatingCPU, func() { grade, err = judge(game.Seed, game.Level, moves) })
		return grade, err
	})
}
