package rooms

import (
	"context"
	"errors"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/protocol"
	race "github.com/acesup/acesup/server/internal/room"
)

// Hint marks a practice game as assisted, and only then sends the coach's move.
func (v *Viewer) Hint(ctx context.Context, number int) error {
	if err := v.Act(ctx, race.Event{Kind: race.Hinted, Race: number}); err != nil && !errors.Is(err, race.ErrNoChange) {
		return err
	}
	var position engine.Position
	hint := protocol.Hint{Type: "hint", Race: number}
	v.room.inspect(func(state *race.Room) {
		if racer := state.Race.Racer(v.player); racer != nil && racer.Hinted {
			position, hint.N = racer.Position(), len(racer.Moves)
		}
	})
	if advice, ok := coach.Hint(position); ok {
		hint.Move, hint.Reason = advice.Move, advice.Reason
		v.Answer(hint)
	}
	return nil
}
