// Package rooms runs rooms on one node: it follows their logs, appends what players do,
// and tells each viewer what changed. No node owns a room, so any may die.
package rooms

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/acesup/acesup/server/internal/dealer"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// storeTimeout bounds each piece of work on the store, so that a dead link ends in an error.
const storeTimeout = 5 * time.Second

// Timing sets the pace of background work.
type Timing struct {
	// Beat is how often a node renews its lease and looks for rooms that are due.
	Beat time.Duration
	// Lease is how long a silent node's players still count as connected.
	Lease time.Duration
	// Recheck is how often a live room reads its log for entries that pub/sub missed.
	Recheck time.Duration
}

// DefaultTiming is the pace in production.
var DefaultTiming = Timing{Beat: 2 * time.Second, Lease: 7 * time.Second, Recheck: 3 * time.Second}

// Recorder keeps finished races. It may be given the same race again, by this node or another.
type Recorder interface {
	Record(ctx context.Context, finished *race.Race) error
}

// Hub is safe for concurrent use.
type Hub struct {
	store    store.Store
	recorder Recorder
	deals    *dealer.Pool
	timing   Timing
	// node names this process in room logs. It is new at every start.
	node    string
	roster  atomic.Pointer[roster]
	contact atomic.Pointer[contact]
	// complaints keeps a thousand rooms that fail alike from flooding the log.
	complaints *rate.Limiter
	recordings chan struct{}
	// storeWasMarked is what the last look for the format mark found.
	storeWasMarked atomic.Bool

	mu   sync.Mutex
	live map[string]*room
	// owing holds the rooms whose race has begun or ended since they were last tended.
	owing    sync.Map
	listings listingCache

	running context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
}

// NewHub announces this node in the store and starts its background work.
func NewHub(ctx context.Context, s store.Store, recorder Recorder, deals *dealer.Pool, timing Timing) (*Hub, error) {
	h := &Hub{store: s, recorder: recorder, deals: deals, timing: timing, node: rand.Text()[:10], live: map[string]*room{}}
	if err := h.beat(ctx); err != nil {
		return nil, err
	}
	h.contact.Store(&contact{beatAt: time.Now(), recoveredAt: h.Now()})
	h.complaints, h.recordings = rate.NewLimiter(1, 20), make(chan struct{}, maxRecordings)
	h.running, h.stop = context.WithCancel(context.WithoutCancel(ctx))
	h.EveryBeat("renew the lease", h.keepContact)
	h.storeWasMarked.Store(true)
	h.EveryBeat("check that the store has its data", h.noticeEmptying)
	h.EveryBeat("visit due rooms", h.sweep)
	h.EveryBeat("adopt the rooms of dead nodes", h.adoptOrphans)
	h.attempt("look in on the rooms of other nodes", h.lookInOnOthers)
	return h, nil
}

// Close stops all background work. Players are not marked as gone: they are expected back,
// here or on another node, before this node's lease runs out.
func (h *Hub) Close() {
	h.mu.Lock()
	h.stop()
	h.mu.Unlock()
	h.workers.Wait()
}

// Now reads the store's clock.
func (h *Hub) Now() time.Time { return h.store.Now() }

// EveryBeat repeats some background work until the hub is closed.
func (h *Hub) EveryBeat(what string, work func(context.Context) error) {
	h.workers.Go(func() { h.repeat(what, work) })
}

func (h *Hub) repeat(what string, work func(context.Context) error) {
	ticker := time.NewTicker(h.timing.Beat)
	defer ticker.Stop()
	for {
		select {
		case <-h.running.Done():
			return
		case <-ticker.C:
			h.attempt(what, work)
		}
	}
}

// attempt runs background work that will be tried again, and reports whether it succeeded.
func (h *Hub) attempt(what string, work func(context.Context) error) bool {
	ctx, cancel := context.WithTimeout(h.running, storeTimeout)
	defer cancel()
	err := work(ctx)
	if err != nil && h.running.Err() == nil && h.Outage() == nil && h.complaints.Allow() {
		slog.Warn("background work failed", "work", what, "error", err)
	}
	return err == nil
}

// Settle finishes this node's pending bookkeeping, so that a client who has just seen a race begin
// or end finds it in the lists and records. What fails is left to the rooms, which try again.
func (h *Hub) Settle(ctx context.Context) {
	for key := range h.owing.Range {
		if r, ok := key.(*room); ok {
			_ = r.tend(ctx)
		}
	}
}

// Commit stores an event in a room without a socket.
func (h *Hub) Commit(ctx context.Context, codes Codes, event race.Event) error {
	r, err := h.acquire(ctx, codes.Watch)
	if err != nil {
		return err
	}
	defer h.release(r)
	return r.commit(ctx, event)
}

// acquire returns a room that is up to date and stays live on this node until it is released.
func (h *Hub) acquire(ctx context.Context, id string) (*room, error) {
	h.mu.Lock()
	if err := h.running.Err(); err != nil {
		h.mu.Unlock()
		return nil, err
	}
	r := h.live[id]
	if r == nil {
		r = newRoom(h, id)
		h.live[id] = r
		h.workers.Go(r.run)
	}
	r.users++
	h.mu.Unlock()

	if err := r.catchUp(ctx); err != nil {
		h.release(r)
		return nil, err
	}
	return r, nil
}

func (h *Hub) release(r *room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r.users--
	r.nudge()
}

// retire forgets a room that no one is using, unless it has been nudged since it was last tended.
func (h *Hub) retire(r *room) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if r.users > 0 || len(r.nudged) > 0 || r.doubtedAt.Load() != nil {
		return false
	}
	delete(h.live, r.id)
	h.owing.Delete(r)
	return true
}
