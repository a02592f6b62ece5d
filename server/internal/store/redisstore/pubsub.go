package redisstore

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/acesup/acesup/server/internal/store"
)

const (
	pulseInterval = 2 * time.Second
	// A line that has not even carried a pulse for this long is dead, and is replaced.
	silenceLimit = 5 * time.Second
	retryPause   = 250 * time.Millisecond
)

// publishScript names a key so that it runs on the master. A replica would accept a bare SPUBLISH.
var publishScript = redis.NewScript(`return redis.call('SPUBLISH', ARGV[1], '')`)

// listener keeps a subscription for each log that has a subscriber, on the master that holds the log.
// go-redis cannot: it sends all of a cluster's sharded subscriptions to one shard, and renews them in
// one command, which a cluster refuses.
type listener struct {
	*Store
	// lines is by the master's address. It and homes belong to the goroutine of run.
	lines map[string]*line
	homes map[string]*line
	woken chan struct{}

	mu sync.Mutex
	// unsettled holds the logs whose subscription is not known to be as it should, and when to next see to each.
	unsettled map[string]time.Time
}

// line is a connection that listens to one master. One that fails is not mended, but replaced.
type line struct {
	*redis.PubSub
	// A line is left alone until it is connected, so that a dead shard does not hold up the others.
	isConnected, isBroken atomic.Bool
}

func (l *line) isUsable() bool { return l != nil && l.isConnected.Load() && !l.isBroken.Load() }

func newListener(s *Store) *listener {
	return &listener{
		Store: s, lines: map[string]*line{}, homes: map[string]*line{},
		woken: make(chan struct{}, 1), unsettled: map[string]time.Time{},
	}
}

// Subscribe implements store.Logs.
func (s *Store) Subscribe(log string) (<-chan store.Entry, func()) {
	subscriber := s.fanout.Add(log)
	s.listener.unsettle(log)
	return subscriber, func() {
		if s.fanout.Remove(log, subscriber) {
			s.listener.unsettle(log)
		}
	}
}

func (l *listener) unsettle(log string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.unsettled[log] = time.Time{}
	l.wake()
}

// hurry has every unsettled log seen to at once.
func (l *listener) hurry() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for log := range l.unsettled {
		l.unsettled[log] = time.Time{}
	}
	l.wake()
}

func (l *listener) wake() {
	select {
	case l.woken <- struct{}{}:
	default:
	}
}

func (l *listener) run(ctx context.Context) {
	pulses := time.NewTicker(pulseInterval)
	defer pulses.Stop()
	var retry <-chan time.Time
	for ctx.Err() == nil {
		select {
		case <-l.woken:
		case <-retry:
		case <-pulses.C:
			l.pulse(ctx)
		case <-ctx.Done():
		}
		l.dropBrokenLines(ctx)
		if retry = nil; !l.settle(ctx) {
			retry = time.After(retryPause)
		}
	}
	for _, line := range l.lines {
		_ = line.Close()
	}
}

func (l *listener) dropBrokenLines(ctx context.Context) {
	for address, line := range l.lines {
		if !line.isBroken.Load() {
			continue
		}
		_ = line.Close()
		delete(l.lines, address)
		l.doubtLayout(ctx)
		l.mu.Lock()
		for log, home := range l.homes {
			if home == line {
				delete(l.homes, log)
				l.unsettled[log] = time.Now().Add(retryPause)
			}
		}
		l.mu.Unlock()
	}
}

// settle subscribes and unsubscribes, and reports whether nothing is left to do. A log that
// has a subscriber stays unsettled until Redis confirms the subscription.
func (l *listener) settle(ctx context.Context) (isDone bool) {
	var wanted, unwanted []string
	l.mu.Lock()
	for log, due := range l.unsettled {
		if !l.fanout.Has(log) {
			unwanted = append(unwanted, log)
			delete(l.unsettled, log)
		} else if time.Now().After(due) {
			wanted = append(wanted, log)
			l.unsettled[log] = time.Now().Add(retryPause)
		}
	}
	isDone = len(l.unsettled) == 0
	l.mu.Unlock()

	for _, log := range unwanted {
		l.leave(ctx, log)
	}
	for _, log := range wanted {
		l.join(ctx, log)
	}
	return isDone
}

func (l *listener) join(ctx context.Context, log string) {
	master, err := l.masterOf(ctx, l.channels.shared(log))
	if err != nil {
		return
	}
	home, isOpen := l.lines[master.Options().Addr]
	if !isOpen {
		home = &line{PubSub: master.SSubscribe(ctx)}
		l.lines[master.Options().Addr] = home
		l.workers.Go(func() { l.receive(ctx, home) })
	}
	if !home.isUsable() {
		return
	}
	if l.homes[log] != home {
		l.leave(ctx, log)
		l.homes[log] = home
	}
	if home.SSubscribe(ctx, l.channels.shared(log), l.channels.own(log)) != nil {
		home.isBroken.Store(true)
	}
}

func (l *listener) leave(ctx context.Context, log string) {
	home := l.homes[log]
	delete(l.homes, log)
	if home.isUsable() && home.SUnsubscribe(ctx, l.channels.shared(log), l.channels.own(log)) != nil {
		home.isBroken.Store(true)
	}
}

// pulse sends each line a message by the way that writes go. That gives it something to hear, and
// exposes a line to a server that still answers but is no longer the master.
func (l *listener) pulse(ctx context.Context) {
	samples := map[*line]string{}
	l.mu.Lock()
	for log, home := range l.homes {
		if _, isUnsettled := l.unsettled[log]; !isUnsettled {
			samples[home] = log
		}
	}
	l.mu.Unlock()

	ctx, cancel := context.WithTimeout(ctx, pulseInterval)
	defer cancel()
	var pulses sync.WaitGroup
	for line, log := range samples {
		pulses.Go(func() {
			heard, err := publishScript.Run(ctx, l.client, []string{logPrefix + log}, l.channels.own(log)).Int()
			if err == nil && heard == 0 {
				line.isBroken.Store(true)
			}
		})
	}
	pulses.Wait()
}

// receive is used in place of go-redis's Channel, whose health check never notices a silent line.
func (l *listener) receive(ctx context.Context, from *line) {
	defer l.wake()
	defer from.isBroken.Store(true)
	if from.Ping(ctx) != nil {
		return
	}
	from.isConnected.Store(true)
	l.hurry()
	for {
		message, err := from.ReceiveTimeout(ctx, silenceLimit)
		if _, isMoved := redis.IsMovedError(err); isMoved {
			// The log stays unsettled, and is tried again on its new master.
			l.doubtLayout(ctx)
		} else if err != nil {
			return
		}
		switch message := message.(type) {
		case *redis.Subscription:
			if log, isShared := l.channels.logOf(message.Channel); isShared {
				l.confirm(log, message.Kind == "ssubscribe")
			}
		case *redis.Message:
			if log, isShared := l.channels.logOf(message.Channel); isShared {
				// An empty or malformed message becomes the zero entry, which sends subscribers to the log.
				entry, _ := parseEntry(message.Payload)
				l.fanout.Deliver(log, entry)
			}
		}
	}
}

// confirm takes Redis's word on a subscription. It ends one unasked when the log moves to another shard.
func (l *listener) confirm(log string, isSubscribed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if isSubscribed != l.fanout.Has(log) {
		l.unsettled[log] = time.Time{}
		l.wake()
	} else if isSubscribed {
		delete(l.unsettled, log)
		l.fanout.Deliver(log, store.Entry{})
	}
}
