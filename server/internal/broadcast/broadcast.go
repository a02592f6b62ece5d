// Package broadcast tells the viewers of one room on one node what has changed. It knows nothing of stores.
//
// Writing to a socket costs far more than anything else that a move causes. So players are told at
// once, each from their own viewpoint, while spectators share their messages and are served in turns.
// A large room merges its news, and announces it a few times a second.
package broadcast

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
)

// Broadcaster is safe for concurrent use. It is a replica's observer, and shares that replica's lock.
type Broadcaster struct {
	now   func() time.Time
	coach Coach

	// mu guards the rest. Nothing waits for a socket while holding it.
	mu *lock
	// state is nil while the room is not loaded.
	state *room.Room
	// players holds the viewers who are seated or racing. Every other viewer is among the spectators.
	players    map[*Viewer]struct{}
	spectators spectatorQueue
	// audience counts the viewers who have no seat and are no overlay.
	audience int
	told     told
	merger   merger
	// reactions holds those that have yet to be announced, oldest first.
	reactions []protocol.Reaction
	// rowsWanted ends with the race whose rows the coach is asked to judge.
	rowsWanted  context.Context
	abandonRows context.CancelFunc
}

// New returns a broadcaster with no viewers.
func New(now func() time.Time, coach Coach) *Broadcaster {
	b := &Broadcaster{mu: new(lock), now: now, coach: coach, players: map[*Viewer]struct{}{}}
	b.rowsWanted, b.abandonRows = context.WithCancel(context.Background())
	return b
}

// Locker returns the lock that the replica must share. Unlocking it may write to sockets, but never waits for one.
func (b *Broadcaster) Locker() sync.Locker { return b.mu }

// viewers returns a copy, so that the caller may remove some. The caller holds mu.
func (b *Broadcaster) viewers() []*Viewer {
	return slices.AppendSeq(b.spectators.all(), maps.Keys(b.players))
}

// Present returns each player who has a seated socket here, and the size of the audience.
// The caller holds the lock.
func (b *Broadcaster) Present() (seated map[string]Identity, audience int) {
	seated = map[string]Identity{}
	for v := range b.players {
		if v.Seated {
			seated[v.Player] = v.Identity
		}
	}
	return seated, b.audience
}

// Count returns how many sockets are seated, and how many are not.
func (b *Broadcaster) Count() (seated, watching int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for v := range b.players {
		if v.Seated {
			seated++
		}
	}
	return seated, len(b.players) + b.spectators.turns.Len() - seated
}

// Expel ends the connection of each chosen viewer.
func (b *Broadcaster) Expel(reason error, chosen func(Identity) bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.expel(reason, chosen)
}

func (b *Broadcaster) expel(reason error, chosen func(Identity) bool) {
	for _, v := range b.viewers() {
		if chosen(v.Identity) {
			v.expel(reason)
		}
	}
}

// Stopped implements replica.Observer.
func (b *Broadcaster) Stopped(reason error) {
	b.state = nil
	b.expel(reason, Everyone)
}

// Everyone chooses all viewers.
func Everyone(Identity) bool { return true }
