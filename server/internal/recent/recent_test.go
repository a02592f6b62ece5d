package recent

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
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

func TestOneCallersFailureIsNotAnothers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		results, giveUp := New[string](2), make(chan struct{})
		impatient, leave := context.WithCancel(t.Context())
		ask := func(ctx context.Context, want string, wantErr error, work func() (string, error)) {
			if got, err := results.Await(ctx, "a", work); got != want || !errors.Is(err, wantErr) {
				t.Errorf("got %q and %v, want %q and %v", got, err, want, wantErr)
			}
		}
		go ask(t.Context(), "", context.DeadlineExceeded, func() (string, error) {
			<-giveUp
			return "", context.DeadlineExceeded
		})
		synctest.Wait()
		go ask(t.Context(), "second try", nil, func() (string, error) { return "second try", nil })
		time.AfterFunc(time.Second, leave)
		ask(impatient, "", context.Canceled, nil)
		close(giveUp)
		synctest.Wait()
		ask(t.Context(), "second try", nil, nil)
	})
}
