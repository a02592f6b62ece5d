// Package bulletin keeps open pages up to date. All who follow a topic get the same messages, so it is
// drawn and encoded once however many they are, and not at all while no one follows it.
package bulletin

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/acesup/acesup/server/internal/broadcast"
	"github.com/acesup/acesup/server/internal/protocol"
)

// longestSilence lets a browser, which cannot see WebSocket pings, tell a quiet topic from a dead network.
const longestSilence = 30 * time.Second

var stillHere = broadcast.NewMessage("alive", map[string]string{"type": "alive"})

// Draw returns a topic's messages as they stand now. Each replaces the one that had its index.
// It reads the store, and so sees what other nodes have changed.
type Draw func(context.Context) ([]any, error)

// Board holds the topics that someone follows on this node. It is safe for concurrent use.
type Board struct {
	mu     sync.Mutex
	topics map[string]*topic
}

// NewBoard returns a board with no topics. Call Refresh regularly.
func NewBoard() *Board { return &Board{topics: map[string]*topic{}} }

type topic struct {
	draw Draw
	// holders counts the followers and those who are about to be. The board's lock guards it.
	holders int

	// mu guards the rest, and is held while drawing.
	mu        sync.Mutex
	followers map[broadcast.Outlet]struct{}
	posted    []posting
	postedAt  time.Time
}

type posting struct {
	json    []byte
	message *broadcast.Message
}

// Follow sends an outlet a topic's messages, and then each that changes, until leave is called.
// The name must say all that draw depends on.
func (b *Board) Follow(ctx context.Context, name string, draw Draw, outlet broadcast.Outlet) (leave func(), err error) {
	t := b.hold(name, draw)
	if err := t.add(ctx, outlet); err != nil {
		b.release(name)
		return nil, err
	}
	outlet.Flush()
	return func() {
		t.remove(outlet)
		b.release(name)
	}, nil
}

// Refresh draws each topic again, and sends what has changed.
func (b *Board) Refresh(ctx context.Context) (err error) {
	b.mu.Lock()
	topics := slices.Collect(maps.Values(b.topics))
	b.mu.Unlock()
	for _, t := range topics {
		told, drawErr := t.refresh(ctx)
		for _, outlet := range told {
			outlet.Flush()
		}
		err = errors.Join(err, drawErr)
	}
	return err
}

func (b *Board) hold(name string, draw Draw) *topic {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.topics[name] == nil {
		b.topics[name] = &topic{draw: draw, followers: map[broadcast.Outlet]struct{}{}}
	}
	b.topics[name].holders++
	return b.topics[name]
}

func (b *Board) release(name string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.topics[name].holders--
	if b.topics[name].holders == 0 {
		delete(b.topics, name)
	}
}

func (t *topic) add(ctx context.Context, outlet broadcast.Outlet) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.posted == nil {
		if _, err := t.redraw(ctx); err != nil {
			return err
		}
	}
	t.followers[outlet] = struct{}{}
	for _, posted := range t.posted {
		outlet.Queue(posted.message)
	}
	return nil
}

func (t *topic) remove(outlet broadcast.Outlet) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.followers, outlet)
}

// refresh returns the outlets that have something to flush.
func (t *topic) refresh(ctx context.Context) ([]broadcast.Outlet, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	changed, err := t.redraw(ctx)
	if time.Since(t.postedAt) > longestSilence {
		changed, t.postedAt = append(changed, stillHere), time.Now()
	}
	if len(changed) == 0 {
		return nil, err
	}
	for outlet := range t.followers {
		for _, message := range changed {
			outlet.Queue(message)
		}
	}
	return slices.Collect(maps.Keys(t.followers)), err
}

// redraw returns the messages that differ from those last posted.
func (t *topic) redraw(ctx context.Context) (changed []*broadcast.Message, err error) {
	values, err := t.draw(ctx)
	if err != nil {
		return nil, err
	}
	fresh := make([]posting, len(values))
	copy(fresh, t.posted)
	for i, value := range values {
		if encoded := protocol.Encode(value); !bytes.Equal(encoded, fresh[i].json) {
			fresh[i] = posting{encoded, broadcast.NewMessage(strconv.Itoa(i), json.RawMessage(encoded))}
			changed, t.postedAt = append(changed, fresh[i].message), time.Now()
		}
	}
	t.posted = fresh
	return changed, nil
}
