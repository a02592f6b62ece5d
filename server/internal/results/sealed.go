package results

import (
	"context"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/room"
)

// This file alone decides who sees the cards of another player's daily.

// IsSealed reports whether a game is a daily that someone could still be playing.
func (a *Archive) IsSealed(game *Game) bool { return game.IsSealed(a.store.Now()) }

// MaySeeDaily reports whether a viewer can no longer play a daily for a score or streak and, if it
// is a group's, is in that group. An anonymous viewer's ID is empty.
func (a *Archive) MaySeeDaily(ctx context.Context, viewer string, daily room.Challenge) (bool, error) {
	err := a.checkSeeingDaily(ctx, viewer, daily)
	if fault.Is(err, fault.Sealed) {
		return false, nil
	}
	return err == nil, err
}

func (a *Archive) checkSeeingDaily(ctx context.Context, viewer string, daily room.Challenge) error {
	if daily.Group != "" {
		if err := a.CheckMember(ctx, daily.Group, viewer); fault.Known(err) != nil {
			return fault.New(fault.Sealed, "this is a group’s daily, and only its members can see it")
		} else if err != nil {
			return err
		}
	}
	if !a.store.Now().Before(daily.Opens()) {
		return nil
	}
	if viewer != "" {
		a.AwaitReaders(ctx)
		if played, err := a.HasPlayed(ctx, viewer, daily); err != nil || played {
			return err
		}
	}
	return fault.New(fault.Sealed, "this is the %s daily of %s: its replays open once you have played it, or when it closes", daily.Level, daily.Day)
}
