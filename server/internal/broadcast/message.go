package broadcast

import (
	"sync"
	"sync/atomic"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
)

// Outlet is where a viewer's messages go. It is safe for concurrent use, and never waits for the network.
type Outlet interface {
	// Queue adds a message, which supersedes any still queued with the same topic. A room may be locked.
	Queue(message *Message)
	// Flush sends what is queued. It may have to encode it first, so no room may be locked.
	Flush()
	// DiscardSlow gives up the slow messages that are still queued. A room may be locked.
	DiscardSlow()
	// Expel sends the reason after what is queued, and ends the connection. A room may be locked.
	Expel(reason *fault.Error)
	// IsCompact reports whether the client asked for a large room's news as protocol.Changes.
	IsCompact() bool
}

func flush(outlets []Outlet) {
	for _, outlet := range outlets {
		outlet.Flush()
	}
}

// Message is one JSON object, encoded once for all who get it. It is safe for concurrent use.
type Message struct {
	topic     string
	urgent    bool
	bringsRow bool
	// board is set on a public board.
	board *room.Sight
	// workOut is set if encoding has been put off until someone needs the bytes.
	workOut  func() any
	encoding sync.Once
	encoded  atomic.Bool
	// The JSON is the head, which is short and most often empty, and then the tail, which other messages may share.
	head []byte
	tail *Text
}

// NewMessage encodes one of the protocol's types. An empty topic is never superseded.
func NewMessage(topic string, value any) *Message {
	return newEncodedMessage(topic, protocol.Encode(value))
}

func newEncodedMessage(topic string, json []byte) *Message {
	m := &Message{topic: topic, tail: &Text{plain: json}}
	m.encoded.Store(true)
	return m
}

// NewSlowMessage puts off working out its value until the bytes are needed.
func NewSlowMessage(topic string, workOut func() any) *Message {
	return &Message{topic: topic, workOut: workOut}
}

// Urgent lets a new message overtake slow ones on its way to a player.
func (m *Message) Urgent() *Message {
	m.urgent = true
	return m
}

// IsUrgent reports whether Urgent was called.
func (m *Message) IsUrgent() bool { return m.urgent }

// BringsRow reports whether the message is a seated player's own board, with a row that they were waiting for.
func (m *Message) BringsRow() bool { return m.bringsRow }

// Supersedes reports whether an older message is of no use to someone who gets this one.
func (m *Message) Supersedes(older *Message) bool { return m.topic != "" && m.topic == older.topic }

// IsSlow reports whether NewSlowMessage made the message.
func (m *Message) IsSlow() bool { return m.workOut != nil }

// IsEncoded reports whether Parts will return at once.
func (m *Message) IsEncoded() bool { return m.encoded.Load() }

// Parts returns the beginning of the JSON, which must not be changed, and the rest.
func (m *Message) Parts() (head []byte, tail *Text) {
	if !m.IsEncoded() {
		m.encoding.Do(func() {
			m.tail = &Text{plain: protocol.Encode(m.workOut())}
			m.encoded.Store(true)
		})
	}
	return m.head, m.tail
}

// Weight is about how many bytes the message has. Unlike its length, it is known from the start.
func (m *Message) Weight() int {
	const typicalBoard = 256
	if m.IsSlow() {
		return typicalBoard
	}
	return len(m.head) + len(m.tail.plain)
}
