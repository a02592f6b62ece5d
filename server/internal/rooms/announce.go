package rooms

import (
	"strconv"

	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/race"
)

// news is what one event changed. Whatever viewers share is encoded once.
type news struct {
	// room is nil if the phase, seats and settings are as they were.
	room          *protocol.Room
	anonymousRoom []byte
	progress      []byte
	progressTopic string
	audience      []byte
	boards        map[race.Sight][]byte
}

func (n *news) board(sight race.Sight) []byte {
	if n.boards == nil {
		n.boards = map[race.Sight][]byte{}
	}
	if n.boards[sight] == nil {
		n.boards[sight] = protocol.Encode(sight.Board())
	}
	return n.boards[sight]
}

func (n *news) roomFor(v *Viewer) []byte {
	if v.seated || v.point.CountsOnly {
		view := *n.room
		if view.CountsOnly = v.point.CountsOnly; v.seated {
			view.You = v.player.ID
		}
		return protocol.Encode(view)
	}
	if n.anonymousRoom == nil {
		n.anonymousRoom = protocol.Encode(n.room)
	}
	return n.anonymousRoom
}

// announce tells every viewer what the latest event changed. The caller holds mu.
func (r *room) announce() {
	var changes news
	if revision := r.state.Revision(); revision != r.toldRevision {
		r.toldRevision = revision
		changes.room = new(r.state.View(r.hub.Now()))
		r.nudge()
	}
	if standings := r.changedStandings(); len(standings) > 0 {
		changes.progress = protocol.Encode(protocol.Progress{Type: "progress", Race: r.state.Race.Number, Players: standings})
		if len(standings) == 1 {
			changes.progressTopic = r.topic("progress", standings[0].ID)
		}
	}
	if audience := r.state.Audience(); audience != r.toldAudience {
		r.toldAudience = audience
		changes.audience = protocol.Encode(protocol.Audience{Type: "audience", Audience: audience})
	}
	for viewer := range r.viewers {
		viewer.tell(&changes)
	}
}

// passOn sends every viewer a reaction. The caller holds mu.
func (r *room) passOn(reaction protocol.Reaction) {
	message := protocol.Encode(reaction)
	for viewer := range r.viewers {
		viewer.outlet.Send("reaction"+reaction.Player, message)
	}
}

// announceAfresh tells every viewer everything. The caller holds mu.
func (r *room) announceAfresh() {
	r.toldRevision, r.toldAudience = r.state.Revision(), r.state.Audience()
	r.changedStandings()
	r.nudge()
	for viewer := range r.viewers {
		viewer.tellAll()
	}
}

// changedStandings leaves out racers who were only just dealt in: the room message introduces them.
func (r *room) changedStandings() (changed []protocol.Standing) {
	if r.toldRace != r.state.Race.Number {
		r.toldRace = r.state.Race.Number
		clear(r.toldStandings)
	}
	for _, racer := range r.state.Race.Racers {
		standing := r.state.Standing(racer)
		if told, known := r.toldStandings[racer.ID]; known && told != standing {
			changed = append(changed, standing)
		}
		r.toldStandings[racer.ID] = standing
	}
	return changed
}

func (r *room) topic(kind, player string) string {
	return kind + strconv.Itoa(r.state.Race.Number) + player
}

// tell sends the news. A race's boards come after the room message that begins it, and before
// the one that ends it. The caller holds the room's lock.
func (v *Viewer) tell(changes *news) {
	state := v.room.state
	if changes.room != nil && v.seated && state.IsBanned(v.player.ID) {
		v.expel(race.ErrRemoved)
		return
	}
	roomComesLast := changes.progress != nil && state.Phase == race.Finished
	if changes.room != nil && !roomComesLast {
		v.outlet.Send("", changes.roomFor(v))
	}
	for _, sight := range state.Sights(v.point) {
		if v.shown[sight.Player()] == sight {
			continue
		}
		v.shown[sight.Player()] = sight
		// A player's own boards acknowledge moves, so they are never merged.
		topic := ""
		if sight.Player() != v.player.ID {
			topic = v.room.topic("board", sight.Player())
		}
		v.outlet.Send(topic, changes.board(sight))
	}
	if changes.progress != nil {
		v.outlet.Send(changes.progressTopic, changes.progress)
	}
	if changes.audience != nil {
		v.outlet.Send("audience", changes.audience)
	}
	if changes.room != nil && roomComesLast {
		v.outlet.Send("", changes.roomFor(v))
	}
}

// tellAll sends the room and every board that the viewer may see. The caller holds the room's lock.
func (v *Viewer) tellAll() {
	clear(v.shown)
	v.tell(&news{room: new(v.room.state.View(v.room.hub.Now()))})
}
