package broadcast

import (
	"slices"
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
	phase                    room.Phase
	// dealtIn is how many of the race's racers have been taken from among the spectators.
	dealtIn   int
	standings map[string]protocol.Standing
	// boards holds each racer's latest public board, so that its win chance is worked out once for all.
	boards    map[string]*Message
	rows      map[string]judgedRow
	positions map[string]judgedPosition
}

// Loaded implements replica.Observer. It tells every viewer everything.
func (b *Broadcaster) Loaded(state *room.Room) {
	b.state, b.merger.latest = state, nil
	b.updateRowsWanted(state.Race.Number != b.told.race)
	b.told = told{
		revision: state.Revision(), audience: state.Crowds.Total(), race: state.Race.Number, phase: state.Phase,
		standings: map[string]protocol.Standing{}, boards: map[string]*Message{},
		rows: map[string]judgedRow{}, positions: map[string]judgedPosition{},
	}
	b.changedStandings()
	clear(b.spectators.shown)
	for v := range b.players {
		clear(v.shown)
	}
	if b.isLarge() {
		b.spread(b.mergedRoomNews())
	} else {
		b.spread(news{room: b.newEdition()})
	}
}

// Folded implements replica.Observer. It tells every viewer what the event changed: at once, or soon in a large room.
func (b *Broadcaster) Folded(event room.Event, accepted bool) {
	if accepted && event.Kind == room.Reacted {
		b.addReaction(protocol.Reaction{Type: "reaction", Player: event.Player, Emoji: event.Name})
	}
	isPlayer := func(who Identity) bool { return who.Player == event.Player }
	switch event.Kind {
	case room.Deleted:
		b.expel(b.state.CheckBan(event.Player), isPlayer)
	case room.LeftGroup:
		b.expel(room.ErrLeftGroup, isPlayer)
	}
	switch {
	case accepted && event.Kind == room.RolledBack:
		b.announce(rollbackNotice)
	case b.canWait():
		b.holdBack(event)
	default:
		b.announce()
	}
}

// addReaction replaces one of the player's that is still waiting, so that no more wait than there are seats.
func (b *Broadcaster) addReaction(reaction protocol.Reaction) {
	if i := slices.IndexFunc(b.reactions, func(waiting protocol.Reaction) bool { return waiting.Player == reaction.Player }); i >= 0 {
		b.reactions[i] = reaction
	} else {
		b.reactions = append(b.reactions, reaction)
	}
}

// announce tells every viewer what has changed since it was last called, and then any notices.
func (b *Broadcaster) announce(notices ...*Message) {
	changes := b.roomNews()
	if b.told.race != b.state.Race.Number {
		b.told.race, b.told.dealtIn, changes.beginsRace = b.state.Race.Number, 0, true
		clear(b.told.standings)
		clear(b.told.boards)
		clear(b.told.rows)
		clear(b.told.positions)
	}
	b.updateRowsWanted(changes.beginsRace)
	b.told.phase, changes.progress = b.state.Phase, b.progress()
	if audience := b.state.Crowds.Total(); audience != b.told.audience {
		b.told.audience = audience
		changes.addUrgent("audience", protocol.Audience{Type: "audience", Audience: audience})
	}
	due := min(len(b.reactions), reactionsAtOnce)
	for _, reaction := range b.reactions[:due] {
		changes.addUrgent("reaction"+reaction.Player, reaction)
	}
	b.reactions = slices.Delete(b.reactions, 0, due)
	changes.rest = append(changes.rest, notices...)
	b.spread(changes)
	if len(b.reactions) > 0 || b.merger.owesSeats {
		b.announceSoon()
	}
}

func (b *Broadcaster) roomNews() news {
	if b.isLarge() {
		return b.mergedRoomNews()
	}
	b.merger.latest, b.merger.owesSeats = nil, false
	// The message that finishes a race names its game, so it waits until the game can be read.
	if b.state.Revision() == b.told.revision || b.state.IsRecording() {
		return news{}
	}
	b.told.revision = b.state.Revision()
	return news{room: b.newEdition()}
}

// progress returns nil if no standing has changed.
func (b *Broadcaster) progress() *Message {
	standings := b.changedStandings()
	if len(standings) == 0 {
		return nil
	}
	if b.isLarge() {
		shrink(standings)
	}
	topic := ""
	if len(standings) == 1 {
		topic = b.topic("progress", standings[0].ID)
	}
	progress := protocol.Progress{Type: "progress", Race: b.told.race, Players: standings}
	return newEncodedMessage(topic, progress.Encode()).Urgent()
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
	b.promoteRacers()
	b.tellPlayers(changes)
	if b.spectators.turns.Len() > 0 {
		b.postForSpectators(changes)
	}
}

// promoteRacers keeps a racer who also has the watch page open from getting the spectators' boards.
func (b *Broadcaster) promoteRacers() {
	if b.told.dealtIn >= len(b.state.Race.Racers) {
		return
	}
	b.told.dealtIn = len(b.state.Race.Racers)
	for _, v := range b.spectators.all() {
		if v.isPlayer() {
			b.spectators.catchUp(v)
			b.spectators.remove(v)
			v.joinPlayers()
		}
	}
}

// tellPlayers has one goroutine write to all who are seated. A racer's watch page may have to wait
// for a win chance, and so gets its own.
func (b *Broadcaster) tellPlayers(changes news) {
	seated := make([]Outlet, 0, len(b.players))
	for v := range b.players {
		if !v.Seated {
			v.tell(changes)
		} else if v.queueNews(changes) {
			seated = append(seated, v.outlet)
		}
	}
	if changes.reach == toEveryone {
		b.mu.unflushed = append(b.mu.unflushed, seated...)
	} else {
		go flushGently(seated)
	}
}

func (b *Broadcaster) postForSpectators(changes news) {
	queue := &b.spectators
	if changes.room != nil {
		for _, countsOnly := range []bool{false, true} {
			queue.post(changes.room.message(changes.roomTopic(countsOnly), changes.room.Room, countsOnly, b.now()),
				func(v *Viewer) bool { return v.point.CountsOnly == countsOnly && changes.hasRoomFor(v) })
		}
	}
	for _, sight := range b.state.PublicSights() {
		if queue.shown[sight.Player] != sight {
			queue.shown[sight.Player] = sight
			board := b.publicBoard(sight)
			queue.post(board, func(v *Viewer) bool { return v.point.Admits(board.board) })
		}
	}
	for _, counts := range []*Message{changes.progress, changes.compact} {
		if counts != nil {
			queue.post(counts, func(v *Viewer) bool { return changes.countsFor(v) == counts })
		}
	}
	for _, message := range changes.rest {
		queue.post(message, func(*Viewer) bool { return true })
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
	if topic := b.topic("board", sight.Player); sight.HasChance || sight.LastRow.Number > 0 {
		message = NewSlowMessage(topic, b.withChances(sight))
	} else {
		message = newEncodedMessage(topic, new(protocol.BoardOf(sight)).Encode())
	}
	message.board, b.told.boards[sight.Player] = new(sight), message
	return message
}

func (b *Broadcaster) topic(kind, player string) string {
	return kind + strconv.Itoa(b.state.Race.Number) + player
}
