package broadcast

import (
	"strconv"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
)

// Whoever calls anything in this file holds the lock.

var rollbackNotice = NewMessage("", protocol.Error{Type: "error", Error: fault.New(fault.RolledBack,
	"the server’s storage lost the latest moves, so the game goes on from an earlier point")})

// told is what the viewers have been told, so that only differences are sent.
type told struct {
	revision, audience, race int
	// dealtIn is how many of the race's racers have been taken from among the spectators.
	dealtIn   int
	standings map[string]protocol.Standing
	// boards holds each racer's latest public board, so that its win chance is worked out once for all.
	boards map[string]*Message
}

// news is what one event changed, apart from boards. It is sent as the room, the boards, and then the rest.
type news struct {
	// room is nil if there is nothing new in it.
	room       *protocol.Room
	rest       []*Message
	beginsRace bool
}

func (b *Broadcaster) roomNews() news { return news{room: new(protocol.RoomOf(b.state, b.now()))} }

func roomMessage(view protocol.Room, countsOnly bool) *Message {
	view.CountsOnly = countsOnly
	message := NewMessage("", view)
	message.urgent = view.Phase == room.Racing
	return message
}

// Loaded implements replica.Observer. It tells every viewer everything.
func (b *Broadcaster) Loaded(state *room.Room) {
	b.state = state
	b.told = told{
		revision: state.Revision(), audience: state.Crowds.Total(), race: state.Race.Number,
		standings: map[string]protocol.Standing{}, boards: map[string]*Message{},
	}
	b.changedStandings()
	clear(b.spectators.shown)
	for v := range b.players {
		clear(v.shown)
	}
	b.spread(b.roomNews())
}

// Folded implements replica.Observer. It tells every viewer what the event changed.
func (b *Broadcaster) Folded(event room.Event, accepted bool) {
	var changes news
	// The message that finishes a race names its game, so it waits until the game can be read.
	if b.state.Revision() != b.told.revision && !b.state.IsRecording() {
		b.told.revision, changes = b.state.Revision(), b.roomNews()
	}
	if b.told.race != b.state.Race.Number {
		b.told.race, b.told.dealtIn, changes.beginsRace = b.state.Race.Number, 0, true
		clear(b.told.standings)
		clear(b.told.boards)
	}
	if standings := b.changedStandings(); len(standings) > 0 {
		topic := ""
		if len(standings) == 1 {
			topic = b.topic("progress", standings[0].ID)
		}
		changes.addUrgent(topic, protocol.Progress{Type: "progress", Race: b.told.race, Players: standings})
	}
	if audience := b.state.Crowds.Total(); audience != b.told.audience {
		b.told.audience = audience
		changes.addUrgent("audience", protocol.Audience{Type: "audience", Audience: audience})
	}
	if accepted && event.Kind == room.Reacted {
		changes.addUrgent("reaction"+event.Player, protocol.Reaction{Type: "reaction", Player: event.Player, Emoji: event.Name})
	}
	if event.Kind == room.Deleted {
		b.expel(b.state.CheckBan(event.Player), func(who Identity) bool { return who.Player == event.Player })
	}
	if accepted && event.Kind == room.RolledBack {
		changes.rest = append(changes.rest, rollbackNotice)
	}
	b.spread(changes)
}

func (n *news) addUrgent(topic string, value any) {
	n.rest = append(n.rest, NewMessage(topic, value).Urgent())
}

// changedStandings leaves out racers who were only just dealt in: the room message introduces them.
func (b *Broadcaster) changedStandings() (changed []protocol.Standing) {
	for _, racer := range b.state.Race.Racers {
		standing := protocol.StandingOf(b.state, racer)
		if told, known := b.told.standings[racer.ID]; known && told != standing {
			changed = append(changed, standing)
		}
		b.told.standings[racer.ID] = standing
	}
	return changed
}

func (b *Broadcaster) spread(changes news) {
	// A racer who also has the watch page open must not get the spectators' boards.
	if b.told.dealtIn < len(b.state.Race.Racers) {
		b.told.dealtIn = len(b.state.Race.Racers)
		for _, v := range b.spectators.all() {
			if v.isPlayer() {
				b.spectators.catchUp(v)
				b.spectators.remove(v)
				v.joinPlayers()
			}
		}
	}
	b.tellPlayers(changes)
	if b.spectators.turns.Len() > 0 {
		b.postForSpectators(changes)
	}
}

// tellPlayers has one goroutine write to all who are playing. Anyone else may be waiting for a
// win chance, and so gets their own.
func (b *Broadcaster) tellPlayers(changes news) {
	var playing []Outlet
	for v := range b.players {
		if !b.state.Race.Racer(v.Player).IsPlaying() {
			v.tell(changes)
		} else if v.queueNews(changes) {
			playing = append(playing, v.outlet)
		}
	}
	if len(playing) > 0 {
		go flush(playing)
	}
}

func (b *Broadcaster) postForSpectators(changes news) {
	queue := &b.spectators
	if changes.room != nil {
		queue.post(roomMessage(*changes.room, false), roomMessage(*changes.room, true))
	}
	for _, sight := range b.state.PublicSights() {
		if queue.shown[sight.Player] != sight {
			queue.shown[sight.Player] = sight
			queue.post(b.publicBoard(sight), nil)
		}
	}
	for _, message := range changes.rest {
		queue.post(message, nil)
	}
	if !queue.serving && queue.furthestBehind() != nil {
		queue.serving = true
		go queue.serve(b.mu)
	}
}

// publicBoard is slow if the board has a win chance, which can take milliseconds.
func (b *Broadcaster) publicBoard(sight room.Sight) *Message {
	message := b.told.boards[sight.Player]
	if message != nil && *message.board == sight {
		return message
	}
	if topic := b.topic("board", sight.Player); sight.HasChance {
		message = NewSlowMessage(topic, func() any { return protocol.BoardOf(sight).WithChance(b.chance(sight.Position)) })
	} else {
		message = NewMessage(topic, protocol.BoardOf(sight))
	}
	message.board, b.told.boards[sight.Player] = new(sight), message
	return message
}

func (b *Broadcaster) topic(kind, player string) string {
	return kind + strconv.Itoa(b.state.Race.Number) + player
}
