package socket

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/protocol"
)

const (
	// A reader that falls this far behind, or takes this long over one message, is dropped.
	maxQueuedBytes = 1 << 20
	writeTimeout   = 10 * time.Second
)

// closeCodes from 4000 up tell a client not to retry. Any other reason is worth another try.
var closeCodes = map[fault.Code]websocket.StatusCode{
	fault.NotFound: 4004,
	fault.Removed:  4003,
	fault.Full:     4009,
	fault.Locked:   4023,
}

type queued struct {
	topic string
	data  []byte
}

// outbox queues a socket's messages so that no sender waits for the network.
// Its writer goroutine exists only while there is something to write.
type outbox struct {
	conn *websocket.Conn
	// drop cancels the socket's context, which closes the connection.
	ctx  context.Context
	drop context.CancelFunc

	mu      sync.Mutex
	queue   []queued
	size    int
	writing bool
	// farewell is set once the connection is to be closed after the queue.
	farewell *fault.Error
	writer   sync.WaitGroup
}

// Send implements rooms.Outlet.
func (o *outbox) Send(topic string, message []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.push(queued{topic, message})
}

// Expel implements rooms.Outlet.
func (o *outbox) Expel(reason *fault.Error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.farewell == nil {
		o.push(queued{data: protocol.Encode(protocol.Error{Type: "error", Error: reason})})
		o.farewell = reason
	}
}

func (o *outbox) expelled() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.farewell != nil
}

func (o *outbox) push(message queued) {
	if o.farewell != nil || o.ctx.Err() != nil {
		return
	}
	if message.topic != "" {
		if i := slices.IndexFunc(o.queue, func(old queued) bool { return old.topic == message.topic }); i >= 0 {
			o.size -= len(o.queue[i].data)
			o.queue = slices.Delete(o.queue, i, i+1)
		}
	}
	if o.size += len(message.data); o.size > maxQueuedBytes {
		o.drop()
		return
	}
	o.queue = append(o.queue, message)
	if !o.writing {
		o.writing = true
		o.writer.Go(o.drain)
	}
}

func (o *outbox) drain() {
	for {
		data, farewell := o.pop()
		if data == nil {
			if farewell != nil {
				_ = o.conn.Close(cmp.Or(closeCodes[farewell.Code], websocket.StatusTryAgainLater), string(farewell.Code))
			}
			return
		}
		ctx, cancel := context.WithTimeout(o.ctx, writeTimeout)
		err := o.conn.Write(ctx, websocket.MessageText, data)
		cancel()
		if err != nil {
			o.drop()
			return
		}
	}
}

// pop returns the next message. When there is none, the writer must stop.
func (o *outbox) pop() (data []byte, farewell *fault.Error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.queue) == 0 {
		o.queue, o.writing = nil, false
		return nil, o.farewell
	}
	data, o.queue = o.queue[0].data, o.queue[1:]
	o.size -= len(data)
	return data, nil
}

// close ends the connection and waits for the writer.
func (o *outbox) close() {
	o.mu.Lock()
	o.drop()
	o.mu.Unlock()
	_ = o.conn.CloseNow()
	o.writer.Wait()
}
