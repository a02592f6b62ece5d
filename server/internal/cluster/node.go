// Package cluster is how the nodes on one store get along: leases that show which are alive, and
// lists that say which rooms some node must look at. It knows rooms only by their IDs.
package cluster

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/acesup/acesup/server/internal/store"
)

// StoreTimeout bounds each piece of work on the store, so that a dead link ends in an error.
const StoreTimeout = 5 * time.Second

// Timing sets the pace of background work.
type Timing struct {
	// Beat is how often a node renews its lease and looks for work that is due.
	Beat time.Duration
	// Lease is how long a silent node's players still count as connected.
	Lease time.Duration
	// Recheck is how often an open room looks for chores, and for cause to think that pub/sub missed entries.
	Recheck time.Duration
}

// DefaultTiming is the pace in production.
var DefaultTiming = Timing{Beat: 2 * time.Second, Lease: 7 * time.Second, Recheck: 3 * time.Second}

// Node is this process as a member of the cluster. It is safe for concurrent use.
type Node struct {
	Timing
	// ID names this process in room logs. It is new at every start.
	ID string
	// Running ends when the node is stopped.
	Running context.Context

	store   store.Store
	roster  atomic.Pointer[roster]
	contact atomic.Pointer[contact]
	// failureLogs keeps a thousand rooms that fail alike from flooding the log.
	failureLogs *rate.Limiter
	stop        context.CancelFunc
	workers     sync.WaitGroup
}

// Join takes a first lease. The caller goes on to call Renew at every beat.
func Join(ctx context.Context, s store.Store, timing Timing) (*Node, error) {
	n := &Node{Timing: timing, ID: rand.Text()[:10], store: s, failureLogs: rate.NewLimiter(1, 20)}
	if err := n.beat(ctx); err != nil {
		return nil, err
	}
	n.contact.Store(&contact{beatAt: time.Now(), recoveredAt: s.Now()})
	n.Running, n.stop = context.WithCancel(context.WithoutCancel(ctx))
	n.EveryBeat("check that the store has its data", n.watchForEmptying())
	return n, nil
}

// Stop ends all background work and waits for it. The lease is left to lapse.
func (n *Node) Stop() {
	n.stop()
	n.workers.Wait()
}

// EveryBeat repeats some background work until the node is stopped.
func (n *Node) EveryBeat(what string, work func(context.Context) error) {
	n.workers.Go(func() {
		ticker := time.NewTicker(n.Beat)
		defer ticker.Stop()
		for {
			select {
			case <-n.Running.Done():
				return
			case <-ticker.C:
				n.Attempt(what, work)
			}
		}
	})
}

// Attempt runs background work that will be tried again, and reports whether it succeeded.
func (n *Node) Attempt(what string, work func(context.Context) error) bool {
	ctx, cancel := context.WithTimeout(n.Running, StoreTimeout)
	defer cancel()
	err := work(ctx)
	if err != nil && n.Running.Err() == nil && n.Outage() == nil && n.failureLogs.Allow() {
		slog.Warn("background work failed", "work", what, "error", err)
	}
	return err == nil
}
