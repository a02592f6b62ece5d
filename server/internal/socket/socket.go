// Package socket speaks the WebSocket protocol of docs/api.md.
package socket

import (
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/limit"
	"github.com/acesup/acesup/server/internal/rooms"
)

const (
	// MaxMessageBytes is the largest message that is understood.
	MaxMessageBytes = 4 << 10
	// A larger one is skipped and refused, up to this size. Beyond it the socket is closed.
	maxSkippedBytes = 1 << 20

	// DefaultPingInterval is how often a peer is pinged, and also how long it has to answer.
	DefaultPingInterval = 10 * time.Second
)

// Server runs accepted sockets until they end or it is closed.
type Server struct {
	hub          *rooms.Hub
	limits       limit.Limits
	pingInterval time.Duration

	mu      sync.Mutex
	running context.Context
	stop    context.CancelFunc
	sockets sync.WaitGroup
}

// NewServer returns a server for a hub's rooms.
func NewServer(hub *rooms.Hub, limits limit.Limits, pingInterval time.Duration) *Server {
	s := &Server{hub: hub, limits: limits, pingInterval: pingInterval}
	s.running, s.stop = context.WithCancel(context.Background())
	return s
}

// Close drops every socket and waits for them. Clients reconnect and resend what was not acknowledged.
func (s *Server) Close() {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	s.sockets.Wait()
}

// Entry puts a socket into a room. Its error is sent to the client, and the socket closed.
type Entry func(ctx context.Context, outlet rooms.Outlet) (*rooms.Viewer, error)

// Adopt takes over a connection and returns at once, so that the HTTP request's memory is freed.
// Messages are counted against the player, whose ID is empty if unknown.
func (s *Server) Adopt(conn *websocket.Conn, player string, enter Entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running.Err() != nil {
		_ = conn.CloseNow()
		return
	}
	s.sockets.Go(func() { s.serve(conn, cmp.Or(player, rand.Text()), enter) })
}

func (s *Server) serve(conn *websocket.Conn, limitKey string, enter Entry) {
	ctx, drop := context.WithCancel(s.running)
	out := &outbox{conn: conn, ctx: ctx, drop: drop}
	defer out.close()
	conn.SetReadLimit(maxSkippedBytes)

	viewer, err := enter(ctx, out)
	if err != nil {
		out.Expel(fault.Public(err))
		out.writer.Wait()
		return
	}
	defer viewer.Leave()
	s.watchPeer(out)

	session := &session{server: s, out: out, viewer: viewer, limitKey: limitKey}
	for {
		message, err := read(ctx, conn)
		if err != nil {
			return
		}
		if !out.expelled() {
			session.handle(ctx, message)
		}
	}
}

// read returns a message, cut off just past the size limit.
func read(ctx context.Context, conn *websocket.Conn) ([]byte, error) {
	_, reader, err := conn.Reader(ctx)
	if err != nil {
		return nil, err
	}
	message, err := io.ReadAll(io.LimitReader(reader, MaxMessageBytes+1))
	if err == nil && len(message) > MaxMessageBytes {
		_, err = io.Copy(io.Discard, reader)
	}
	return message, err
}

// watchPeer drops a connection whose network died without closing it, so that the room sees the player go.
func (s *Server) watchPeer(out *outbox) {
	time.AfterFunc(s.pingInterval, func() {
		ctx, cancel := context.WithTimeout(out.ctx, s.pingInterval)
		defer cancel()
		if out.conn.Ping(ctx) != nil {
			out.drop()
			return
		}
		s.watchPeer(out)
	})
}
