package analysis

import (
	"context"

	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/room"
)

// JudgeRow returns the chance to clear as a row was dealt, and as it was left.
func (p *Pool) JudgeRow(ctx context.Context, row room.PlayedRow) (chances [2]float64, err error) {
	err = p.do(ctx, normal, func() { chances = [2]float64{coach.Chance(row.AsDealt), coach.ChanceOnDealing(row.AsLeft)} })
	return chances, err
}
