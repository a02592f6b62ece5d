package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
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

// result is what one run measured.
type result struct {
	name string
	load load
	latencies
	processors
	// The server's resident bytes, before any room was made and at the end.
	emptyMemory, memory int
	ratedGames          int
}

// memoryPerSocket is 0 where the sockets are too few to show against the rest.
func (r result) memoryPerSocket() float64 {
	if r.load.sockets() < 100 {
		return 0
	}
	return float64(r.memory-r.emptyMemory) / float64(r.load.sockets())
}

func (s *suite) trial(ctx context.Context, who contender, l load) (result, error) {
	s.say("%s, %v: starting", who.name, l)
	measured := result{name: who.name, load: l}
	err := s.onNewServer(ctx, who.program, who.flags, func(server, redis *process) error {
		return s.measure(ctx, who.dialect(server.address), server, redis, &measured)
	})
	if err != nil {
		return result{}, fmt.Errorf("%s, %v: %w", who.name, l, err)
	}
	return measured, nil
}

// onNewServer starts a server and a Redis, which syncs every write as in docker-compose.yml, and stops them after the run.
func (s *suite) onNewServer(ctx context.Context, program string, flags []string, run func(server, redis *process) error) error {
	folder, err := os.MkdirTemp(s.folder, "redis-")
	if err != nil {
		return err
	}
	redis, err := start(ctx, "redis-server", func(host, port string) []string {
		return []string{"--bind", host, "--port", port, "--dir", folder, "--save", "", "--appendonly", "yes", "--appendfsync", "always"}
	})
	if err != nil {
		return err
	}
	defer redis.stop()
	var metricsAddress string
	if program == s.Server {
		if metricsAddress, err = freeAddress(ctx); err != nil {
			return err
		}
		flags = append([]string{"--metrics-addr", metricsAddress}, flags...)
	}
	server, err := start(ctx, program, func(host, port string) []string {
		return append([]string{"--addr", net.JoinHostPort(host, port), "--redis", "redis://" + redis.address}, flags...)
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

func (s *suite) measure(ctx context.Context, speech dialect, server, redis *process, into *result) (err error) {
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

type reading struct {
	server, redis, own, stolen usage
	rating                     ratingWork
}

// processors holds the CPU that a run took, in cores. That of ratings is part of the server's.
type processors struct{ serverCPU, ratingCPU, redisCPU, ownCPU, stolenCPU float64 }

func (r reading) since(before reading, span time.Duration) processors {
	cores := func(from, to usage) float64 { return (to.cpu - from.cpu).Seconds() / span.Seconds() }
	return processors{
		cores(before.server, r.server), cores(before.rating.usage, r.rating.usage),
		cores(before.redis, r.redis), cores(before.own, r.own), cores(before.stolen, r.stolen),
	}
}

func read(ctx context.Context, server, redis *process) (r reading, err error) {
	var errs [5]error
	r.server, errs[0] = server.usage()
	r.redis, errs[1] = redis.usage()
	r.own, errs[2] = usageOf(os.Getpid())
	r.stolen, errs[3] = stolenByHost()
	r.rating, errs[4] = server.ratingWork(ctx)
	return r, errors.Join(errs[:]...)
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
