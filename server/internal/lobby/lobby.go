// Package lobby is the one place that makes rooms: for friends, quick matches, bots, ghosts,
// dailies and practice. It also finds the rooms that are a player's own.
package lobby

import (
	"cmp"
	"context"
	"errors"

	"golang.org/x/sync/singleflight"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/replica"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// Lobby is safe for concurrent use.
type Lobby struct {
	store store.Store
	hub   *live.Hub
	deals *analysis.Deals
	// dealing lets all who ask for an undealt daily share one search.
	dealing singleflight.Group
	// dealtThrough is the latest day that DealAhead has found complete.
	dealtThrough room.Day
}

// New returns the lobby of a hub.
func New(s store.Store, hub *live.Hub, deals *analysis.Deals) *Lobby {
	return &Lobby{store: s, hub: hub, deals: deals}
}

func (l *Lobby) newRoom(mode room.Mode, owner players.Player, level engine.Level) *room.Room {
	state := room.New(mode, owner.ID, owner.Name, l.store.Now())
	state.Next.Level = level
	return state
}

// Request is a host's choices for a room of friends, as the API takes them.
type Request struct {
	room.Change
	Public bool `json:"public"`
	// Fair is the same as Public unless it is given.
	Fair *bool `json:"fair"`
}

// ForFriends makes a room that its host runs.
func (l *Lobby) ForFriends(ctx context.Context, host players.Player, request Request) (codes live.Codes, err error) {
	state := l.newRoom(room.Friends, host, room.DefaultLevel)
	state.Public, state.Fair = request.Public, *cmp.Or(request.Fair, &request.Public)
	if state.Next, err = state.Next.With(request.Change); err != nil {
		return codes, err
	}
	return l.hub.Create(ctx, state)
}

// AgainstBot makes a private room whose race starts as soon as the player connects.
func (l *Lobby) AgainstBot(ctx context.Context, player players.Player, level engine.Level) (live.Codes, error) {
	state := l.newRoom(room.AgainstBot, player, level)
	state.AddBot("bot-club-1")
	return l.hub.Create(ctx, state)
}

// AgainstGhost makes a room in which a player races a recorded game on its deal.
func (l *Lobby) AgainstGhost(ctx context.Context, player players.Player, ghost results.Ghost) (live.Codes, error) {
	state := l.newRoom(room.Ghost, player, ghost.Game.Level)
	state.Next.Seed = ghost.Game.Seed
	state.AddGhost(ghost.Player.Play, ghost.Name)
	return l.hub.Create(ctx, state)
}

// Forget deletes a player's own rooms and the records that lead to them.
func (l *Lobby) Forget(ctx context.Context, player string, history results.History) error {
	keys := append(l.openAttemptKeys(player), practiceKey(player))
	for _, daily := range history.Dailies() {
		keys = append(keys, attemptKey(Challenge{daily.Day, daily.Level}, player))
	}
	found, err := store.LoadMany[live.Codes](ctx, l.store, keys)
	for i, codes := range found {
		if codes != nil && err == nil {
			err = l.hub.Delete(ctx, *codes, keys[i])
		}
	}
	return err
}

// peek returns nil for a room that has expired or is damaged, so that a new one can take its place.
func (l *Lobby) peek(ctx context.Context, codes live.Codes) (*room.Room, error) {
	state, err := l.hub.Peek(ctx, codes)
	if errors.Is(err, replica.ErrNoRoom) {
		return nil, nil
	}
	return state, store.UnlessDamaged(err)
}
