package rooms

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/testkit"
)

func TestThinkersGiveWayOnlyWhileMovesAreBackedUpAndNotForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		defer appends.Store(0)
		for underWay, want := range map[int64]time.Duration{calmAppends: 0, calmAppends + 1: restFactor * time.Second} {
			appends.Store(underWay)
			think(func() { time.Sleep(time.Second) })
			asked := time.Now()
			think(func() { testkit.Equal(t, time.Since(asked), want) })
		}
	})
}

type stalledRecorder struct{ begun atomic.Int64 }

func (s *stalledRecorder) Record(ctx context.Context, _ *race.Race) error {
	s.begun.Add(1)
	<-ctx.Done()
	return nil
}

func TestRacesAreRecordedAFewAtATimeUnlessThoseStall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		recorder := new(stalledRecorder)
		hub := &Hub{recorder: recorder, recordings: make(chan struct{}, maxRecordings)}
		ctx, stop := context.WithCancel(t.Context())
		var all sync.WaitGroup
		defer all.Wait()
		defer stop()
		for range 10 {
			all.Go(func() { _ = hub.recordInTurn(ctx, nil) })
		}
		synctest.Wait()
		testkit.Equal(t, recorder.begun.Load(), maxRecordings)
		time.Sleep(recordingWait)
		synctest.Wait()
		testkit.Equal(t, recorder.begun.Load(), 10)
	})
}
