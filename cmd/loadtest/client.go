package main

import (
	"bytes"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/coder/websocket"
)

// client is one socket of a crowd.
type client struct {
	*witness
	crowd *crowd
	conn  *websocket.Conn
	// Each tells the crowd, once, that this socket has come that far.
	connected, dealtIn, done func()
}

func newClient(all *crowd, r *room, seat int) *client {
	return &client{
		witness:   newWitness(r, seat),
		crowd:     all,
		connected: sync.OnceFunc(func() { all.connected.Add(1) }),
		dealtIn:   sync.OnceFunc(func() { all.dealtIn.Add(1) }),
		done:      sync.OnceFunc(func() { all.done.Add(1) }),
	}
}

// listen hands over every message until the socket ends, which is always an error.
func listen(conn *websocket.Conn, receive func(text []byte) error) error {
	var received bytes.Buffer
	for {
		// A context that can end would cost every read a timer. The crowd closes the socket instead.
		_, reader, err := conn.Reader(context.Background())
		if received.Reset(); err == nil {
			_, err = received.ReadFrom(reader)
		}
		if err != nil {
			return fmt.Errorf("a socket ended early: %w", err)
		}
		if err := receive(received.Bytes()); err != nil {
			return err
		}
	}
}

func (c *client) receive(text []byte) error {
	at, counted := c.crowd.elapsed(), len(c.rivalsCount)
	for line := range bytes.Lines(text) {
		if err := c.hear(bytes.TrimSpace(line), at); err != nil {
			return fmt.Errorf("%w, in room %s on receiving %s", err, c.room.code, line)
		}
	}
	c.reportProgress()
	return c.crowd.late.note(c.rivalsCount[counted:])
}

func (c *client) hear(line []byte, at time.Duration) error {
	facts, err := c.room.read(c.crowd.server, line)
	if err != nil {
		return err
	}
	for _, f := range facts {
		if f.kind == pinged {
			err = c.send(line)
		} else {
			err = c.note(f, at)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *client) reportProgress() {
	if c.greeted {
		c.connected()
	}
	if c.isDealtIn() {
		c.dealtIn()
	}
	awaitsPlaces := c.crowd.server.judges() && len(c.room.racers) > 0 && !c.finished
	if !awaitsPlaces && c.sawEveryEnd() {
		c.done()
	}
}

// play sends each move when it is due, whether or not the last has been answered.
func (c *client) play(ctx context.Context) error {
	steps := c.room.racers[c.seat].script
	for i := 1; i < len(steps); i++ {
		request := c.crowd.server.request(c.room, c.seat, i)
		if err := sleep(ctx, steps[i].due-c.crowd.elapsed()); err != nil {
			return err
		}
		c.sending.add(c.crowd.elapsed() - steps[i].due)
		if err := c.send(request); err != nil {
			return err
		}
	}
	return nil
}

func (c *client) send(request []byte) error {
	if request == nil {
		return nil
	}
	return c.conn.Write(context.Background(), websocket.MessageText, request)
}

func sleep(ctx context.Context, span time.Duration) error {
	select {
	case <-time.After(span):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
