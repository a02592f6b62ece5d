package store

import (
	"context"
	"slices"
	"sync"
)

// A subscriber further behind than this misses entries and reads them from the log.
const subscriberBacklog = 128

// Fanout hands entries to the subscribers within one process and never waits for them.
// The zero value is ready to use.
type Fanout struct {
	mu   sync.Mutex
	logs map[string][]chan Entry
}

// Add returns a new subscriber's channel.
func (f *Fanout) Add(log string) chan Entry {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.logs == nil {
		f.logs = map[string][]chan Entry{}
	}
	subscriber := make(chan Entry, subscriberBacklog)
	f.logs[log] = append(f.logs[log], subscriber)
	return subscriber
}

// Remove forgets a subscriber and reports whether it was the log's last.
func (f *Fanout) Remove(log string, subscriber chan Entry) (last bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.logs[log] = slices.DeleteFunc(f.logs[log], func(other chan Entry) bool { return other == subscriber })
	if len(f.logs[log]) > 0 {
		return false
	}
	delete(f.logs, log)
	return true
}

// Has reports whether a log has a subscriber.
func (f *Fanout) Has(log string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.logs[log]) > 0
}

type writerKey struct{}

// AsSubscriber marks an append as made by one of the log's subscribers. They have the entry from
// Append, so the store need not wake them with it again.
func AsSubscriber(ctx context.Context, subscriber <-chan Entry) context.Context {
	return context.WithValue(ctx, writerKey{}, subscriber)
}

// Deliver offers an entry to each subscriber of a log. The last place in a backlog is kept for
// the zero entry, so a subscriber that misses entries always learns of it.
func (f *Fanout) Deliver(log string, entry Entry) { f.deliver(log, entry, nil) }

// DeliverAppended is Deliver for an entry that was appended here, with that context. It passes
// over the subscriber who appended it, unless they have stopped waiting.
func (f *Fanout) DeliverAppended(ctx context.Context, log string, entry Entry) {
	writer, _ := ctx.Value(writerKey{}).(<-chan Entry)
	if ctx.Err() != nil {
		writer = nil
	}
	f.deliver(log, entry, writer)
}

func (f *Fanout) deliver(log string, entry Entry, except <-chan Entry) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, subscriber := range f.logs[log] {
		if subscriber == except {
			continue
		}
		offered := entry
		if len(subscriber) >= subscriberBacklog-1 {
			offered = Entry{}
		}
		select {
		case subscriber <- offered:
		default:
		}
	}
}
