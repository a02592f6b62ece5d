package rooms

import (
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/protocol"
	race "github.com/acesup/acesup/server/internal/room"
)

// This file tells one viewer at a time. Whoever calls anything in it holds the room's lock.

// belongsRingside is true of players, who are told at once and each from their own viewpoint.
// Everyone else is in the gallery.
func (v *Viewer) belongsRingside() bool {
	return v.seated || v.player != "" && v.room.state.Race.Racer(v.player) != nil
}

func (v *Viewer) goRingside() {
	v.room.ringside[v], v.shown = struct{}{}, map[string]race.Sight{}
}

// tell sends the news, and each board that the viewer may see and has not been shown.
func (v *Viewer) tell(changes news) {
	if v.queueNews(changes) {
		go v.outlet.Flush()
	}
}

// queueNews is tell without the flush. It reports whether there is anything to flush.
func (v *Viewer) queueNews(changes news) (queued bool) {
	if changes.room != nil && v.seated && v.room.state.IsBanned(v.player) {
		v.expel(fault.Known(race.ErrRemoved))
		return false
	}
	if changes.beginsRace {
		// The last race's win chances must not hold up this one's cards.
		v.outlet.DiscardSlow()
	}
	queue := func(message *Message) {
		v.outlet.Queue(message)
		queued = true
	}
	changes.inOrder(func() { queue(v.roomMessage(changes)) }, func() { v.showBoards(queue) }, queue)
	return queued
}

// tellAll sends the room and every board that the viewer may see.
func (v *Viewer) tellAll() {
	v.room.gallery.catchUp(v)
	clear(v.shown)
	v.tell(news{room: new(protocol.RoomOf(v.room.state, v.room.hub.Now()))})
}

func (v *Viewer) roomMessage(changes news) *Message {
	if v.seated {
		return changes.roomFor(v.player, v.point.CountsOnly, v.room.state.May(v.player, v.room.hub.Now())...)
	}
	return changes.roomFor("", v.point.CountsOnly)
}

func (v *Viewer) showBoards(queue func(*Message)) {
	for _, sight := range v.room.state.Sights(v.point) {
		if v.shown[sight.Player] != sight {
			v.show(sight, queue)
		}
	}
}

func (v *Viewer) show(sight race.Sight, queue func(*Message)) {
	if v.shown != nil {
		v.shown[sight.Player] = sight
	}
	if sight.Player == v.player {
		// A player's own boards acknowledge moves, so they have no topic and are never merged.
		queue(NewMessage("", protocol.BoardOf(sight)))
	} else {
		queue(v.room.publicBoard(sight))
	}
}

// send sends a message after everything that has happened so far.
func (v *Viewer) send(message *Message) {
	v.room.gallery.catchUp(v)
	v.outlet.Queue(message)
	go v.outlet.Flush()
}

func (v *Viewer) expel(reason *fault.Error) {
	v.room.gallery.catchUp(v)
	v.detach()
	v.outlet.Expel(reason)
}
