package main

import (
	"context"
	"fmt"
	"hash/maphash"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/acesup/acesup/engine"
)

// watching is the seat of a spectator.
const watching = -1

// dialect is how to speak to one kind of server.
type dialect interface {
	// open makes a room, and fills in its code and its racers' identities.
	open(ctx context.Context, r *room) error
	// dial connects a seat, or a spectator.
	dial(ctx context.Context, r *room, seat int) (*websocket.Conn, error)
	// request returns what a racer sends for a step, which may be nothing.
	request(r *room, seat, step int) []byte
	// decode reads one line of a WebSocket message.
	decode(line []byte) ([]message, error)
	// judges reports whether the server ends a race with places.
	judges() bool
}

type racer struct {
	ID     string `json:"id"`
	Token  string `json:"token"`
	script script
}

// room is one room of a load, and all that must happen in it.
type room struct {
	code   string
	seed   engine.Seed
	level  engine.Level
	racers []racer

	// checked holds each checkedLine by its hash. A crowd gets the same lines, and parsing them for
	// everyone would cost more than the server spends. A lock here would hold up the racers.
	checked sync.Map
}

type checkedLine struct {
	text  string
	facts []fact
}

var hashSeed = maphash.MakeSeed()

// newRoom gives the same games for the same number, so that every server gets the same work.
func newRoom(number, racers int, level engine.Level, duration time.Duration) (*room, error) {
	seed, err := engine.ParseSeed(fmt.Sprint(number + 1))
	if err != nil {
		return nil, err
	}
	r := &room{code: fmt.Sprint("r", number), seed: seed, level: level}
	for seat := range racers {
		random := rand.New(rand.NewPCG(uint64(number), uint64(seat)))
		r.racers = append(r.racers, racer{script: newScript(seed, level, duration, random)})
	}
	return r, nil
}

// read returns what a line says, or an error if that is not what the scripts lead to.
func (r *room) read(server dialect, line []byte) ([]fact, error) {
	hash := maphash.Bytes(hashSeed, line)
	found, _ := r.checked.Load(hash)
	if known, ok := found.(*checkedLine); ok && known.text == string(line) {
		return known.facts, nil
	}
	messages, err := server.decode(line)
	if err != nil {
		return nil, err
	}
	var facts []fact
	for _, m := range messages {
		found, err := r.check(m)
		if err != nil {
			return nil, err
		}
		facts = append(facts, found...)
	}
	r.checked.Store(hash, &checkedLine{string(line), facts})
	return facts, nil
}
