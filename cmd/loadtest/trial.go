package main

import (
	"context"
	"fmt"
	"net"
	"runtime"
	"time"
)

// contender is a server program and how to speak to it.
type contender struct {
	name    string
	program string
	flags   []string
	dialect func(address string) dialect
}

func (s *suite) product() contender {
	return contender{"acesup", s.Server, []string{"--rate-limit=false"}, func(address string) dialect { return product{address} }}
}

func (s *suite) peer() contender {
	return contender{name: "peer", program: s.Peer, dialect: func(address string) dialect { return relay{address} }}
}

// result is what one run measured.
type result struct {
	name string
	load load
	latencies
	processors
	// The server's resident bytes, before any room was made and at the end.
	emptyMemory, memory int
	ratedGames          int
	// batch is how long the peer batched for spectators.
	batch time.Duration
}

// memoryPerSocket is 0 where the sockets are too few to show against the rest.
func (r result) memoryPerSocket() float64 {
	if r.load.sockets() < 100 {
		return 0
	}
	return float64(r.memory-r.emptyMemory) / float64(r.load.sockets())
}

// forEachMove turns cores into microseconds for each move. It is 0 where no one moves.
func (r result) forEachMove(cores float64) float64 {
	if len(r.acknowledgement) == 0 {
		return 0
	}
	return cores * float64(r.span.Microseconds()) / float64(len(r.acknowledgement))
}

func (s *suite) trial(ctx context.Context, who contender, l load) (result, error) {
	s.say("%s, %v: starting", who.name, l)
	measured := result{name: who.name, load: l}
	err := s.onNewServer(ctx, who.program, who.flags, l.shards, func(server *process, redis shards) error {
		return s.measure(ctx, who.dialect(server.address), server, redis, &measured)
	})
	if err != nil {
		return result{}, fmt.Errorf("%s, %v: %w", who.name, l, err)
	}
	return measured, nil
}

// onNewServer starts a server and a Redis of so many shards, and stops them after the run.
func (s *suite) onNewServer(ctx context.Context, program string, flags []string, shardCount int, run func(*process, shards) error) error {
	redis, err := startRedis(ctx, s.folder, shardCount)
	defer redis.stop()
	if err != nil {
		return err
	}
	var metricsAddress string
	if program == s.Server {
		if metricsAddress, err = freeAddress(ctx); err != nil {
			return err
		}
		flags = append([]string{"--metrics-addr", metricsAddress}, flags...)
	}
	server, err := start(ctx, program, func(host, port string) []string {
		return append([]string{"--addr", net.JoinHostPort(host, port), "--redis", redis.url()}, flags...)
	})
	if err != nil {
		return err
	}
	server.metricsAddress = metricsAddress
	err = run(server, redis)
	if server.stop(); err != nil {
		return fmt.Errorf("%w\nThe server's last output:\n%s", err, tail(server.output.String()))
	}
	return nil
}

func (s *suite) measure(ctx context.Context, speech dialect, server *process, redis shards, into *result) (err error) {
	rooms := make([]*room, into.load.rooms)
	for number := range rooms {
		if rooms[number], err = newRoom(number, into.load.racers, s.Level, s.Duration); err != nil {
			return err
		}
	}
	if into.emptyMemory, err = server.awaitQuiet(ctx); err != nil {
		return err
	}
	held, err := s.holdGames(ctx, product{server.address}, into.load)
	defer held.drop()
	if err != nil {
		return err
	}
	all, ctx := newCrowd(ctx, speech)
	all.late = newLateness(into.load.limit, rooms)
	defer func() { into.latencies = all.disperse() }()
	defer s.showProgress(all, into)()
	if err := all.gather(ctx, rooms, into.load.spectators); err != nil {
		return err
	}
	runtime.GC()
	if err := held.end(ctx); err != nil {
		return err
	}
	before, err := read(ctx, server, redis)
	if err != nil {
		return err
	}
	if err := all.play(ctx, s.Duration); err != nil {
		return err
	}
	after, err := read(ctx, server, redis)
	into.processors, into.memory = after.since(before, s.Duration), after.server.resident
	into.ratedGames = after.rating.games - before.rating.games
	if err != nil || into.load.isUnrated {
		return err
	}
	return server.awaitRated(ctx, into.load.endings)
}

// showProgress prints a line every few seconds until stop is called.
func (s *suite) showProgress(all *crowd, of *result) (stop func()) {
	ticker, stopping := time.NewTicker(3*time.Second), make(chan struct{})
	go func() {
		for {
			select {
			case <-ticker.C:
				s.say("%s, %v: %d connected, %v of %v", of.name, of.load, all.connected.Load(), all.elapsed().Round(time.Second), s.Duration)
			case <-stopping:
				return
			}
		}
	}()
	return func() {
		ticker.Stop()
		stopping <- struct{}{}
	}
}

func tail(output string) string { return output[max(0, len(output)-1000):] }
