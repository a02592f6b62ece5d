// Package recent remembers the latest results of work that many callers ask for at once.
package recent

import "sync"

// Results is safe for concurrent use. Its values are shared, so no caller may change one.
type Results[V any] struct {
	size int

	mu    sync.Mutex
	byKey map[string]func() (V, error)
	// keys is oldest first.
	keys []string
}

// New returns room for so many results.
func New[V any](size int) *Results[V] {
	return &Results[V]{size: size, byKey: map[string]func() (V, error){}}
}

// Get returns a key's result, and does the work only if no one has yet. An error is remembered too,
// so the outcome must follow from the key alone.
func (r *Results[V]) Get(key string, work func() (V, error)) (V, error) {
	r.mu.Lock()
	result := r.byKey[key]
	if result == nil {
		if len(r.keys) == r.size {
			delete(r.byKey, r.keys[0])
			r.keys = r.keys[1:]
		}
		result = sync.OnceValues(work)
		r.byKey[key], r.keys = result, append(r.keys, key)
	}
	r.mu.Unlock()
	return result()
}
