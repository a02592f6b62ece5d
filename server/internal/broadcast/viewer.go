package broadcast

import (
	"container/list"
	"slices"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
)

// Identity is who a socket belongs to.
type Identity struct {
	// Player is an ID, and empty for an anonymous spectator.
	Player, Name, Avatar string
	Seated               bool
	// InAudience is true of spectators other than overlays.
	InAudience bool
}

// Viewer is one socket in a room, seated or watching. The broadcaster's lock guards it.
type Viewer struct {
	Identity
	from   *Broadcaster
	outlet Outlet
	point  room.Viewpoint
	// shown holds the boards that were last sent. It is nil for spectators, whose queue keeps one for all.
	shown map[string]room.Sight
	// turn is the viewer's place in the spectators' queue, or nil.
	turn     *list.Element
	lastPost int

	compact bool
	// ownPart is what only this seated viewer was told in their last message of a large room.
	ownPart *protocol.Room
	// owedRoomIn is the number of an announcement that brings this viewer a whole room, whatever it brings the rest.
	owedRoomIn int
}

// Add sends a new viewer the room and the boards that they may see. It returns nil if the room is not loaded.
func (b *Broadcaster) Add(who Identity, countsOnly bool, outlet Outlet) *Viewer {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.state == nil {
		return nil
	}
	v := &Viewer{Identity: who, from: b, outlet: outlet, compact: outlet.IsCompact(), point: room.Viewpoint{Player: who.Player, CountsOnly: countsOnly}}
	if v.isPlayer() {
		v.joinPlayers()
	} else {
		b.spectators.add(v, b.state)
	}
	if v.InAudience {
		b.audience++
	}
	changes := v.greeting()
	if b.state.WasJustRolledBack(b.now()) {
		changes.rest = []*Message{rollbackNotice}
	}
	v.tell(changes)
	return v
}

// Remove stops the viewer's messages.
func (v *Viewer) Remove() { v.whileAdded(v.remove) }

// RepeatAll sends the room and every board that the viewer may see again.
func (v *Viewer) RepeatAll() {
	v.whileAdded(func() {
		clear(v.shown)
		v.tell(v.greeting())
	})
}

// RepeatBoard sends the viewer's own board again, if they have one.
func (v *Viewer) RepeatBoard() {
	v.whileAdded(func() {
		if _, has := v.shown[v.Player]; has {
			delete(v.shown, v.Player)
			v.tell(news{})
		}
	})
}

// Answer sends one of the protocol's types, after everything that has been announced so far.
func (v *Viewer) Answer(value any) {
	message := NewMessage("", value)
	v.whileAdded(func() { v.outlet.Queue(message) })
	go v.outlet.Flush()
}

// Follow chooses whose boards the viewer gets in a large race.
func (v *Viewer) Follow(racers []string) error {
	if len(racers) > room.MaxFollowed {
		return fault.New(fault.BadRequest, "you can follow at most %d players at once", room.MaxFollowed)
	}
	v.whileAdded(func() {
		before := v.from.state.Sights(v.point)
		v.point.Followed = racers
		for _, sight := range v.from.state.Sights(v.point) {
			if !slices.Contains(before, sight) {
				v.show(sight)
			}
		}
	})
	go v.outlet.Flush()
	return nil
}

// whileAdded calls act with the lock held and all earlier news queued, unless the viewer has been removed.
// The methods below it need that lock.
func (v *Viewer) whileAdded(act func()) {
	v.from.mu.Lock()
	defer v.from.mu.Unlock()
	if _, isPlayer := v.from.players[v]; isPlayer || v.turn != nil {
		v.from.spectators.catchUp(v)
		act()
	}
}

func (v *Viewer) isPlayer() bool { return v.Seated || v.from.state.Race.Racer(v.Player) != nil }

func (v *Viewer) joinPlayers() {
	v.from.players[v], v.shown = struct{}{}, map[string]room.Sight{}
}

func (v *Viewer) remove() {
	if v.InAudience {
		v.from.audience--
	}
	delete(v.from.players, v)
	v.from.spectators.remove(v)
}

func (v *Viewer) expel(reason error) {
	v.from.spectators.catchUp(v)
	v.remove()
	v.outlet.Expel(fault.Public(reason))
}

// tell sends the news, and each board that the viewer may see and has not been shown.
func (v *Viewer) tell(changes news) {
	if v.queueNews(changes) {
		go v.outlet.Flush()
	}
}

// queueNews is tell without the flush. It reports whether there is anything to flush.
func (v *Viewer) queueNews(changes news) bool {
	state := v.from.state
	if changes.room != nil && v.Seated && state.CheckBan(v.Player) != nil {
		v.expel(state.CheckBan(v.Player))
		return false
	}
	if changes.beginsRace {
		// The last race's win chances must not hold up this one's cards.
		v.outlet.DiscardSlow()
	}
	hasRoom, counts := changes.hasRoomFor(v), changes.countsFor(v)
	if hasRoom {
		v.queueRoom(changes)
	}
	queued := hasRoom || counts != nil || len(changes.rest) > 0
	for _, sight := range state.AppendSights(make([]room.Sight, 0, 1+room.MaxFollowed), v.point) {
		if v.shown[sight.Player] != sight {
			v.show(sight)
			queued = true
		}
	}
	if counts != nil {
		v.outlet.Queue(counts)
	}
	for _, message := range changes.rest {
		v.outlet.Queue(message)
	}
	return queued
}

func (v *Viewer) queueRoom(changes news) {
	view, now, topic := changes.room.Room, v.from.now(), ""
	if v.Seated {
		view = view.For(v.Player, v.from.state, now)
	}
	if v.Seated && v.from.isLarge() {
		v.ownPart = v.presentOwnPart()
	}
	// A compact socket can skip no room, since the changes that follow build on it.
	if !v.compact {
		topic = changes.roomTopic(v.point.CountsOnly)
	}
	v.outlet.Queue(changes.room.message(topic, view, v.point.CountsOnly, now))
}

func (v *Viewer) show(sight room.Sight) {
	before := v.shown[sight.Player]
	if v.shown != nil {
		v.shown[sight.Player] = sight
	}
	if sight.Player == v.Player {
		// A player's own boards acknowledge moves, so they have no topic and are never merged.
		message := newEncodedMessage("", new(protocol.BoardOf(sight)).Encode())
		isNewRow := sight.Race != before.Race || sight.Position.Stock() < before.Position.Stock()
		message.bringsRow = v.Seated && sight.Status == room.Playing && isNewRow
		v.outlet.Queue(message)
	} else {
		v.outlet.Queue(v.from.publicBoard(sight))
	}
}
