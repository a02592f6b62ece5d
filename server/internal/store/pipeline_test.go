//go:build integration

package store_test

import (
	"fmt"
	"testing"

	"github.com/redis/go-redis/v9"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestPipelinedAppendsSurviveRedisForgettingTheScript(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t, "redis")
	s, admin := backend.Open(t), redis.NewClient(&redis.Options{Addr: backend.Redis.Address})
	defer func() { _, _ = s.Close(), admin.Close() }()
	Must(s.Restart(t.Context(), "log", 0, []byte("first")))
	Check(t, admin.ScriptFlush(t.Context()).Err())
	// The first appends are held up, so the rest go in a batch before the script is loaded again.
	Check(t, admin.Do(t.Context(), "CLIENT", "PAUSE", 200).Err())

	concurrently(50, func(i int) {
		if entry, err := s.Append(t.Context(), "log", fmt.Append(nil, i)); err != nil || string(entry.Data) != fmt.Sprint(i) {
			t.Errorf("append %d got %q and error %v", i, entry.Data, err)
		}
	})
	Equal(t, len(Must(s.Read(t.Context(), "log", 0))), 51)
}
