package broadcast

import "strconv"

// reach says which viewers get a whole room.
type reach int

const (
	toEveryone reach = iota
	toAllButCompact
	toThoseOwed
)

// news is one announcement, apart from its boards. It is sent as the room, the boards, the counts and then the rest.
type news struct {
	// room is nil if there is nothing new in it.
	room  *edition
	reach reach
	// number counts a large room's announcements from 1, and is 0 in other news.
	number int
	// progress is nil if no standing changed.
	progress *Message
	// compact, if set, takes the place of both for compact sockets.
	compact    *Message
	rest       []*Message
	beginsRace bool
}

func (n *news) hasRoomFor(v *Viewer) bool {
	return n.room != nil && (n.reach == toEveryone || n.reach == toAllButCompact && !v.compact || v.owedRoomIn == n.number)
}

// roomTopic lets a slow reader skip rooms that only bring the seats up to date. No viewer gets both
// kinds, and the spectators' queue must keep the latest of each.
func (n *news) roomTopic(countsOnly bool) string {
	if n.reach != toAllButCompact {
		return ""
	}
	return "seats" + strconv.FormatBool(countsOnly)
}

// countsFor returns nil if the viewer has no counts to get.
func (n *news) countsFor(v *Viewer) *Message {
	switch {
	case !v.compact || n.compact == nil:
		return n.progress
	case n.hasRoomFor(v):
		return nil
	}
	return n.compact
}

func (n *news) addUrgent(topic string, value any) {
	n.rest = append(n.rest, NewMessage(topic, value).Urgent())
}
