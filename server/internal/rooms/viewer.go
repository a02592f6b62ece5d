package rooms

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/race"
)

// Outlet is where a viewer's messages go. It is called with a room locked, so it must never wait.
type Outlet interface {
	// Send queues a message. It supersedes any still queued with the same topic, unless that is empty.
	Send(topic string, message []byte)
	// Expel sends the reason after what is queued, and ends the connection.
	Expel(reason *fault.Error)
}

// Viewer is one socket in a room, seated or watching. Call its methods from one goroutine.
type Viewer struct {
	room   *room
	outlet Outlet
	// player is the zero value for an anonymous spectator.
	player players.Player
	seated bool

	// The room's lock guards these.
	followed []string
	shown    map[string]race.Sight
}

// Watch adds a spectator. Their identity, if known, keeps a racer from peeking. Call Leave when done.
func (h *Hub) Watch(ctx context.Context, codes Codes, player players.Player, outlet Outlet) (*Viewer, error) {
	return h.enter(ctx, codes, &Viewer{player: player, outlet: outlet})
}

// Sit takes or resumes a player's seat. Call Leave when done.
func (h *Hub) Sit(ctx context.Context, codes Codes, player players.Player, outlet Outlet) (*Viewer, error) {
	if codes.Invite == "" {
		return nil, ErrWatchOnly
	}
	return h.enter(ctx, codes, &Viewer{player: player, outlet: outlet, seated: true})
}

func (h *Hub) enter(ctx context.Context, codes Codes, v *Viewer) (_ *Viewer, err error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if v.room, err = h.acquire(ctx, codes.Watch); err != nil {
		return nil, err
	}
	if err := v.attach(ctx); err != nil {
		h.release(v.room)
		return nil, err
	}
	return v, nil
}

func (v *Viewer) attach(ctx context.Context) error {
	r := v.room
	if v.seated {
		// Otherwise the chores could see the seat without its socket, and sign the player out.
		r.tending.Lock()
		defer r.tending.Unlock()
		if err := r.commit(ctx, v.joining()); err != nil && !errors.Is(err, race.ErrNoChange) {
			return err
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state == nil {
		return ErrNoRoom
	}
	v.shown = map[string]race.Sight{}
	r.viewers[v] = struct{}{}
	if v.seated {
		r.seated[v.player.ID] = append(r.seated[v.player.ID], v)
	}
	v.tellAll()
	return nil
}

func (v *Viewer) joining() race.Event {
	return race.Event{Kind: race.Joined, Player: v.player.ID, Name: v.player.Name, Node: v.room.hub.node}
}

// Leave ends the viewer's part in the room. Their seat is kept.
func (v *Viewer) Leave() {
	v.room.mu.Lock()
	v.detach()
	v.room.mu.Unlock()
	v.room.hub.release(v.room)
}

// detach stops the viewer's messages. The caller holds the room's lock.
func (v *Viewer) detach() {
	r, id := v.room, v.player.ID
	delete(r.viewers, v)
	if r.seated[id] = slices.DeleteFunc(r.seated[id], func(other *Viewer) bool { return other == v }); len(r.seated[id]) == 0 {
		delete(r.seated, id)
	}
}

func (v *Viewer) expel(reason *fault.Error) {
	v.detach()
	v.outlet.Expel(reason)
}

// Act stores an event as this viewer's doing. One that changes nothing returns race.ErrNoChange.
func (v *Viewer) Act(ctx context.Context, event race.Event) error {
	if !v.seated {
		return fault.New(fault.Forbidden, "spectators cannot do that: open the invite link to take a seat")
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	event.Player = v.player.ID
	return v.room.commit(ctx, event)
}

// Start begins a race on a fresh secret seed, or marks a guest ready. Number 0 means the next race.
func (v *Viewer) Start(ctx context.Context, number int, change race.Change) error {
	if number == 0 {
		v.room.inspect(func(state *race.Room) { number = state.Race.Number + 1 })
	}
	// rand.Text holds at least 128 random bits.
	seed, err := engine.ParseSeed(rand.Text())
	if err != nil {
		return err
	}
	return v.Act(ctx, race.Event{Kind: race.Started, Race: number, Seed: seed, Game: rand.Text()[:16], Change: change})
}

// Sync reads the log to its end and sends the room and boards again.
func (v *Viewer) Sync(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if err := v.room.catchUp(ctx); err != nil {
		return err
	}
	v.room.inspect(func(*race.Room) { v.tellAll() })
	return nil
}

// RepeatBoard sends the viewer's own board again, if they have one.
func (v *Viewer) RepeatBoard() {
	v.room.inspect(func(*race.Room) {
		delete(v.shown, v.player.ID)
		v.tell(&news{})
	})
}

// Follow chooses whose boards the viewer gets in a large race.
func (v *Viewer) Follow(racers []string) error {
	if len(racers) > race.MaxFollowed {
		return fault.New(fault.BadRequest, "you can follow at most %d players at once", race.MaxFollowed)
	}
	v.room.inspect(func(*race.Room) {
		maps.DeleteFunc(v.shown, func(player string, _ race.Sight) bool {
			return slices.Contains(v.followed, player) && !slices.Contains(racers, player)
		})
		v.followed = racers
		v.tell(&news{})
	})
	return nil
}
