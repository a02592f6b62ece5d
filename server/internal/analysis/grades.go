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

// GradeInBackground is Grade for when no one is waiting. It shares no result, since someone who held a
// processor while they waited for this one would keep it from ever going on.
func (p *Pool) GradeInBackground(ctx context.Context, game room.Terms, play room.Play) (grade coach.Grade, err error) {
	busy := p.doInBackground(ctx, func(giveWay func()) { grade, err = gradeOwnWork(game, play, giveWay) })
	return grade, cmp.Or(busy, err)
}

// grade is for a caller that holds a processor.
func (p *Pool) grade(game room.Terms, play room.Play) (coach.Grade, error) {
	return p.grades.Get(keyOfPlay(game, play), func() (coach.Grade, error) { return gradeOwnWork(game, play, nil) })
}

func gradeOwnWork(game room.Terms, play room.Play, pause func()) (grade coach.Grade, err error) {
	moves, isWholeGame := play.OwnWork()
	grading := coach.Grading{FinishedRowsOnly: !isWholeGame, Pause: pause}
	metrics.CountCPU(metrics.RatingCPU, func() { grade, err = grading.Grade(game.Seed, game.Level, movesOf(moves)) })
	return grade, err
}

func keyOfPlay(game room.Terms, play room.Play) string {
	return fmt.Sprint(keyOf(game, movesOf(play.Moves)), play.Unaided, play.Interrupted)
}
