package redisstore

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/acesup/acesup/server/internal/store"
)

// Each log is a stream whose IDs are stamps. An entry is stored and published in
// one form: "STAMP PREV DATA".

//go:embed append.lua
var appendSource string

var appendHash = redis.NewScript(appendSource).Hash()

// Restart implements store.Logs.
func (s *Store) Restart(ctx context.Context, log string, head store.Stamp, data []byte) (store.Entry, error) {
	entry, err := s.addEntry(ctx, log, data, int64(head))
	return entry, orElse(err, store.ErrConflict)
}

// Append implements store.Logs.
func (s *Store) Append(ctx context.Context, log string, data []byte) (store.Entry, error) {
	entry, err := s.addEntry(ctx, log, data, "")
	return entry, orElse(err, store.ErrNotFound)
}

func (s *Store) addEntry(ctx context.Context, log string, data []byte, restartAt any) (store.Entry, error) {
	key := logPrefix + log
	reply := s.pipelineFor(ctx, key).run(ctx, &write{
		command: []any{"evalsha", appendHash, 1, key, data, s.shift().Microseconds(), restartAt, s.channels.shared(log), s.channels.own(log)},
		then: func(reply *redis.Cmd) {
			if entry, isPublished, err := entryIn(reply, data); err == nil && !isPublished {
				s.fanout.DeliverAppended(ctx, log, entry)
			}
		},
	})
	entry, _, err := entryIn(reply, data)
	if err != nil && ctx.Err() != nil {
		// The writer may have given up just after being passed over as a subscriber.
		s.fanout.Deliver(log, store.Entry{})
	}
	return entry, err
}

func entryIn(reply *redis.Cmd, data []byte) (entry store.Entry, isPublished bool, err error) {
	numbers, err := reply.Int64Slice()
	if err != nil {
		return store.Entry{}, false, err
	}
	return store.Entry{Stamp: store.Stamp(numbers[0]), Prev: store.Stamp(numbers[1]), Data: data}, numbers[2] == 1, nil
}

// Read implements store.Logs.
func (s *Store) Read(ctx context.Context, log string, after store.Stamp) ([]store.Entry, error) {
	entries, err := s.readFrom(ctx, log, after)
	switch {
	case err != nil:
		return nil, err
	case len(entries) > 0 && entries[0].Stamp == after:
		return entries[1:], nil
	case after != 0:
		return s.Read(ctx, log, 0)
	case len(entries) == 0:
		return nil, store.ErrNotFound
	}
	return entries, nil
}

func (s *Store) readFrom(ctx context.Context, log string, first store.Stamp) ([]store.Entry, error) {
	messages, err := s.client.XRange(ctx, logPrefix+log, strconv.FormatInt(int64(first), 10), "+").Result()
	if err != nil {
		return nil, err
	}
	entries := make([]store.Entry, len(messages))
	for i, message := range messages {
		text, _ := message.Values["entry"].(string)
		if entries[i], err = parseEntry(text); err != nil {
			return nil, &store.Unreadable{Key: log, Cause: err}
		}
	}
	return entries, nil
}

var dropScript = redis.NewScript(`
redis.call('DEL', KEYS[1])
return redis.call('SPUBLISH', ARGV[1], '')`)

// Drop implements store.Logs.
func (s *Store) Drop(ctx context.Context, log string) error {
	return dropScript.Run(ctx, s.client, []string{logPrefix + log}, s.channels.shared(log)).Err()
}

func parseEntry(text string) (store.Entry, error) {
	stampText, rest, _ := strings.Cut(text, " ")
	prevText, data, _ := strings.Cut(rest, " ")
	stamp, stampErr := strconv.ParseInt(stampText, 10, 64)
	prev, prevErr := strconv.ParseInt(prevText, 10, 64)
	if err := errors.Join(stampErr, prevErr); err != nil {
		return store.Entry{}, fmt.Errorf("malformed log entry: %w", err)
	}
	return store.Entry{Stamp: store.Stamp(stamp), Prev: store.Stamp(prev), Data: []byte(data)}, nil
}
