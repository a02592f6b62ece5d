package rooms

import (
	"container/list"
	"context"
	"errors"
	"slices"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/players"
	race "github.com/acesup/acesup/server/internal/room"
)

// Viewer is one socket in a room, seated or watching. Call its methods from one goroutine.
type Viewer struct {
	room   *room
	outlet Outlet
	// player is an ID, and empty for an anonymous spectator.
	player string
	name   string
	seated bool
	// inAudience is true of spectators other than overlays.
	inAudience bool

	// The room's lock guards these.
	point race.Viewpoint
	// shown holds the boards that were last sent. It is nil in the gallery, which keeps one for all.
	shown map[string]race.Sight
	// turn is the viewer's place in the gallery, or nil.
	turn     *list.Element
	lastPost int
}

// Spectator is someone who watches.
type Spectator struct {
	// Player, if known, keeps a racer from peeking.
	Player players.Player
	// Overlay gets counts only, and is no part of the audience.
	Overlay bool
	// MaySeeDaily is asked, if the room is a daily's, whether the spectator may see its cards.
	MaySeeDaily func(context.Context, race.Day, engine.Level) (bool, error)
}

// Watch adds a spectator. Call Leave when done.
func (h *Hub) Watch(ctx context.Context, codes Codes, who Spectator, outlet Outlet) (*Viewer, error) {
	v := &Viewer{player: who.Player.ID, outlet: outlet, inAudience: !who.Overlay}
	return h.enter(ctx, codes, v, func(ctx context.Context) (err error) {
		var day race.Day
		var level engine.Level
		v.room.inspect(func(state *race.Room) { day, level = state.Day, state.Next.Level })
		maySee := !who.Overlay
		if maySee && day != 0 {
			maySee, err = who.MaySeeDaily(ctx, day, level)
		}
		if v.point.CountsOnly = !maySee; err != nil {
			return err
		}
		return v.attach()
	})
}

// Sit takes or resumes a player's seat. Call Leave when done.
func (h *Hub) Sit(ctx context.Context, codes Codes, player players.Player, outlet Outlet) (*Viewer, error) {
	if codes.Invite == "" {
		return nil, ErrWatchOnly
	}
	v := &Viewer{player: player.ID, name: player.Name, outlet: outlet, seated: true}
	return h.enter(ctx, codes, v, func(ctx context.Context) error {
		// Otherwise the chores could see the seat without its socket, and sign the player out.
		v.room.tending.Lock()
		defer v.room.tending.Unlock()
		if err := v.room.commit(ctx, v.joining()); err != nil && !errors.Is(err, race.ErrNoChange) {
			return err
		}
		return v.attach()
	})
}

func (h *Hub) enter(ctx context.Context, codes Codes, v *Viewer, admit func(context.Context) error) (_ *Viewer, err error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if v.room, err = h.acquire(ctx, codes.Watch); err != nil {
		return nil, err
	}
	if err := admit(ctx); err != nil {
		h.release(v.room)
		return nil, err
	}
	return v, nil
}

func (v *Viewer) attach() error {
	r := v.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state == nil {
		return ErrNoRoom
	}
	v.point.Player = v.player
	r.viewers[v] = struct{}{}
	if v.belongsRingside() {
		v.goRingside()
	} else {
		r.gallery.admit(v, r.state)
	}
	if v.seated {
		r.seated[v.player] = append(r.seated[v.player], v)
	}
	if v.inAudience {
		r.spectators++
		r.nudge()
	}
	v.tellAll()
	r.tellOfRollback(v)
	return nil
}

func (v *Viewer) joining() race.Event {
	return race.Event{Kind: race.Joined, Player: v.player, Name: v.name, Node: v.room.hub.node}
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
	r, id := v.room, v.player
	if _, attached := r.viewers[v]; attached && v.inAudience {
		r.spectators--
	}
	delete(r.viewers, v)
	delete(r.ringside, v)
	r.gallery.remove(v)
	if r.seated[id] = slices.DeleteFunc(r.seated[id], func(other *Viewer) bool { return other == v }); len(r.seated[id]) == 0 {
		delete(r.seated, id)
	}
}

// Act stores an event as this viewer's doing. One that changes nothing returns race.ErrNoChange.
func (v *Viewer) Act(ctx context.Context, event race.Event) error {
	if !v.seated {
		return fault.New(fault.Forbidden, "spectators cannot do that: open the invite link to take a seat")
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	event.Player = v.player
	return v.room.commit(ctx, event)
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

// Answer sends one of the protocol's types, after everything that has happened so far.
func (v *Viewer) Answer(value any) {
	message := NewMessage("", value)
	v.room.mu.Lock()
	defer v.room.mu.Unlock()
	v.send(message)
}

// RepeatBoard sends the viewer's own board again, if they have one.
func (v *Viewer) RepeatBoard() {
	v.room.inspect(func(*race.Room) {
		if _, has := v.shown[v.player]; has {
			delete(v.shown, v.player)
			v.tell(news{})
		}
	})
}

// Follow chooses whose boards the viewer gets in a large race.
func (v *Viewer) Follow(racers []string) error {
	if len(racers) > race.MaxFollowed {
		return fault.New(fault.BadRequest, "you can follow at most %d players at once", race.MaxFollowed)
	}
	v.room.inspect(func(state *race.Room) {
		v.room.gallery.catchUp(v)
		before := state.Sights(v.point)
		v.point.Followed = racers
		for _, sight := range state.Sights(v.point) {
			if !slices.Contains(before, sight) {
				v.show(sight, v.outlet.Queue)
			}
		}
	})
	go v.outlet.Flush()
	return nil
}
