package socket

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/broadcast"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/testkit"
)

// bufferedConn gathers the library's frames, so that they could share one system call as the outbox's do.
type bufferedConn struct {
	net.Conn
	frames bytes.Buffer
}

func (c *bufferedConn) Write(frame []byte) (int, error) { return c.frames.Write(frame) }
func (c *bufferedConn) Close() error                    { return nil }

type bufferedResponse struct {
	http.ResponseWriter
	conn *bufferedConn
}

func (r bufferedResponse) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return r.conn, bufio.NewReadWriter(bufio.NewReaderSize(r.conn, bufferBytes), bufio.NewWriterSize(r.conn, bufferBytes)), nil
}

func acceptBuffered(b *testing.B, conn *bufferedConn) *websocket.Conn {
	b.Helper()
	request := httptest.NewRequestWithContext(b.Context(), http.MethodGet, "/", nil)
	for name, value := range map[string]string{
		"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13",
		"Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==", "Sec-WebSocket-Extensions": "permessage-deflate",
	} {
		request.Header.Set(name, value)
	}
	options := &websocket.AcceptOptions{CompressionMode: websocket.CompressionNoContextTakeover}
	return testkit.Must(websocket.Accept(bufferedResponse{httptest.NewRecorder(), conn}, request, options))
}

// BenchmarkFraming makes the bytes of one write to a browser, with the outbox's frames and with the
// library's. It leaves out the system call, which would be the same.
func BenchmarkFraming(b *testing.B) {
	game := engine.NewGame(testkit.Must(engine.ParseSeed("2")), engine.Easy)
	board := broadcast.NewMessage("", protocol.BoardOf(room.Sight{Player: rand.Text(), Board: room.Board{Position: game.Position()}}))
	counts := func(racers int) *broadcast.Message {
		progress := protocol.Progress{Type: "progress"}
		for i := range racers {
			progress.Players = append(progress.Players, protocol.Standing{ID: rand.Text()[:16], Left: i % 48, Status: room.Playing, Time: int64(i) * 977, Row: i % 13})
		}
		return broadcast.NewMessage("", progress)
	}
	for name, messages := range map[string][]*broadcast.Message{
		"racer":     {board, counts(1)},
		"spectator": {board, counts(1), board, counts(1), board, board},
		"cup":       {counts(100)},
	} {
		b.Run(name+"/own", func(b *testing.B) {
			var frames []byte
			for b.Loop() {
				frames = frames[:0]
				for _, message := range messages {
					frames = appendMessage(frames, message, true)
				}
			}
		})
		b.Run(name+"/library", func(b *testing.B) {
			conn := new(bufferedConn)
			library := acceptBuffered(b, conn)
			for b.Loop() {
				conn.frames.Reset()
				for _, message := range messages {
					_, text := message.Parts()
					if err := library.Write(context.Background(), websocket.MessageText, text.Plain()); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
