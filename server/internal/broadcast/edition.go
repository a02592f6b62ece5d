package broadcast

import (
	"time"

	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
)

// edition is the room as an anonymous spectator saw it at one moment. The broadcaster's lock guards it.
type edition struct {
	protocol.Room
	// tail is encoded when someone first needs it.
	tail *Text
}

func (b *Broadcaster) newEdition() *edition { return &edition{Room: protocol.RoomOf(b.state, b.now())} }

// message takes the edition as one viewer sees it. Only its short head is encoded for them alone.
func (e *edition) message(topic string, view protocol.Room, countsOnly bool, now time.Time) *Message {
	if e.tail == nil {
		e.tail = &Text{plain: e.EncodeTail()}
	}
	view.CountsOnly, view.Now = countsOnly, now.UnixMilli()
	message := &Message{topic: topic, urgent: view.Phase == room.Racing, head: view.EncodeHead(), tail: e.tail}
	message.encoded.Store(true)
	return message
}
