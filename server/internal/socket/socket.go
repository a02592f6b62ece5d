// Package socket speaks the WebSocket protocol of docs/api.md.
package socket

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/acesup/acesup/server/internal/broadcast"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/limit"
	"github.com/acesup/acesup/server/internal/live"
)

const (
	// MaxMessageBytes is the largest message that is understood.
	MaxMessageBytes = 4 << 10
	// A larger one is skipped and refused, up to this size. Beyond it the socket is closed.
	maxSkippedBytes = 1 << 20

	// DefaultPingInterval is how often a peer is pinged, and also how long it has to answer.
	DefaultPingInterval = 10 * time.Second
	// pingGroups take their turns through the interval, so no socket needs a timer and no burst delays a move.
	pingGroups = 100
)

var errSignedOut = fault.New(fault.Unauthorized, "this device was signed out")

// Server runs accepted sockets until they end or it is closed.
type Server struct {
	limits limit.Limits
	stacks stacks

	running context.Context
	stop    context.CancelFunc
	// workers counts the sockets and the pinger.
	workers sync.WaitGroup

	mu        sync.Mutex
	groups    [pingGroups]map[*session]struct{}
	nextGroup int
}

// NewServer returns a server with no sockets. Call Close when done.
func NewServer(limits limit.Limits, pingInterval time.Duration) *Server {
	s := &Server{limits: limits, stacks: make(stacks, keptStacks)}
	for group := range s.groups {
		s.groups[group] = map[*session]struct{}{}
	}
	s.running, s.stop = context.WithCancel(context.Background())
	s.workers.Go(func() { s.watchPeers(pingInterval) })
	return s
}

// Close drops every socket and waits for them. Clients reconnect and resend what was not acknowledged.
func (s *Server) Close() {
	s.stop()
	for group := range pingGroups {
		for _, socket := range s.members(group) {
			socket.out.drop()
		}
	}
	s.workers.Wait()
	s.stacks.stop()
}

// Entry puts a socket into a room. Its error is sent to the client, and the socket closed.
type Entry func(ctx context.Context, outlet broadcast.Outlet) (*live.Viewer, error)

// Client is who opens a socket, and what they ask for.
type Client struct {
	// Player is whom messages are counted against. It is empty if unknown.
	Player string
	// Device is the ID by which Dismiss finds the socket. It is empty if the player is unknown.
	Device            string
	Watching, Compact bool
}

// Accept answers an upgrade request, whose origin the caller has checked. It returns once the
// socket is in its room, so that the request's memory is freed.
func (s *Server) Accept(w http.ResponseWriter, r *http.Request, client Client, enter Entry) {
	socket := &session{server: s, out: &outbox{mayReorder: !client.Watching, compact: client.Compact}}
	socket.limitKey, socket.device = cmp.Or(client.Player, rand.Text()), client.Device
	if !s.open(w, r, socket) {
		return
	}
	var err error
	if socket.viewer, err = enter(s.running, socket.out); err != nil {
		socket.out.Expel(fault.Public(err))
	}
	go socket.listen()
}

// Dismiss closes the sockets of devices that were signed out.
func (s *Server) Dismiss(devices map[string]bool) {
	for group := range pingGroups {
		for _, socket := range s.members(group) {
			if devices[socket.device] {
				socket.out.Expel(errSignedOut)
			}
		}
	}
}

// open upgrades the request, and reports whether the socket is now one of the server's.
func (s *Server) open(w http.ResponseWriter, r *http.Request, socket *session) bool {
	var err error
	if socket.conn, err = upgrade(w, r, &socket.out.wire); err != nil {
		return false
	}
	if !s.remember(socket) {
		_ = socket.conn.CloseNow()
		return false
	}
	return true
}

// remember reports false if the server is closed.
func (s *Server) remember(socket *session) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running.Err() != nil {
		return false
	}
	socket.group, s.nextGroup = s.nextGroup, (s.nextGroup+1)%pingGroups
	s.groups[socket.group][socket] = struct{}{}
	s.workers.Add(1)
	return true
}

func (s *Server) forget(socket *session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.groups[socket.group], socket)
	s.workers.Done()
}

func (s *Server) members(group int) []*session {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.AppendSeq(make([]*session, 0, len(s.groups[group])), maps.Keys(s.groups[group]))
}

// watchPeers drops connections whose network died without closing them, so that the room sees the player go.
func (s *Server) watchPeers(interval time.Duration) {
	ticker := time.NewTicker(interval / pingGroups)
	defer ticker.Stop()
	for group := 0; ; group = (group + 1) % pingGroups {
		select {
		case <-s.running.Done():
			return
		case <-ticker.C:
		}
		for _, socket := range s.members(group) {
			if socket.out.wire.heard.Swap(false) {
				socket.out.ping()
			} else {
				socket.out.drop()
			}
		}
	}
}
