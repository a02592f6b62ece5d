package recent

import (
	"sync"
	"sync/atomic"
	"testing"
)

func TestWorkIsSharedUntilNewerResultsPushItOut(t *testing.T) {
	results := New[int64](2)
	var done atomic.Int64
	want := func(key string, want int64) {
		if got, _ := results.Get(key, func() (int64, error) { return done.Add(1), nil }); got != want {
			t.Errorf("%s has result %d, want %d", key, got, want)
		}
	}
	var callers sync.WaitGroup
	for range 50 {
		callers.Go(func() { want("a", 1) })
	}
	callers.Wait()
	want("b", 2)
	want("a", 1)
	want("c", 3)
	want("b", 2)
	want("a", 4)
}
