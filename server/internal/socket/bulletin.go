package socket

import (
	"context"
	"net/http"

	"github.com/acesup/acesup/server/internal/broadcast"
	"github.com/acesup/acesup/server/internal/fault"
)

// Subscription has messages sent to an outlet until leave is called. Its error is sent to the client, and the socket closed.
type Subscription func(ctx context.Context, outlet broadcast.Outlet) (leave func(), err error)

// AcceptReader is Accept for a socket that is in no room. Whatever the client sends is ignored.
func (s *Server) AcceptReader(w http.ResponseWriter, r *http.Request, subscribe Subscription) {
	socket := &session{server: s, out: &outbox{}}
	if !s.open(w, r, socket) {
		return
	}
	var err error
	if socket.unsubscribe, err = subscribe(s.running, socket.out); err != nil {
		socket.out.Expel(fault.Public(err))
	}
	go socket.listen()
}
