package socket

import (
	"sync"
	"syscall"

	"github.com/acesup/acesup/server/internal/broadcast"
)

// batch is what goes out in one write. Batches are pooled, so an idle socket has no write buffer
// and a busy one makes no garbage.
type batch struct {
	ping     bool
	messages []*broadcast.Message
	frames   []byte

	// attempt is made once, since a closure for each write would be garbage.
	attempt func(fd uintptr) (done bool)
	written int
}

var batches = sync.Pool{New: func() any {
	b := new(batch)
	b.attempt = func(fd uintptr) bool {
		b.written = writeNow(fd, b.frames)
		return true
	}
	return b
}}

func newBatch() *batch {
	b, _ := batches.Get().(*batch)
	return b
}

func (b *batch) release() {
	clear(b.messages)
	b.ping, b.messages, b.frames = false, b.messages[:0], b.frames[:0]
	batches.Put(b)
}

// encode puts a timed ping just before each new row, so that its pong arrives before any move on that row.
func (b *batch) encode(to *wire) {
	if b.ping {
		b.frames = appendFrame(b.frames, pingFrame, nil)
	}
	for _, message := range b.messages {
		if message.BringsRow() {
			b.frames = appendFrame(b.frames, pingFrame, to.meter.newPing())
		}
		b.frames = appendMessage(b.frames, message, to.deflates)
	}
}

// tryWrite returns how many bytes the socket took without waiting. An error counts as none,
// and shows again when the rest is written.
func (b *batch) tryWrite(socket syscall.RawConn) int {
	b.written = 0
	_ = socket.Write(b.attempt)
	return b.written
}
