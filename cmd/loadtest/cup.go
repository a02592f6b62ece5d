package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/acesup/acesup/engine"
)

const (
	cupRacers = 300
	cupRounds = 3
)

// cup is one room of racers and a presenter's big screen, through the lobby and every round.
type cup struct {
	server product
	code   string
	level  engine.Level
	screen *guest
	racers []*guest
	rounds []*round
	// numbers holds each racer's index by ID. It is complete before any socket opens.
	numbers map[string]int
	// parsed holds each parsedText by its hash, since nearly all that a guest gets is also sent to the rest.
	parsed sync.Map
	// seated counts the guests who have been told of every racer.
	seated atomic.Int64

	fail    context.CancelCauseFunc
	workers sync.WaitGroup
}

// round is one race of the cup, and all that must happen in it.
type round struct {
	seed    string
	scripts []script
	began   atomic.Pointer[time.Time]
	// How many guests have come to each stage.
	dealtIn, done atomic.Int64
	// results is the message that finished the round, which must be the same for all.
	results atomic.Pointer[news]
}

func (r *round) elapsed() time.Duration {
	if began := r.began.Load(); began != nil {
		return time.Since(*began)
	}
	return 0
}

// newCup gives one racer each other stream, so that one run measures the bytes of all.
func (s *suite) newCup(server product) (*cup, error) {
	c := &cup{server: server, level: s.Level, numbers: map[string]int{}}
	c.screen = &guest{cup: c, number: watching, stream: s.Stream}
	for number := range max(len(streams)+1, int(cupRacers*min(1, s.Scale))) {
		c.racers = append(c.racers, &guest{cup: c, number: number, stream: s.Stream})
	}
	for i, other := range streams {
		c.racers[i].stream = other
	}
	for number := range cupRounds {
		r := &round{seed: strconv.Itoa(number + 1)}
		seed, err := engine.ParseSeed(r.seed)
		if err != nil {
			return nil, err
		}
		for racer := range c.racers {
			r.scripts = append(r.scripts, newDirectScript(seed, s.Level, s.Duration, rand.New(rand.NewPCG(uint64(number), uint64(racer)))))
		}
		c.rounds = append(c.rounds, r)
	}
	return c, nil
}

func (c *cup) guests() []*guest { return append(slices.Clip(c.racers), c.screen) }

// cupTrial plays a cup on the default limits, with everyone at one address.
func (s *suite) cupTrial(ctx context.Context) (measured cupResult, err error) {
	s.say("a cup: starting")
	err = s.onNewServer(ctx, s.Server, nil, 1, func(server *process, redis shards) error {
		c, err := s.newCup(product{server.address})
		if err != nil {
			return err
		}
		if _, err := server.awaitQuiet(ctx); err != nil {
			return err
		}
		playing, fail := context.WithCancelCause(ctx)
		c.fail = fail
		err = s.measureCup(playing, c, server, redis, &measured)
		c.disperse()
		measured.add(c)
		return err
	})
	if err != nil {
		return measured, fmt.Errorf("a cup: %w", err)
	}
	return measured, nil
}

// measureCup sets all CPU and bytes from the first countdown to the last result against only the time spent playing.
func (s *suite) measureCup(ctx context.Context, c *cup, server *process, redis shards, into *cupResult) error {
	if err := c.gather(ctx); err != nil {
		return err
	}
	runtime.GC()
	for _, g := range c.guests() {
		g.received.Store(0)
	}
	before, err := read(ctx, server, redis)
	if err != nil {
		return err
	}
	for number, r := range c.rounds {
		s.say("a cup: %d connected, round %d of %d", len(c.racers), number+1, len(c.rounds))
		if err := c.play(ctx, number+1); err != nil {
			return err
		}
		into.played += r.elapsed()
	}
	after, err := read(ctx, server, redis)
	into.processors = after.since(before, into.played)
	if err != nil {
		return err
	}
	return c.checkResults()
}

// gather signs everyone up and has them join through the lobby.
func (c *cup) gather(ctx context.Context) error {
	err := forEach(ctx, c.guests(), func(ctx context.Context, g *guest) error {
		return c.server.post(ctx, "players", "", map[string]any{"name": fmt.Sprint("Racer ", g.number+1)}, &g.racer)
	})
	if err != nil {
		return err
	}
	for _, g := range c.racers {
		c.numbers[g.ID] = g.number
	}
	var codes struct{ Code string }
	settings := map[string]any{
		"presenter": true, "rounds": len(c.rounds), "level": c.level, "countdown": 1, "time_limit": (maxDuration + 2*patience).Seconds(),
	}
	if err := c.server.post(ctx, "rooms", c.screen.Token, settings, &codes); err != nil {
		return err
	}
	c.code = codes.Code
	if err := c.screen.connect(ctx); err != nil {
		return err
	}
	if err := forEach(ctx, c.racers, func(limited context.Context, g *guest) error { return g.connect(limited) }); err != nil {
		return err
	}
	for _, g := range c.guests() {
		c.spawn(func() error { return g.keepPinging(ctx) })
	}
	return awaitCount(ctx, &c.seated, len(c.guests()), "told of every racer")
}

func (c *cup) play(ctx context.Context, race int) error {
	r := c.rounds[race-1]
	if err := c.screen.send(encode(map[string]any{"type": "start", "race": race, "seed": r.seed})); err != nil {
		return err
	}
	if err := awaitCount(ctx, &r.dealtIn, len(c.racers), "dealt in"); err != nil {
		return err
	}
	r.began.Store(new(time.Now().Add(timeToGetReady)))
	var last time.Duration
	for _, g := range c.racers {
		steps := r.scripts[g.number]
		last = max(last, steps[steps.last()].due)
		c.spawn(func() error { return g.play(ctx, race) })
	}
	if err := sleep(ctx, last-r.elapsed()); err != nil {
		return err
	}
	return awaitCount(ctx, &r.done, len(c.guests()), "told the results")
}

// spawn runs work whose failure ends the cup.
func (c *cup) spawn(work func() error) {
	c.workers.Go(func() {
		if err := work(); err != nil {
			c.fail(err)
		}
	})
}

func (c *cup) checkResults() error {
	var counted [][]standing
	for number, r := range c.rounds {
		results := r.results.Load()
		counted = append(counted, results.Players)
		err := checkPlaces(results.Players)
		if err == nil {
			err = checkTable(results.Cup.Table, counted)
		}
		if err != nil {
			return fmt.Errorf("%w, after round %d", err, number+1)
		}
	}
	return nil
}

func (c *cup) disperse() {
	c.fail(nil)
	for _, g := range c.guests() {
		if g.conn != nil {
			_ = g.conn.CloseNow()
		}
	}
	c.workers.Wait()
}
