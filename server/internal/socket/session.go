package socket

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/coder/websocket"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/metrics"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
)

// request is any message from a client. Its Type says which other fields count.
type request struct {
	Type     string   `json:"type"`
	Race     int      `json:"race"`
	N        int      `json:"n"`
	Move     string   `json:"move"`
	Player   string   `json:"player"`
	Follows  []string `json:"ids"`
	Strength string   `json:"strength"`
	Locked   *bool    `json:"locked"`
	Learning bool     `json:"learning"`
	Emoji    string   `json:"emoji"`
	room.Change
}

// session handles one socket's messages, in order.
type session struct {
	server *Server
	conn   *websocket.Conn
	out    *outbox
	// viewer is nil if the socket was refused entry, or only reads. One that reads has unsubscribe.
	viewer      *live.Viewer
	unsubscribe func()
	limitKey    string
	device      string
	group       int
	// conflicted means that the socket's queued moves were made on a board that another tab changed.
	conflicted bool
}

func (s *session) handle(ctx context.Context, message []byte) {
	req, err := parse(message)
	if tooFast := s.server.limits.Messages.Take(s.limitKey); tooFast != nil {
		err = tooFast
	}
	if err == nil {
		err = s.obey(ctx, req)
	}
	if err == nil || ctx.Err() != nil {
		return
	}
	if !errors.Is(err, room.ErrNoChange) {
		s.refuse(req, fault.Public(err))
	}
	if req.Type == "move" {
		s.viewer.RepeatBoard()
	}
}

func parse(message []byte) (req request, err error) {
	if len(message) > MaxMessageBytes {
		return req, fault.New(fault.TooLarge, "a message can have at most %d bytes", MaxMessageBytes)
	}
	err = protocol.Decode(message, &req)
	return req, err
}

func (s *session) refuse(req request, reason *fault.Error) {
	if reason.Code == fault.Unavailable || reason.Code == fault.Internal || reason.Code == fault.NotFound {
		// A move may or may not have been stored. Closing makes the client resend it, where
		// a refusal would make it drop its queue.
		s.out.Expel(reason)
		return
	}
	refusal := protocol.Error{Type: "error", Error: reason}
	if req.Type == "move" {
		refusal.N = &req.N
	}
	s.viewer.Answer(refusal)
}

func (s *session) obey(ctx context.Context, req request) error {
	switch req.Type {
	case "move":
		return s.move(ctx, req)
	case "start":
		return s.viewer.Act(ctx, room.Event{Kind: room.Started, Race: req.Race, Change: req.Change})
	case "restart":
		return s.viewer.Act(ctx, room.Event{Kind: room.Restarted, Race: req.Race, N: req.N})
	case "resign":
		return s.viewer.Act(ctx, room.Event{Kind: room.Resigned, Race: req.Race})
	case "end":
		return s.viewer.Act(ctx, room.Event{Kind: room.Ended, Race: req.Race})
	case "end_soon":
		return s.viewer.Act(ctx, room.Event{Kind: room.EndingSoon, Race: req.Race})
	case "end_round":
		return s.viewer.Act(ctx, room.Event{Kind: room.RoundEnded, Race: req.Race})
	case "void_round":
		return s.viewer.Act(ctx, room.Event{Kind: room.RoundVoided, Race: req.Race})
	case "end_cup":
		return s.viewer.Act(ctx, room.Event{Kind: room.CupEnded, Race: req.Race})
	case "rename":
		return s.viewer.Act(ctx, room.Event{Kind: room.Masked, Target: req.Player})
	case "readmit":
		return s.viewer.Act(ctx, room.Event{Kind: room.Readmitted, Target: req.Player})
	case "settings":
		return s.viewer.Act(ctx, room.Event{Kind: room.Configured, Change: req.Change})
	case "remove":
		return s.viewer.Act(ctx, room.Event{Kind: room.Removed, Target: req.Player})
	case "add_bot":
		return s.viewer.Act(ctx, room.Event{Kind: room.BotAdded, Name: cmp.Or(req.Strength, "club")})
	case "lock":
		return s.viewer.Act(ctx, room.Event{Kind: room.Locked, Locked: req.Locked == nil || *req.Locked})
	case "learning":
		return s.viewer.Act(ctx, room.Event{Kind: room.Learning, Learning: req.Learning})
	case "hand_over":
		return s.viewer.Act(ctx, room.Event{Kind: room.HandedOver, Target: req.Player})
	case "react":
		if err := s.server.limits.Reactions.Take(s.limitKey); err != nil {
			return err
		}
		return s.viewer.Act(ctx, room.Event{Kind: room.Reacted, Name: req.Emoji})
	case "hint":
		return s.viewer.Hint(ctx, req.Race)
	case "follow":
		return s.viewer.Follow(req.Follows)
	case "sync":
		s.conflicted = false
		return s.viewer.Sync(ctx)
	case "ping":
		s.viewer.Answer(protocol.Pong{Type: "pong", Now: s.viewer.Now().UnixMilli()})
		return nil
	}
	return fault.New(fault.BadRequest, "%.30q is not a type of message that this server knows", req.Type)
}

func (s *session) move(ctx context.Context, req request) error {
	if s.conflicted {
		return fault.New(fault.Conflict, "another tab changed this game: send sync before moving again")
	}
	move, err := engine.ParseMove(req.Move)
	if err != nil {
		return fault.New(fault.IllegalMove, "%v", err)
	}
	began := time.Now()
	err = s.viewer.Act(ctx, room.Event{Kind: room.Moved, Race: req.Race, N: req.N, Move: move, RoundTrip: s.out.wire.meter.roundTrip()})
	if err == nil {
		metrics.MoveSeconds.Observe(time.Since(began).Seconds())
	}
	s.conflicted = fault.Is(err, fault.Conflict)
	return err
}
