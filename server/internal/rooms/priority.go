package rooms

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	race "github.com/acesup/acesup/server/internal/room"
)

// Moves come first. When hundreds of races end together, their win chances and records would otherwise
// take the processors and the store's connections from those who are still playing.

const (
	// More appends than this under way mean that the machine or the store is falling behind.
	calmAppends = 3
	// restFactor bounds how long a thinker gives way, as a multiple of how long it thought.
	restFactor = 9
	restStep   = time.Millisecond
	// maxRecordings is how many finished races a node writes to the archive at once.
	maxRecordings = 2
	// recordingWait is how long a race waits for its turn. Its room's other chores wait too, and a shard may have stalled.
	recordingWait = 500 * time.Millisecond
)

var (
	// thinkers keeps win chances to half of the processors, so that moves always find one free.
	thinkers = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2))
	// appends counts those under way in this process.
	appends atomic.Int64
	// owedRest is in nanoseconds.
	owedRest atomic.Int64
)

// think does slow work that no move waits for.
func think(work func()) {
	thinkers <- struct{}{}
	defer func() { <-thinkers }()
	for until := time.Now().Add(time.Duration(owedRest.Swap(0))); appends.Load() > calmAppends && time.Now().Before(until); {
		time.Sleep(restStep)
	}
	began := time.Now()
	work()
	owedRest.Add(restFactor * int64(time.Since(began)))
}

// recordInTurn writes a finished race to the archive.
func (h *Hub) recordInTurn(ctx context.Context, finished *race.Race) error {
	select {
	case h.recordings <- struct{}{}:
		defer func() { <-h.recordings }()
	case <-time.After(recordingWait):
	case <-ctx.Done():
		return ctx.Err()
	}
	return h.recorder.Record(ctx, finished)
}
