package rooms

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/acesup/acesup/server/internal/metrics"
	"github.com/acesup/acesup/server/internal/protocol"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// room is this node's copy of one room, kept in step with its log.
type room struct {
	hub *Hub
	id  string
	// users counts who has acquired the room. The hub's lock guards it.
	users  int
	nudged chan struct{}
	// claimName is new for each copy, so that retiring one cannot withdraw the claim of the next.
	claimName string
	claimed   atomic.Bool
	// doubtedAt is when an append last failed, until its outcome is known.
	doubtedAt atomic.Pointer[time.Time]

	// tending lets one goroutine at a time do chores or seat a player. It is held during I/O.
	tending sync.Mutex
	// alarmed is the latest race whose end the sweep has been told of. tending guards it.
	alarmed int
	// rolledBack is set until the log has been told that it lost entries.
	rolledBack atomic.Bool

	// mu guards the rest, and is never held during I/O.
	mu sync.Mutex
	// state is nil until the log has been read, and again if the log is gone.
	state      *race.Room
	head       store.Stamp
	logLength  int
	unrecorded []*race.Race
	// refusals holds the fold's verdicts while commits are waiting to learn theirs.
	refusals   map[store.Stamp]error
	committing int

	// Each of the viewers is either ringside or in the gallery.
	viewers  map[*Viewer]struct{}
	ringside map[*Viewer]struct{}
	gallery  gallery
	// siftedRace is the latest race whose racers have been taken out of the gallery.
	siftedRace   int
	publicBoards map[string]*Message
	// seated holds a viewer for each socket on this node that holds a seat, by player.
	seated     map[string][]*Viewer
	spectators int
	// What the viewers have been told, so that only differences are sent.
	toldRevision  int
	toldAudience  int
	toldRace      int
	toldStandings map[string]protocol.Standing
}

func newRoom(hub *Hub, id string) *room {
	return &room{
		hub:           hub,
		id:            id,
		claimName:     id + "/" + rand.Text()[:8],
		nudged:        make(chan struct{}, 1),
		refusals:      map[store.Stamp]error{},
		viewers:       map[*Viewer]struct{}{},
		ringside:      map[*Viewer]struct{}{},
		publicBoards:  map[string]*Message{},
		seated:        map[string][]*Viewer{},
		toldStandings: map[string]protocol.Standing{},
	}
}

// commit stores an event and returns the fold's verdict on it. By then the viewers have been told.
// A start of race 0 means the next race.
func (r *room) commit(ctx context.Context, event race.Event) error {
	if err := r.prepare(&event); err != nil {
		return err
	}
	if r.check(event) != nil {
		// The refusal may only mean that this node is behind.
		if err := r.catchUp(ctx); err != nil {
			return err
		}
		if err := r.check(event); err != nil {
			return err
		}
	}
	if event.Kind == race.Started {
		if err := cmp.Or(r.clearTable(ctx, event), r.deal(&event)); err != nil {
			return err
		}
	}
	r.markRecovery(&event)
	data, err := store.Encode(event)
	if err == nil {
		err = r.claim(ctx)
	}
	if err != nil {
		return err
	}
	r.mu.Lock()
	r.committing++
	r.mu.Unlock()

	appends.Add(1)
	entry, err := r.hub.store.Append(ctx, logName(r.id), data)
	appends.Add(-1)
	if r.doubtIfFailed(err); err == nil {
		err = r.receive(ctx, entry)
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	if err == nil {
		err = r.refusals[entry.Stamp]
	}
	if r.committing--; r.committing == 0 {
		clear(r.refusals)
	}
	return orNoRoom(err)
}

// check judges an event as of the present, since a quiet room's own clock stands still.
func (r *room) check(event race.Event) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state == nil {
		return ErrNoRoom
	}
	return r.state.Check(event, r.hub.Now())
}

