package redisstore

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/acesup/acesup/server/internal/store"
)

const (
	pingInterval = 2 * time.Second
	// A link that has not even carried a pong for this long is dead, and is replaced.
	silenceLimit = 5 * time.Second
	retryPause   = 100 * time.Millisecond
)

// channelPrefixOf names the database, because all databases of a Redis share its channels: a copy of a
// room would otherwise take its events for the original's. Database 0 is named too, so that it is deaf
// to a server of format 1, which publishes under the log's key whatever its database.
func channelPrefixOf(client redis.UniversalClient) string {
	database := 0
	if single, ok := client.(*redis.Client); ok {
		database = single.Options().DB
	}
	return fmt.Sprintf("%s%d:", logPrefix, database)
}

// Subscribe implements store.Logs.
func (s *Store) Subscribe(log string) (<-chan store.Entry, func()) {
	s.subscribing.Lock()
	defer s.subscribing.Unlock()
	subscriber := s.fanout.Add(log)
	// go-redis keeps its list of channels even when these calls fail, and applies it on reconnecting.
	_ = s.pubsub.Subscribe(context.Background(), s.channelPrefix+log)
	return subscriber, func() {
		s.subscribing.Lock()
		defer s.subscribing.Unlock()
		if s.fanout.Remove(log, subscriber) {
			_ = s.pubsub.Unsubscribe(context.Background(), s.channelPrefix+log)
		}
	}
}

// receive is used in place of go-redis's Channel, whose health check never notices a silent link.
func (s *Store) receive(ctx context.Context) {
	for ctx.Err() == nil {
		waiting, cancel := context.WithTimeout(ctx, silenceLimit)
		message, err := s.pubsub.Receive(waiting)
		cancel()
		if err != nil {
			// The next Receive reconnects and renews every subscription.
			time.Sleep(retryPause)
		}
		switch message := message.(type) {
		case *redis.Subscription:
			s.fanout.Deliver(strings.TrimPrefix(message.Channel, s.channelPrefix), store.Entry{})
		case *redis.Message:
			// A malformed message becomes the zero entry, which sends subscribers to the log.
			entry, _ := parseEntry(message.Payload)
			s.fanout.Deliver(strings.TrimPrefix(message.Channel, s.channelPrefix), entry)
		}
	}
}

// keepAlive gives receive something to hear and keeps the clock set. Failures show up in receive.
func (s *Store) keepAlive(ctx context.Context) {
	ticker := time.NewTicker(pingInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			_ = s.pubsub.Ping(ctx)
			_ = s.Ping(ctx)
		}
	}
}
