package lobby

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

const (
	// roomsSearched bounds the logs that are read for a player who has been in many rooms.
	roomsSearched = 8
	// inviteLife is how long a host who has left their lobby is taken to be waiting for guests.
	inviteLife = time.Hour
)

// Reason is why a room is worth going back to. The most pressing is the least.
type Reason int

// The reasons.
const (
	// ClockRunning is an unfinished game that is timed.
	ClockRunning Reason = iota
	// Company is a room that has other people in it.
	Company
	// AwaitingGuests is the player's own lobby, which is empty so far.
	AwaitingGuests
	// Paused is an unfinished game that can wait.
	Paused
)

// OpenRoom is a room in which a player has a seat, and a reason to go back to it.
type OpenRoom struct {
	live.Codes
	State  *room.Room
	Reason Reason
}

// OpenRooms returns the rooms that a player may want to go back to, the most pressing first.
func (l *Lobby) OpenRooms(ctx context.Context, player string) (open []OpenRoom, err error) {
	candidates, err := l.likelyRooms(ctx, player)
	if err != nil {
		return nil, err
	}
	for _, codes := range candidates {
		state, err := l.peek(ctx, codes)
		if err != nil {
			return nil, err
		}
		if reason, found := reasonToReturn(state, player, l.store.Now()); found {
			open = append(open, OpenRoom{live.Codes{Invite: state.Invite, Watch: codes.Watch}, state, reason})
		}
	}
	slices.SortStableFunc(open, func(a, b OpenRoom) int { return cmp.Compare(a.Reason, b.Reason) })
	return open, nil
}

// likelyRooms returns a player's latest rooms, and their dailies and practice room, which may be older.
func (l *Lobby) likelyRooms(ctx context.Context, player string) ([]live.Codes, error) {
	likely, latestErr := l.hub.LatestRooms(ctx, player, roomsSearched)
	own, err := store.LoadMany[live.Codes](ctx, l.store, append(l.openAttemptKeys(player), practiceKey(player)))
	for _, codes := range own {
		if codes != nil && !slices.Contains(likely, live.Codes{Watch: codes.Watch}) {
			likely = append(likely, live.Codes{Watch: codes.Watch})
		}
	}
	return likely, cmp.Or(latestErr, err)
}

func reasonToReturn(state *room.Room, player string, now time.Time) (reason Reason, found bool) {
	if state == nil || state.Seat(player) == nil || state.CheckBan(player) != nil {
		return 0, false
	}
	rules := state.Mode.Rules()
	isPlaying := state.Running() && state.Race.Racer(player).IsPlaying() && now.Before(state.Race.EndsAt())
	hasCompany := slices.ContainsFunc(state.Seats, func(seat *room.Seat) bool { return seat.ID != player && seat.Connected() })
	switch {
	case rules.Casual:
		return Paused, isPlaying && state.HasGameAtStake()
	case isPlaying:
		return ClockRunning, true
	case hasCompany:
		// Strangers do not wait for someone who has left a race.
		return Company, !rules.Matchmade || state.Phase == room.Lobby || state.Phase == room.Countdown
	}
	isInviting := rules.IsShared() && !rules.StartsItself && state.Phase == room.Lobby && state.Owner == player
	return AwaitingGuests, isInviting && now.Sub(state.Now) < inviteLife
}
