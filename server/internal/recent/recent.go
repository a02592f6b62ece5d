// Package recent remembers the latest results of work that many callers ask for at once.
package recent

import (
	"context"
	"slices"
	"sync"
)

// Results is safe for concurrent use. Its values are shared, so no caller may change one.
type Results[V any] struct {
	size int

	mu    sync.Mutex
	byKey map[string]*result[V]
	// keys is oldest first.
	keys []string
}

// A result's other fields may be read once done is closed.
type result[V any] struct {
	done      chan struct{}
	value     V
	succeeded bool
}

// New returns room for so many results.
func New[V any](size int) *Results[V] {
	return &Results[V]{size: size, byKey: map[string]*result[V]{}}
}

// Get is Await for a caller who waits as long as it takes.
func (r *Results[V]) Get(key string, work func() (V, error)) (V, error) {
	return r.Await(context.Background(), key, work)
}

// Await returns a key's result, and does the work only if no one else has done it or is doing it.
// An error is neither kept nor shared, since it may be that one caller's own: the next does the work again.
func (r *Results[V]) Await(ctx context.Context, key string, work func() (V, error)) (value V, err error) {
	for {
		found, isNew := r.claim(key)
		if isNew {
			defer r.settle(key, found)
			found.value, err = work()
			found.succeeded = err == nil
			return found.value, err
		}
		select {
		case <-found.done:
			if found.succeeded {
				return found.value, nil
			}
		case <-ctx.Done():
			return value, ctx.Err()
		}
	}
}

func (r *Results[V]) claim(key string) (found *result[V], isNew bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if found = r.byKey[key]; found != nil {
		return found, false
	}
	if len(r.keys) == r.size {
		delete(r.byKey, r.keys[0])
		r.keys = r.keys[1:]
	}
	found = &result[V]{done: make(chan struct{})}
	r.byKey[key], r.keys = found, append(r.keys, key)
	return found, true
}

func (r *Results[V]) settle(key string, ended *result[V]) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !ended.succeeded && r.byKey[key] == ended {
		delete(r.byKey, key)
		r.keys = slices.DeleteFunc(r.keys, func(kept string) bool { return kept == key })
	}
	close(ended.done)
}
