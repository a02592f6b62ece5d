package rooms

import (
	"strconv"

	"github.com/acesup/acesup/server/internal/protocol"
	race "github.com/acesup/acesup/server/internal/room"
)

// Whoever calls anything in this file holds the room's lock.

// news is what one event changed, apart from boards. Each field is nil if there is nothing to say.
type news struct {
	room     *protocol.Room
	progress *Message
	audience *Message
	// endsRace is true if the room message must come after the boards and counts.
	endsRace   bool
	beginsRace bool
}

// inOrder tells the news. A race's boards come after the room message that begins it, and before
// the one that ends it.
func (n news) inOrder(tellRoom, tellBoards func(), tell func(*Message)) {
	if n.room != nil && !n.endsRace {
		tellRoom()
	}
	tellBoards()
	if n.progress != nil {
		tell(n.progress)
	}
	if n.audience != nil {
		tell(n.audience)
	}
	if n.room != nil && n.endsRace {
		tellRoom()
	}
}

func (n news) roomFor(you string, countsOnly bool, may ...string) *Message {
	view := *n.room
	view.You, view.CountsOnly, view.May = you, countsOnly, append(view.May, may...)
	message := NewMessage("", view)
	if view.Phase == race.Racing {
		message.Urgent()
	}
	return message
}

// announce tells every viewer what the latest event changed.
func (r *room) announce() {
	changes := news{beginsRace: r.toldRace != r.state.Race.Number}
	if revision := r.state.Revision(); revision != r.toldRevision {
		r.toldRevision = revision
		changes.room = new(protocol.RoomOf(r.state, r.hub.Now()))
		r.nudge()
	}
	if standings := r.changedStandings(); len(standings) > 0 {
		topic := ""
		if len(standings) == 1 {
			topic = r.topic("progress", standings[0].ID)
		}
		changes.progress = NewMessage(topic, protocol.Progress{Type: "progress", Race: r.state.Race.Number, Players: standings}).Urgent()
		changes.endsRace = r.state.Phase == race.Finished
	}
	if audience := r.state.Crowds.Total(); audience != r.toldAudience {
		r.toldAudience = audience
		changes.audience = NewMessage("audience", protocol.Audience{Type: "audience", Audience: audience}).Urgent()
	}
	r.spread(changes)
}

// announceAfresh tells every viewer everything.
func (r *room) announceAfresh() {
	r.toldRevision, r.toldAudience, r.siftedRace = r.state.Revision(), r.state.Crowds.Total(), 0
	r.changedStandings()
	r.nudge()
	clear(r.gallery.shown)
	for viewer := range r.ringside {
		clear(viewer.shown)
	}
	r.spread(news{room: new(protocol.RoomOf(r.state, r.hub.Now()))})
}

func (r *room) spread(changes news) {
	r.bringRacersRingside()
	r.tellRingside(changes)
	if r.gallery.isEmpty() {
		return
	}
	changes.inOrder(
		func() { r.gallery.post(changes.roomFor("", false), changes.roomFor("", true)) },
		r.postBoards,
		func(message *Message) { r.gallery.post(message, nil) },
	)
	r.wakeGallery()
}

// tellRingside has one goroutine write to all who are playing. Anyone else may be waiting for a
// win chance, and so gets their own.
func (r *room) tellRingside(changes news) {
	var playing []Outlet
	for viewer := range r.ringside {
		if racer := r.state.Race.Racer(viewer.player); racer == nil || racer.Status != race.Playing {
			viewer.tell(changes)
		} else if viewer.queueNews(changes) {
			playing = append(playing, viewer.outlet)
		}
	}
	if len(playing) > 0 {
		go flush(playing)
	}
}

// passOn sends every viewer a reaction.
func (r *room) passOn(reaction protocol.Reaction) {
	message := NewMessage("reaction"+reaction.Player, reaction).Urgent()
	for viewer := range r.ringside {
		viewer.send(message)
	}
	if !r.gallery.isEmpty() {
		r.gallery.post(message, nil)
		r.wakeGallery()
	}
}

// bringRacersRingside keeps a racer who is also watching from getting what the gallery gets.
func (r *room) bringRacersRingside() {
	if len(r.state.Race.Racers) == 0 || r.siftedRace == r.state.Race.Number {
		return
	}
	r.siftedRace = r.state.Race.Number
	for viewer := range r.viewers {
		if viewer.turn != nil && viewer.belongsRingside() {
			r.gallery.catchUp(viewer)
			r.gallery.remove(viewer)
			viewer.goRingside()
		}
	}
}

func (r *room) postBoards() {
	for _, sight := range r.state.PublicSights() {
		if r.gallery.shown[sight.Player] != sight {
			r.gallery.shown[sight.Player] = sight
			r.gallery.post(r.publicBoard(sight), nil)
		}
	}
}

// publicBoard gives everyone the same message for a board, so its win chance is worked out once.
func (r *room) publicBoard(sight race.Sight) *Message {
	message := r.publicBoards[sight.Player]
	if message == nil || *message.board != sight {
		message = newBoardMessage(r.topic("board", sight.Player), sight)
		r.publicBoards[sight.Player] = message
	}
	return message
}

// changedStandings leaves out racers who were only just dealt in: the room message introduces them.
func (r *room) changedStandings() (changed []protocol.Standing) {
	if r.toldRace != r.state.Race.Number {
		r.toldRace = r.state.Race.Number
		clear(r.toldStandings)
		clear(r.publicBoards)
	}
	for _, racer := range r.state.Race.Racers {
		standing := protocol.StandingOf(r.state, racer)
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
