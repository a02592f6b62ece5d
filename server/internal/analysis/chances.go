package analysis

import (
	"context"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/room"
)

// An assessor that finishes while a move is being stored rests for this many times as long as it worked.
// Hundreds of live boards want their chances at once when races end together, and would hold up the last
// moves. A page asks for one chance after another, and its reader is waiting.
const restAfterLiveBoard, noRest = 9, 0

// Chance is that of the coach winning from a live board on a random shuffle of the unseen cards.
func (p *Pool) Chance(position engine.Position) float64 {
	return p.chance(position, restAfterLiveBoard)
}

func (p *Pool) chance(position engine.Position, factor time.Duration) (chance float64) {
	// This context never ends, so the work is always done.
	_ = p.assess(context.Background(), factor, func(with *coach.Assessor) { chance = with.Chance(position) })
	return chance
}

// JudgeRow returns the chance to clear as a row was dealt, and as it was left.
func (p *Pool) JudgeRow(ctx context.Context, row room.PlayedRow) (chances [2]float64, err error) {
	err = p.assess(ctx, restAfterLiveBoard, func(with *coach.Assessor) {
		chances = [2]float64{with.Chance(row.AsDealt), with.ChanceOnDealing(row.AsLeft)}
	})
	return chances, err
}

// assess returns as soon as the work is done. Only the assessor rests, so its processor is free for other work.
func (p *Pool) assess(ctx context.Context, factor time.Duration, work func(*coach.Assessor)) error {
	var assessor *coach.Assessor
	select {
	case assessor = <-p.assessors:
	case <-ctx.Done():
		return errBusy
	}
	var rest time.Duration
	err := p.do(ctx, normal, func() {
		began := time.Now()
		work(assessor)
		if p.movesUnderWay.Load() > 0 {
			rest = factor * time.Since(began)
		}
	})
	time.AfterFunc(rest, func() { p.assessors <- assessor })
	return err
}