// receive takes an entry from pub/sub or from this node's own append, and mends any gap before it.
func (r *room) receive(ctx context.Context, entry store.Entry) error {
	r.mu.Lock()
	inStep := r.state != nil && entry.Stamp != 0 && (entry.Stamp <= r.head || entry.Prev == r.head)
	if inStep {
		defer r.mu.Unlock()
		return r.fold(entry)
	}
	r.mu.Unlock()
	return r.catchUp(ctx)
}

// catchUp reads and folds whatever the log holds beyond this node's copy.
func (r *room) catchUp(ctx context.Context) error {
	for {
		r.mu.Lock()
		after := r.head
		r.mu.Unlock()
		entries, err := r.hub.store.Read(ctx, logName(r.id), after)
		if errors.Is(err, store.ErrNotFound) {
			r.vanish()
			return ErrNoRoom
		} else if err != nil {
			return err
		}
		if done, err := r.absorb(after, entries); done {
			return err
		}
	}
}

// absorb folds the result of a read. It is not done if the copy moved on in a way that outdates the read.
func (r *room) absorb(after store.Stamp, entries []store.Entry) (done bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(entries) > 0 && (after == 0 || entries[0].Prev != after) {
		if r.head != after {
			return false, nil
		}
		return true, r.reload(entries)
	}
	if len(entries) > 0 && entries[len(entries)-1].Stamp > r.head {
		metrics.Gaps.Inc()
	}
	for _, entry := range entries {
		if entry.Stamp > r.head && entry.Prev != r.head {
			return false, nil
		}
		if err := r.fold(entry); err != nil {
			return true, err
		}
	}
	return true, nil
}

// fold applies the entry that follows the head, and ignores earlier ones. The caller holds mu.
func (r *room) fold(entry store.Entry) error {
	if entry.Stamp <= r.head {
		return nil
	}
	event, err := store.Decode[race.Event](entry.Data)
	if err != nil {
		return err
	}
	number := r.state.Race.Number
	refusal := r.state.Apply(event, entry.Stamp.Time())
	if refusal != nil && r.committing > 0 {
		r.refusals[entry.Stamp] = refusal
	} else if refusal == nil && event.Kind == race.Reacted {
		r.passOn(protocol.Reaction{Type: "reaction", Player: event.Player, Emoji: event.Name})
	}
	r.head = entry.Stamp
	if r.logLength++; event.Kind == race.Snapshot {
		r.logLength = 1
	}
	r.unrecorded = append(r.unrecorded, r.state.TakeFinished()...)
	if len(r.unrecorded) > 0 || number != r.state.Race.Number {
		r.hub.owing.Store(r, true)
	}
	r.announce()
	if refusal == nil && event.Kind == race.RolledBack {
		for viewer := range r.viewers {
			r.tellOfRollback(viewer)
		}
	}
	return nil
}

// reload starts again from a whole log: at first, and after a compaction or rollback that
// this node did not see. The caller holds mu.
func (r *room) reload(entries []store.Entry) error {
	state, err := foldLog(entries)
	if err != nil {
		return err
	}
	r.explainReload(entries[0])
	r.state, r.head, r.logLength = state, entries[len(entries)-1].Stamp, len(entries)
	r.unrecorded = append(r.unrecorded, state.TakeFinished()...)
	r.announceAfresh()
	return nil
}

func (r *room) vanish() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.state, r.head = nil, 0
	for viewer := range r.viewers {
		viewer.expel(ErrNoRoom)
	}
}

// foldLog returns the state that a whole log leads to.
func foldLog(entries []store.Entry) (*race.Room, error) {
	var state *race.Room
	for _, entry := range entries {
		event, err := store.Decode[race.Event](entry.Data)
		if err != nil {
			return nil, err
		}
		if state == nil {
			if state = event.Room; state == nil {
				return nil, errors.New("a room's log does not begin with a snapshot")
			}
		}
		// A refused event stays in the log and is skipped by every node alike.
		_ = state.Apply(event, entry.Stamp.Time())
	}
	return state, nil
}
