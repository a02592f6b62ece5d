package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"

	"github.com/coder/websocket"
)

// Types for what the peer says outside of publications.
const (
	peerStored = "peer stored"
	peerPing   = "peer ping"
)

const (
	// The peer's commands are numbered: the greeting, and then the steps.
	connectID   = 1
	firstStepID = 2
	// playerIDLength is that of the product's IDs.
	playerIDLength = 16
)

// relay speaks centrifuge's JSON protocol to the program in peer/. That knows no rules, so a racer
// publishes the board and count that the product would send, as one publication a move.
type relay struct{ address string }

func (relay) open(_ context.Context, r *room) error {
	for seat := range r.racers {
		r.racers[seat].ID = rand.Text()[:playerIDLength]
	}
	return nil
}

func (p relay) dial(ctx context.Context, r *room, seat int) (*websocket.Conn, error) {
	conn, err := dial(ctx, "ws://"+p.address+"/", "")
	if err != nil {
		return nil, err
	}
	hello := map[string]any{"room": r.code, "seat": seat}
	return conn, conn.Write(ctx, websocket.MessageText, encode(map[string]any{"id": connectID, "connect": map[string]any{"data": hello}}))
}

func (relay) request(r *room, seat, step int) []byte {
	who := r.racers[seat]
	s := who.script[step]
	news := []any{map[string]any{
		"type": "board", "race": 1, "player": who.ID, "n": s.n, "piles": s.position.Piles(), "stock": s.position.Stock(),
		"left": s.position.Left(), "status": s.status, "undoable": s.undoable, "chance": 0.125,
	}}
	if who.script.changesCount(step) {
		count := map[string]any{"id": who.ID, "left": s.position.Left(), "status": s.status, "time": s.due.Milliseconds(), "assisted": true}
		news = append(news, map[string]any{"type": "progress", "race": 1, "players": []any{count}})
	}
	return encode(map[string]any{"id": firstStepID + step, "publish": map[string]any{"channel": r.code, "data": news}})
}

func (relay) decode(line []byte) ([]message, error) {
	var reply struct {
		ID    int
		Error *struct{ Message string }
		Push  *struct{ Pub struct{ Data []message } }
	}
	switch err := json.Unmarshal(line, &reply); {
	case err != nil:
		return nil, err
	case reply.Error != nil:
		return nil, fmt.Errorf("the peer refused a request: %s", reply.Error.Message)
	case reply.Push != nil:
		return reply.Push.Pub.Data, nil
	case reply.ID == connectID:
		return []message{{Type: "room"}}, nil
	case reply.ID >= firstStepID:
		return []message{{Type: peerStored, N: reply.ID - firstStepID}}, nil
	}
	return []message{{Type: peerPing}}, nil
}

func (relay) judges() bool { return false }
