package main

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// dialers is how many connections are being made at once.
	dialers = 32
	// patience bounds each wait for the server.
	patience     = time.Minute
	pollInterval = 10 * time.Millisecond
	// timeToGetReady comes before moves that are due at once.
	timeToGetReady = 100 * time.Millisecond
)

// crowd is all the sockets of one run. The first error of any of them ends its context.
type crowd struct {
	server  dialect
	clients []*client
	late    *lateness
	began   atomic.Pointer[time.Time]
	// How many sockets have come to each stage.
	connected, dealtIn, done atomic.Int64

	fail    context.CancelCauseFunc
	workers sync.WaitGroup
}

// newCrowd returns the context to pass to the crowd's methods. Call disperse when done.
func newCrowd(ctx context.Context, server dialect) (*crowd, context.Context) {
	c := &crowd{server: server}
	ctx, c.fail = context.WithCancelCause(ctx)
	return c, ctx
}

// gather opens the rooms, connects everyone and has the cards dealt.
func (c *crowd) gather(ctx context.Context, rooms []*room, spectators int) error {
	for _, r := range rooms {
		for seat := range r.racers {
			c.clients = append(c.clients, newClient(c, r, seat))
		}
		for range spectators {
			c.clients = append(c.clients, newClient(c, r, watching))
		}
	}
	if err := forEach(ctx, rooms, c.server.open); err != nil {
		return err
	}
	if err := forEach(ctx, c.clients, c.connect); err != nil {
		return err
	}
	if err := c.await(ctx, &c.connected, "greeted"); err != nil {
		return err
	}
	for _, socket := range c.racers() {
		if err := socket.send(c.server.request(socket.room, socket.seat, 0)); err != nil {
			return err
		}
	}
	return c.await(ctx, &c.dealtIn, "dealt in")
}

func (c *crowd) connect(ctx context.Context, socket *client) (err error) {
	if socket.conn, err = c.server.dial(ctx, socket.room, socket.seat); err != nil {
		return fmt.Errorf("cannot open socket %d of %d: %w", c.connected.Load()+1, len(c.clients), err)
	}
	c.workers.Go(func() { c.fail(listen(socket.conn, socket.receive)) })
	return nil
}

// play returns once the duration is over and every socket has seen the end of its race.
func (c *crowd) play(ctx context.Context, duration time.Duration) error {
	c.began.Store(new(time.Now().Add(timeToGetReady)))
	for _, socket := range c.racers() {
		c.workers.Go(func() {
			if err := socket.play(ctx); err != nil {
				c.fail(err)
			}
		})
	}
	if err := sleep(ctx, duration-c.elapsed()); err != nil {
		return err
	}
	return c.await(ctx, &c.done, "told the results")
}

// disperse closes every socket and returns what they measured.
func (c *crowd) disperse() (all latencies) {
	c.fail(nil)
	for _, socket := range c.clients {
		if socket.conn != nil {
			_ = socket.conn.CloseNow()
		}
	}
	c.workers.Wait()
	for _, socket := range c.clients {
		all.merge(socket.latencies)
	}
	all.sort()
	return all
}

func (c *crowd) racers() (racers []*client) {
	for _, socket := range c.clients {
		if socket.seat != watching {
			racers = append(racers, socket)
		}
	}
	return racers
}

// elapsed is 0 until play begins.
func (c *crowd) elapsed() time.Duration {
	if began := c.began.Load(); began != nil {
		return time.Since(*began)
	}
	return 0
}

func (c *crowd) await(ctx context.Context, stage *atomic.Int64, what string) error {
	return awaitCount(ctx, stage, len(c.clients), what)
}

func awaitCount(ctx context.Context, stage *atomic.Int64, sockets int, what string) error {
	for deadline := time.Now().Add(patience); int(stage.Load()) < sockets; {
		if time.Now().After(deadline) {
			return fmt.Errorf("only %d of %d sockets were %s within %v", stage.Load(), sockets, what, patience)
		}
		if err := sleep(ctx, pollInterval); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func forEach[T any](ctx context.Context, items []T, do func(context.Context, T) error) error {
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	group, limited := errgroup.WithContext(limited)
	group.SetLimit(dialers)
	for _, item := range items {
		group.Go(func() error { return do(limited, item) })
	}
	if err := group.Wait(); ctx.Err() == nil {
		return err
	}
	return context.Cause(ctx)
}
