package socket

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/rooms"
)

const (
	// A reader that falls this far behind is dropped.
	maxQueuedBytes = 1 << 20
	maxBatchBytes  = 16 << 10
	// A queue that has grown beyond this many messages is given up once it is empty.
	keptQueueLength = 16
	// closeTimeout is how long a client has to answer a close frame.
	closeTimeout = 5 * time.Second
)

// closeCodes from 4000 up tell a client not to retry. Any other reason is worth another try.
var closeCodes = map[fault.Code]websocket.StatusCode{
	fault.NotFound: 4004,
	fault.Removed:  4003,
	fault.Full:     4009,
	fault.Locked:   4023,
}

// outbox implements rooms.Outlet. Whoever flushes it does the writing, and it has a goroutine
// of its own only while the network makes it wait.
type outbox struct {
	wire wire
	// mayReorder is for players. A spectator's board and count share a write, and keep their order.
	mayReorder bool

	mu      sync.Mutex
	queue   []*rooms.Message
	size    int
	pingDue bool
	writing bool
	// thinking means that someone is encoding a slow message, and will flush afterwards.
	thinking bool
	// ended means that nothing more is taken. If there is a farewell, the queue is sent first.
	ended    bool
	farewell *fault.Error
}

func (o *outbox) Queue(message *rooms.Message) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.push(message)
}

func (o *outbox) Expel(reason *fault.Error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.push(rooms.NewMessage("", protocol.Error{Type: "error", Error: reason}))
	if !o.ended {
		o.ended, o.farewell = true, reason
		go o.Flush()
	}
}

func (o *outbox) Flush() {
	for o.beginWriting() && o.drain() && o.think() {
	}
}

func (o *outbox) beginWriting() (began bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	began, o.writing = !o.writing, true
	return began
}

// think encodes the first message, unless someone else is at it. Others can write meanwhile.
func (o *outbox) think() (thought bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.thinking || len(o.queue) == 0 {
		return false
	}
	first := o.queue[0]
	o.thinking = true
	o.mu.Unlock()
	first.Bytes()
	o.mu.Lock()
	o.thinking = false
	return true
}

func (o *outbox) ping() {
	o.mu.Lock()
	o.pingDue = true
	o.mu.Unlock()
	o.Flush()
}

func (o *outbox) hasEnded() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.ended
}

// drop closes the connection without a goodbye.
func (o *outbox) drop() {
	o.mu.Lock()
	o.ended, o.farewell, o.queue = true, nil, nil
	o.mu.Unlock()
	_ = o.wire.Close()
}

func (o *outbox) push(message *rooms.Message) {
	if o.ended {
		return
	}
	if i := slices.IndexFunc(o.queue, message.Supersedes); i >= 0 {
		o.size -= o.queue[i].Weight()
		o.queue = slices.Delete(o.queue, i, i+1)
	}
	o.queue = append(o.queue, message)
	if o.size += message.Weight(); o.size > maxQueuedBytes {
		o.ended = true
		go o.drop()
	}
}

// drain writes all that is ready, and reports whether a slow message is left. Only the one who
// began writing may call it.
func (o *outbox) drain() (isHeldUp bool) {
	for {
		b, isHeldUp := o.take()
		if b == nil {
			return isHeldUp
		}
		b.encode()
		if finish := o.wire.offer(b); finish != nil {
			go o.resume(b, finish)
			return false
		}
		b.release()
	}
}

func (o *outbox) resume(b *batch, finish func() error) {
	err := finish()
	if b.release(); err != nil {
		o.drop()
	} else if o.drain() && o.think() {
		o.Flush()
	}
}

// take returns the next batch. When there is none the writer must stop.
func (o *outbox) take() (b *batch, isHeldUp bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.queue) == 0 && !o.pingDue {
		// No one writes again after a farewell.
		if o.writing = o.farewell != nil; o.writing {
			go o.sayGoodbye(o.farewell)
		}
		if cap(o.queue) > keptQueueLength {
			o.queue = nil
		}
		return nil, false
	}
	b = newBatch()
	b.ping, o.pingDue = o.pingDue, false
	if o.moveReady(b); len(b.messages) == 0 && !b.ping {
		b.release()
		o.writing = false
		return nil, true
	}
	return b, false
}

// moveReady fills a batch from the queue, so that a player's counts do not wait for a win chance.
func (o *outbox) moveReady(b *batch) {
	weight, isBehindSlow, stopped := 0, false, false
	o.queue = slices.DeleteFunc(o.queue, func(message *rooms.Message) bool {
		switch {
		case stopped:
		case message.IsSlow() && (isBehindSlow || !message.IsEncoded()):
			isBehindSlow, stopped = true, !o.mayReorder
		case isBehindSlow && !message.IsUrgent() || weight >= maxBatchBytes:
			stopped = true
		default:
			b.messages = append(b.messages, message)
			weight += message.Weight()
			return true
		}
		return false
	})
	o.size -= weight
}

// sayGoodbye leaves the closing to the listener, who reads the client's answer or runs out of time.
func (o *outbox) sayGoodbye(reason *fault.Error) {
	code := cmp.Or(closeCodes[reason.Code], websocket.StatusTryAgainLater)
	_, _ = o.wire.Write(appendFrame(nil, closeFrame, closePayload(code, string(reason.Code))))
	_ = o.wire.SetReadDeadline(time.Now().Add(closeTimeout))
}
