package lobby

import (
	"cmp"
	"context"
	"slices"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/puzzles"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
)

var (
	errStillPlaying = fault.New(fault.Conflict,
		"this browser’s player is in a daily, a race or a cup that is still on: merge once it is over, so that it counts")
	errAttemptElsewhere = fault.New(fault.Conflict, "you are in the middle of a daily on another device: finish it there, and then merge")
	errAlreadyPlayed    = fault.New(fault.Closed, "you have already had your one attempt at this daily")
)

// MergePlayer gives all that one player has to another, and deletes the first. Its refusals are
// conflicts, and change nothing. Every step is safe to repeat and the old identity goes last, so
// if it fails the browser can still ask again.
func (l *Lobby) MergePlayer(ctx context.Context, from, into string) error {
	if from == into {
		return nil
	}
	for _, step := range []func(ctx context.Context, from, into string) error{
		l.checkNotPlaying,
		l.closeRooms,
		l.archive.Merge,
		l.groups.Merge,
		puzzles.NewRecords(l.store).Merge,
		l.dropSupersededAttempts,
	} {
		if err := step(ctx, from, into); err != nil {
			return err
		}
	}
	return l.DeletePlayer(ctx, from)
}

// checkNotPlaying refuses while a room has yet to store a result that the merge would lose or count twice.
func (l *Lobby) checkNotPlaying(ctx context.Context, from, into string) error {
	busy, err := l.hub.HasRoom(ctx, from, func(state *room.Room) bool {
		// A cup that everyone else has left may never be finished.
		hasCompany := slices.ContainsFunc(state.Seats, func(seat *room.Seat) bool { return seat.ID != from && seat.Kind == "" && seat.Connected() })
		isInCup := state.Cup != nil && !state.Cup.IsOver() && state.Seat(from) != nil && hasCompany
		return isInCup || state.Running() && !state.Mode.Rules().Casual && state.Race.Racer(from) != nil
	})
	if err != nil || busy {
		return cmp.Or(err, error(errStillPlaying))
	}
	busy, err = l.hub.HasRoom(ctx, into, func(state *room.Room) bool { return state.Running() && state.Mode.Rules().Dated && state.Owner == into })
	if err != nil || busy {
		return cmp.Or(err, error(errAttemptElsewhere))
	}
	return nil
}

// closeRooms stores the games that are still only in rooms. The records that lead to the old player's
// rooms are found by their history, so they go before it does.
func (l *Lobby) closeRooms(ctx context.Context, from, into string) error {
	if err := l.hub.RecordGames(ctx, from); err != nil {
		return err
	}
	if err := l.hub.RecordGames(ctx, into); err != nil {
		return err
	}
	return l.forgetRoomRecords(ctx, from)
}

// dropSupersededAttempts deletes the rooms of attempts that lost to an earlier one. Those that were
// never started go too, since the player may now have played their daily.
func (l *Lobby) dropSupersededAttempts(ctx context.Context, _, into string) error {
	history, err := l.archive.WholeHistory(ctx, into)
	if err != nil {
		return err
	}
	return l.hub.DeleteOwnRooms(ctx, into, func(state *room.Room) bool {
		stands := func(played results.Played) bool { return played.Game == state.Race.ID }
		return state.Mode.Rules().Dated && !state.Running() && !state.IsRecording() && !slices.ContainsFunc(history, stands)
	})
}

// checkUnplayed refuses a daily that is in a player's history. A merge brings attempts that have no room.
func (l *Lobby) checkUnplayed(ctx context.Context, player string, c room.Challenge) error {
	played, err := l.archive.HasPlayed(ctx, player, c)
	if played {
		return errAlreadyPlayed
	}
	return err
}
