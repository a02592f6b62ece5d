package redisstore

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/redis/go-redis/v9"
)

// tripRecorder answers in place of Redis, so that the pace can be tested on a simulated clock.
type tripRecorder struct {
	slotsOnly
	began time.Time
	takes time.Duration

	mu    sync.Mutex
	trips []string
}

func (r *tripRecorder) ProcessPipelineHook(redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(_ context.Context, commands []redis.Cmder) error {
		r.mu.Lock()
		r.trips = append(r.trips, fmt.Sprint(len(commands), " at ", time.Since(r.began)))
		r.mu.Unlock()
		time.Sleep(r.takes)
		return nil
	}
}

func TestWritesAreGatheredOnlyWhenTheyOverlap(t *testing.T) {
	const us = time.Microsecond
	for name, test := range map[string]struct {
		takes    time.Duration
		arrivals []time.Duration
		want     []string
	}{
		"one after another": {200 * us, []time.Duration{0, 300 * us, 600 * us}, []string{"1 at 0s", "1 at 300µs", "1 at 600µs"}},
		"overlapping": {
			200 * us, []time.Duration{0, 100 * us, 1000 * us, 1500 * us, 50_000 * us, 50_300 * us},
			[]string{"1 at 0s", "2 at 1.25ms", "1 at 2.5ms", "1 at 50ms", "1 at 50.3ms"},
		},
		"a full batch":   {200 * us, append(slices.Repeat([]time.Duration{100 * us}, 20), 0), []string{"1 at 0s", "20 at 200µs"}},
		"a stalled link": {time.Second, []time.Duration{0, 100 * us}, []string{"1 at 0s", "1 at 10ms"}},
	} {
		client := redis.NewClient(&redis.Options{})
		synctest.Test(t, func(t *testing.T) {
			recorder := &tripRecorder{began: time.Now(), takes: test.takes}
			client.AddHook(recorder)
			p := newPipeline(client)
			var writers sync.WaitGroup
			for _, arrival := range test.arrivals {
				writers.Go(func() {
					time.Sleep(arrival)
					p.run(t.Context(), &write{command: []any{"del", "key"}})
				})
			}
			writers.Wait()
			time.Sleep(crowdedFor)
			if !slices.Equal(recorder.trips, test.want) {
				t.Errorf("%s: got %q, want %q", name, recorder.trips, test.want)
			}
		})
		_ = client.Close()
	}
}
