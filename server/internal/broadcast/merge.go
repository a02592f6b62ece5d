package broadcast

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
)

// A large room cannot tell everyone of every event, since that costs the square of its size. It
// answers whoever acted at once, and tells the rest what has changed a few times a second.
const (
	// mostUnmergedSeats is about as many racers as a phone can follow move by move on 10 KB a second.
	mostUnmergedSeats = 32
	mergeInterval     = 220 * time.Millisecond
	// seatsInterval spaces out the whole rooms that tell a socket which is not compact of joins, ready marks and the like.
	seatsInterval = time.Second
	// reactionsAtOnce leaves the rest of a crowd's reactions for later announcements.
	reactionsAtOnce = 6
	// flushPause comes after each group of writes, which spreads those to 300 players over 40 ms.
	flushPause = 3 * time.Millisecond
)

// merger is what a large room remembers between announcements. The broadcaster's lock guards it.
type merger struct {
	// latest is the room as it was last announced. It is nil in a small room.
	latest *edition
	// isBehind means that an event has been folded since then.
	isBehind    bool
	announcedAt time.Time
	// announced is the number of the last announcement.
	announced   int
	isScheduled bool
	// owesSeats means that the seats have changed since seatsSentAt, when everyone last got a whole room.
	owesSeats   bool
	seatsSentAt time.Time
}

func (b *Broadcaster) isLarge() bool { return len(b.state.Seats) > mostUnmergedSeats }

// canWait is false of the start and the end of a race, which everyone is told at once.
func (b *Broadcaster) canWait() bool {
	latest := b.merger.latest
	return latest != nil && b.isLarge() &&
		latest.Race == b.state.Race.Number && latest.Phase == b.state.ShownPhase() && b.told.phase == b.state.Phase
}

// holdBack sends a player the board that their event led to, and leaves the rest for the next announcement.
func (b *Broadcaster) holdBack(event room.Event) {
	b.merger.isBehind = true
	b.promoteRacers()
	if event.Kind != room.Reacted {
		for v := range b.players {
			if v.Player == event.Player {
				v.answerOwn(event)
			}
		}
	}
	b.announceSoon()
}

func (v *Viewer) answerOwn(event room.Event) {
	// No one waits a second to see their own ready mark. Progress tells of a move or a resignation.
	if event.Kind != room.Moved && event.Kind != room.Resigned && !v.compact {
		v.oweRoom()
	}
	if !v.Seated {
		v.tell(news{})
	} else if v.queueNews(news{}) {
		v.from.mu.unflushed = append(v.from.mu.unflushed, v.outlet)
	}
}

// oweRoom has the next announcement bring the viewer a whole room.
func (v *Viewer) oweRoom() { v.owedRoomIn = v.from.merger.announced + 1 }

func (b *Broadcaster) announceSoon() {
	if b.merger.isScheduled {
		return
	}
	b.merger.isScheduled = true
	time.AfterFunc(mergeInterval-time.Since(b.merger.announcedAt), func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.merger.isScheduled = false
		if b.state != nil {
			b.announce()
		}
	})
}

// flushGently leaves gaps in which moves can be acknowledged.
func flushGently(outlets []Outlet) {
	for group := range slices.Chunk(outlets, groupSize) {
		flush(group)
		time.Sleep(flushPause)
	}
}

// mergedRoomNews says how the room has changed since the last announcement.
func (b *Broadcaster) mergedRoomNews() news {
	m, before := &b.merger, b.merger.latest
	if b.told.revision != b.state.Revision() {
		b.told.revision = b.state.Revision()
		b.checkOwnParts()
	}
	m.latest, m.isBehind, m.announcedAt, m.announced = b.newEdition(), false, time.Now(), m.announced+1
	changes := news{room: m.latest, number: m.announced}
	if before != nil {
		if difference, ok := protocol.ChangesBetween(before.Room, m.latest.Room); ok {
			changes.reach = toThoseOwed
			m.owesSeats = m.owesSeats || protocol.SeatsDiffer(before.Room, m.latest.Room)
			if !difference.IsEmpty() {
				changes.compact = NewMessage("", difference).Urgent()
			}
		}
	}
	if changes.reach == toThoseOwed && m.owesSeats && time.Since(m.seatsSentAt) >= seatsInterval {
		changes.reach = toAllButCompact
	}
	if changes.reach != toThoseOwed {
		m.owesSeats, m.seatsSentAt = false, time.Now()
	}
	return changes
}

// shrink drops the splits, which compact sockets still get, and puts like standings together so that they deflate better.
func shrink(standings []protocol.Standing) {
	for i := range standings {
		standings[i].Splits = protocol.Splits{}
	}
	slices.SortFunc(standings, func(a, b protocol.Standing) int {
		return cmp.Or(a.Row-b.Row, a.Left-b.Left, cmp.Compare(a.Time, b.Time))
	})
}

// checkOwnParts owes the room to each player who would be told something else that is for them alone, such as what they may do.
func (b *Broadcaster) checkOwnParts() {
	for v := range b.players {
		if v.Seated && !reflect.DeepEqual(v.ownPart, v.presentOwnPart()) {
			v.oweRoom()
		}
	}
}

func (v *Viewer) presentOwnPart() *protocol.Room {
	return new(protocol.Room{}.For(v.Player, v.from.state, v.from.now()))
}

// greeting returns the room for a viewer who connects or asks for it again.
func (v *Viewer) greeting() news {
	m := &v.from.merger
	switch {
	case m.latest == nil:
	case !m.isBehind, v.compact && !v.Seated:
		// A crowd of browsers shares the last announcement's room, and the next brings it up to date.
		return news{room: m.latest}
	default:
		// This room is ahead of the last announcement, so the next one's differences may not fit it.
		v.oweRoom()
	}
	return news{room: v.from.newEdition()}
}
