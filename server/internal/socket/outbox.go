package socket

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/acesup/acesup/server/internal/broadcast"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/protocol"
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
	fault.Internal: 4500,
	fault.Locked:   4023,

	fault.Unauthorized: 4001,
}

// outbox implements broadcast.Outlet. Whoever flushes it does the writing, and it has a goroutine
// of its own only while the network or a win chance makes it wait.
type outbox struct {
	wire wire
	// mayReorder is for players, whose urgent messages overtake slow ones. A spectator's keep their order.
	mayReorder bool
	compact    bool

	mu    sync.Mutex
	queue []*broadcast.Message
	size  int
	// pending is a player's slow message that is out of the queue while it is worked out,
	// so that a stream of newer ones cannot keep them all from being sent.
	pending *broadcast.Message
	pingDue bool
	writing bool
	// ended means that nothing more is taken. If there is a farewell, the queue is sent first.
	ended    bool
	farewell *fault.Error
}

func (o *outbox) Queue(message *broadcast.Message) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.push(message)
}

func (o *outbox) IsCompact() bool { return o.compact }

func (o *outbox) DiscardSlow() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.pending = nil
	o.remove((*broadcast.Message).IsSlow)
}

func (o *outbox) Expel(reason *fault.Error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.push(broadcast.NewMessage("", protocol.Error{Type: "error", Error: reason}))
	if !o.ended {
		o.ended, o.farewell = true, reason
		go o.Flush()
	}
}

func (o *outbox) Flush() {
	o.mu.Lock()
	alreadyWriting := o.writing
	o.writing = true
	o.mu.Unlock()
	if !alreadyWriting {
		o.drain()
	}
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
	o.ended, o.farewell, o.queue, o.pending = true, nil, nil, nil
	o.mu.Unlock()
	_ = o.wire.Close()
}

func (o *outbox) push(message *broadcast.Message) {
	if o.ended {
		return
	}
	o.remove(message.Supersedes)
	o.queue = append(o.queue, message)
	o.size += message.Weight()
	if o.size > maxQueuedBytes {
		o.ended = true
		go o.drop()
	}
}

// remove offers each queued message once, in order.
func (o *outbox) remove(chosen func(*broadcast.Message) bool) {
	o.queue = slices.DeleteFunc(o.queue, func(message *broadcast.Message) bool {
		if !chosen(message) {
			return false
		}
		o.size -= message.Weight()
		return true
	})
}

// drain writes until nothing is ready. Only the one who set writing may call it.
func (o *outbox) drain() {
	for {
		b, farewell := o.take()
		if farewell != nil {
			go o.sayGoodbye(farewell)
		}
		if b == nil {
			return
		}
		b.encode(&o.wire)
		if finish := o.wire.offer(b); finish != nil {
			go o.resume(b, finish)
			return
		}
		b.release()
	}
}

func (o *outbox) resume(b *batch, finish func() error) {
	err := finish()
	b.release()
	if err != nil {
		o.drop()
		return
	}
	o.drain()
}

// take returns the next batch. When there is none the writer must stop, after any farewell.
func (o *outbox) take() (b *batch, farewell *fault.Error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.queue) == 0 && !o.pingDue {
		o.writing = o.farewell != nil
		if cap(o.queue) > keptQueueLength {
			o.queue = nil
		}
		return nil, o.farewell
	}
	b = newBatch()
	b.ping, o.pingDue = o.pingDue, false
	o.fill(b)
	if len(b.messages) == 0 && !b.ping {
		b.release()
		o.writing = false
		return nil, nil
	}
	return b, nil
}

// fill moves messages to a batch. What is ready does not wait for a win chance behind it.
func (o *outbox) fill(b *batch) {
	weight, stopped := 0, false
	o.remove(func(message *broadcast.Message) bool {
		switch {
		case stopped:
		case o.pending != nil && message.IsSlow():
		case o.mayReorder && !message.IsEncoded():
			o.pending = message
			go o.workOut(message)
			return true
		case o.pending != nil && !message.IsUrgent(), weight >= maxBatchBytes, weight > 0 && !message.IsEncoded():
			stopped = true
		default:
			b.messages = append(b.messages, message)
			weight += message.Weight()
			return true
		}
		return false
	})
}

func (o *outbox) workOut(message *broadcast.Message) {
	message.Parts()
	o.mu.Lock()
	if o.pending == message {
		o.pending, o.queue = nil, slices.Insert(o.queue, 0, message)
		o.size += message.Weight()
	}
	o.mu.Unlock()
	o.Flush()
}

// sayGoodbye leaves the closing to the listener, who reads the client's answer or runs out of time.
func (o *outbox) sayGoodbye(reason *fault.Error) {
	code := cmp.Or(closeCodes[reason.Code], websocket.StatusTryAgainLater)
	_, _ = o.wire.Write(appendFrame(nil, closeFrame, closePayload(code, string(reason.Code))))
	_ = o.wire.SetReadDeadline(time.Now().Add(closeTimeout))
}
