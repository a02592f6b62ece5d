// Package lobby is the one place that makes rooms: for friends, quick matches, bots, ghosts,
// dailies, groups and practice. It also finds the rooms that are a player's own, and takes a
// rename or a deletion to them.
package lobby

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/singleflight"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/replica"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// Lobby is safe for concurrent use.
type Lobby struct {
	store   store.Store
	hub     *live.Hub
	deals   *analysis.Deals
	archive *results.Archive
	groups  *groups.Registry
	// dealing lets all who ask for an undealt daily share one search.
	dealing singleflight.Group
	// dealtThrough is the latest day that DealAhead has found complete.
	dealtThrough room.Day
	// doorways holds a *doorway for each level.
	doorways sync.Map
}

// New returns the lobby of a hub.
func New(s store.Store, hub *live.Hub, deals *analysis.Deals, archive *results.Archive) *Lobby {
	return &Lobby{store: s, hub: hub, deals: deals, archive: archive, groups: groups.New(s)}
}

func (l *Lobby) newRoom(mode room.Mode, owner players.Player, level engine.Level) *room.Room {
	state := room.New(mode, owner.ID, owner.Name, l.store.Now())
	state.Seats[0].Avatar, state.Next.Level = owner.Avatar, level
	return state
}

// Request is a host's choices for a room of friends, as the API takes them.
type Request struct {
	room.Change
	Public bool `json:"public"`
	// Fair is the same as Public unless it is given.
	Fair *bool `json:"fair"`
	// Presenter has the host run the room without playing.
	Presenter bool `json:"presenter"`
}

// ForFriends makes a room that its host runs.
func (l *Lobby) ForFriends(ctx context.Context, host players.Player, request Request) (codes live.Codes, err error) {
	mode := room.Friends
	if request.Presenter {
		mode = room.Presented
	}
	state := l.newRoom(mode, host, room.DefaultLevel)
	state.Public, state.Fair = request.Public, *cmp.Or(request.Fair, &request.Public)
	if state.Next, err = state.Next.With(request.Change); err != nil {
		return codes, err
	}
	return l.hub.Create(ctx, state)
}

// AgainstBot makes a private room whose race starts as soon as the player connects.
func (l *Lobby) AgainstBot(ctx context.Context, player players.Player, level engine.Level, bot room.BotStrength) (live.Codes, error) {
	state := l.newRoom(room.AgainstBot, player, level)
	state.AddBot(bot.BotID(1))
	return l.hub.Create(ctx, state)
}

func ghostRaceKey(player, ghost string) string { return "ghostrace/" + player + "/" + ghost }

// GhostRace returns the room in which a player has yet to finish racing a ghost, or zero Codes.
func (l *Lobby) GhostRace(ctx context.Context, player string, ghost results.Ghost) (live.Codes, error) {
	codes, state, err := l.ownRoom(ctx, ghostRaceKey(player, ghost.Link))
	if state == nil || !state.Running() {
		return live.Codes{}, err
	}
	return codes, nil
}

// AgainstGhost makes a room in which a player races a recorded game on its deal, unless they are in the middle of one.
func (l *Lobby) AgainstGhost(ctx context.Context, player players.Player, ghost results.Ghost) (live.Codes, error) {
	if codes, err := l.GhostRace(ctx, player.ID, ghost); err != nil || codes.Invite != "" {
		return codes, err
	}
	state := l.newRoom(room.Ghost, player, ghost.Game.Level)
	state.Next.Seed, state.FoundBy = ghost.Game.Seed, ghostRaceKey(player.ID, ghost.Link)
	state.AddGhost(ghost.Play, ghost.Name, ghost.Avatar)
	codes, err := l.hub.Create(ctx, state)
	if err != nil {
		return codes, err
	}
	return codes, store.Save(ctx, l.store, state.FoundBy, codes)
}

// ownRoom returns the room that a record leads to, which is nil if there is none.
func (l *Lobby) ownRoom(ctx context.Context, key string) (live.Codes, *room.Room, error) {
	codes, err := store.Load[live.Codes](ctx, l.store, key)
	if err != nil {
		return codes, nil, store.UnlessDamaged(store.UnlessMissing(err))
	}
	state, err := l.peek(ctx, codes)
	return codes, state, err
}

// peek returns nil for a room that has expired or is damaged, so that a new one can take its place.
func (l *Lobby) peek(ctx context.Context, codes live.Codes) (*room.Room, error) {
	state, err := l.hub.Peek(ctx, codes)
	if errors.Is(err, replica.ErrNoRoom) {
		return nil, nil
	}
	return state, store.UnlessDamaged(err)
}
