package analysis

import (
	"context"

	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/room"
)

// JudgeRow returns the chance to clear as a row was dealt, and as it was left.
func (p *Pool) JudgeRow(ctx context.Context, row room.PlayedRow) (chances [2]float64, err error) {
	err = p.assess(ctx, func(with *coach.Assessor) {
		chances = [2]float64{with.Chance(row.AsDealt), with.ChanceOnDealing(row.AsLeft)}
	})
	return chances, err
}
