package socket

import (
	"bufio"
	"context"
	"net"
	"net/http"
	"slices"
	"syscall"

	"github.com/coder/websocket"
)

// bufferBytes holds any control frame, and a move. net/http's two buffers would be most of an idle socket's memory.
const bufferBytes = 128

// upgrade connects the wire to the client. If it fails, it has answered the request.
func upgrade(w http.ResponseWriter, r *http.Request, to *wire) (*websocket.Conn, error) {
	conn, err := websocket.Accept(hijacker{w, to}, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true,
		// Without a context for each socket, a message is deflated once for all who get it.
		CompressionMode: websocket.CompressionNoContextTakeover,
		// The library gets the pongs that come while it waits for a message, as it does after a client's ping.
		OnPongReceived: func(_ context.Context, payload []byte) { to.meter.notePong(payload) },
	})
	if err != nil {
		return nil, err
	}
	to.deflates = w.Header().Get("Sec-WebSocket-Extensions") != ""
	// Accept put a layer here for early bytes, which the wire already has.
	to.reader.Reset(to)
	conn.SetReadLimit(maxSkippedBytes)
	return conn, nil
}

// hijacker hands the library a wire and small buffers.
type hijacker struct {
	http.ResponseWriter
	wire *wire
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	w := h.wire
	if early, _ := buffers.Peek(buffers.Reader.Buffered()); len(early) > 0 {
		w.early = slices.Clone(early)
	}
	if plain, ok := conn.(syscall.Conn); ok {
		w.raw, _ = plain.SyscallConn()
	}
	w.Conn, w.reader = conn, bufio.NewReaderSize(w, bufferBytes)
	w.heard.Store(true)
	return w, bufio.NewReadWriter(w.reader, bufio.NewWriterSize(w, bufferBytes)), nil
}
