package socket

import (
	"bufio"
	"crypto/tls"
	"net"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// A reader that takes this long over one write is dropped.
const writeTimeout = 10 * time.Second

// wire is the connection beneath the library's. It keeps the library's frames, which are
// only ever whole control frames, from landing in the middle of the outbox's.
type wire struct {
	net.Conn
	// raw is nil if the connection is not a plain socket.
	raw syscall.RawConn
	// reader is shared with the library, and belongs to the goroutine that listens.
	reader *bufio.Reader
	// early holds what the client sent with its upgrade request.
	early []byte
	// deflates means that the client agreed to permessage-deflate.
	deflates bool
	// heard is set whenever anything arrives.
	heard atomic.Bool
	meter roundTripMeter

	writing sync.Mutex
	// closeSent means that no other frame may follow. writing guards it.
	closeSent bool
}

func (w *wire) Read(into []byte) (count int, err error) {
	if len(w.early) > 0 {
		count = copy(into, w.early)
		w.early = w.early[count:]
		return count, nil
	}
	count, err = w.Conn.Read(into)
	w.heard.Store(true)
	return count, err
}

// Close never waits. TLS would say goodbye first, and take five seconds over a peer that has stopped reading.
func (w *wire) Close() error {
	if secure, ok := w.Conn.(*tls.Conn); ok {
		return secure.NetConn().Close()
	}
	return w.Conn.Close()
}

// Write takes one frame, and waits until it is written.
func (w *wire) Write(frame []byte) (int, error) {
	w.writing.Lock()
	defer w.writing.Unlock()
	if err := w.writeAll(frame); err != nil {
		return 0, err
	}
	w.closeSent = w.closeSent || frame[0] == closeFrame
	return len(frame), nil
}

// offer writes a batch if that takes no waiting, as it nearly always does. Otherwise it
// returns a function that must be called to write the rest.
func (w *wire) offer(b *batch) (finish func() error) {
	if !w.writing.TryLock() {
		return func() error {
			_, err := w.Write(b.frames)
			return err
		}
	}
	written := 0
	if w.raw != nil && !w.closeSent {
		written = b.tryWrite(w.raw)
	}
	if written == len(b.frames) {
		w.writing.Unlock()
		return nil
	}
	rest := b.frames[written:]
	return func() error {
		defer w.writing.Unlock()
		return w.writeAll(rest)
	}
}

func (w *wire) writeAll(frames []byte) error {
	if w.closeSent {
		return nil
	}
	// These fail only on a closed connection, and then so does the write.
	_ = w.SetWriteDeadline(time.Now().Add(writeTimeout))
	defer func() { _ = w.SetWriteDeadline(time.Time{}) }()
	_, err := w.Conn.Write(frames)
	return err
}
