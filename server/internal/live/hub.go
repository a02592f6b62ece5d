// Package live holds the rooms that are open on this node. For each it joins a replica of the log to
// a broadcaster, and does the chores that the room's state calls for. No node owns a room, so any may die.
package live

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/broadcast"
	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/metrics"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// Recorder keeps finished races and cups. It may be given the same one again, by this node or another.
type Recorder interface {
	// Record returns once every node can read the game.
	Record(ctx context.Context, finished *room.Race) error
	// RecordCup returns once every node can read that version of a room's cup, or a later one.
	RecordCup(ctx context.Context, roomID string, cup *room.Cup) error
}

// Ratings tells how strong a player is at a level, or 0 if that is not known.
type Ratings interface {
	RatingAt(ctx context.Context, level engine.Level, player string) (int, error)
}

// Services are what a hub's rooms work with.
type Services struct {
	Store    store.Store
	Node     *cluster.Node
	Recorder Recorder
	Groups   Groups
	Ratings  Ratings
	Analysis *analysis.Pool
	Deals    *analysis.Deals

	recordings turns
}

// Hub is safe for concurrent use.
type Hub struct {
	services Services
	listings listingCache

	mu   sync.Mutex
	open map[string]*openRoom
	// followers counts the goroutines of the open rooms.
	followers sync.WaitGroup
}

// NewHub starts the background work on rooms, which lasts until the node is stopped.
func NewHub(services Services) *Hub {
	services.recordings = make(turns, recordingsAtOnce)
	h, node := &Hub{services: services, open: map[string]*openRoom{}}, services.Node
	node.EveryBeat("renew the lease", h.renewLease)
	node.EveryBeat("visit due rooms", func(ctx context.Context) error { return node.VisitDue(ctx, h.visitDue) })
	node.EveryBeat("visit the rooms of dead nodes", func(ctx context.Context) error { return node.VisitOrphans(ctx, h.visitClaimed) })
	node.Attempt("visit the rooms of other nodes", func(ctx context.Context) error { return node.VisitClaimed(ctx, h.visitClaimed) })
	return h
}

// Close stops the node and waits for its rooms. Players are not marked as gone: they are expected
// back, here or on another node, before this node's lease runs out.
func (h *Hub) Close() {
	h.services.Node.Stop()
	// No room is opened once the node has stopped, and this waits for one that is being opened.
	h.rooms()
	h.followers.Wait()
}

// renewLease closes every socket once the store is lost, so that even those who are not moving
// see that the game is reconnecting, and can try another node.
func (h *Hub) renewLease(ctx context.Context) error {
	err := h.services.Node.Renew(ctx)
	if outage := h.services.Node.Outage(); outage != nil {
		for _, r := range h.rooms() {
			r.viewers.Expel(outage, broadcast.Everyone)
		}
	}
	return err
}

// Census counts what is on this node.
func (h *Hub) Census() metrics.Census {
	census := metrics.Census{StoreIsUp: h.services.Node.Outage() == nil}
	for _, r := range h.rooms() {
		seated, watching := r.viewers.Count()
		census.Rooms, census.Players, census.Spectators = census.Rooms+1, census.Players+seated, census.Spectators+watching
	}
	return census
}

// Commit stores an event in a room without a socket.
func (h *Hub) Commit(ctx context.Context, codes Codes, event room.Event) error {
	return h.withRoom(ctx, codes.Watch, func(r *openRoom) error { return r.act(ctx, event) })
}

func (h *Hub) rooms() []*openRoom {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.open))
}

// ifOpen returns nil for a room that is not open on this node.
func (h *Hub) ifOpen(id string) *openRoom {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.open[id]
}

// withRoom calls use on a room that is up to date, and stays open on this node meanwhile.
func (h *Hub) withRoom(ctx context.Context, id string, use func(*openRoom) error) error {
	h.mu.Lock()
	if err := h.services.Node.Running.Err(); err != nil {
		h.mu.Unlock()
		return err
	}
	r := h.open[id]
	if r == nil {
		r = newOpenRoom(&h.services, id)
		h.open[id] = r
		h.followers.Go(func() { r.follow(func() bool { return h.closeIfUnused(r) }) })
	}
	r.users.Add(1)
	h.mu.Unlock()

	defer r.release()
	if err := r.replica.CatchUp(ctx); err != nil {
		return err
	}
	return use(r)
}

// closeIfUnused forgets a room that no one is using, unless it may have chores left.
func (h *Hub) closeIfUnused(r *openRoom) bool {
	if r.users.Load() > 0 {
		return false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if r.users.Load() > 0 || len(r.woken) > 0 || r.replica.IsInDoubt() {
		return false
	}
	delete(h.open, r.id)
	return true
}
