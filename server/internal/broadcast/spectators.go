package broadcast

import (
	"container/list"
	"slices"
	"sync"
	"time"

	"github.com/acesup/acesup/server/internal/room"
)

// Spectators are served in turn at a steady pace, and each gets all that they have missed in one write.
const (
	// spectatorsAtOnce are served between two sleeps. An audience no larger is told of a move at once.
	spectatorsAtOnce = 100
	// turnLength sets the pace: 5,000 spectators take 250 ms.
	turnLength = 50 * time.Microsecond
	// longestRound quickens the pace for an audience that would otherwise wait longer.
	longestRound = 500 * time.Millisecond
)

// spectatorQueue holds a room's spectators, other than those who are racing in it. An event costs
// the same however many they are: it is posted here, and another goroutine delivers it.
// The broadcaster's lock guards the queue.
type spectatorQueue struct {
	// turns holds the viewers in order of how far behind they are, furthest first.
	turns list.List
	// posts holds, in order, what someone has yet to get and nothing has superseded.
	posts  []post
	latest int
	// shown holds the latest board of each racer that was posted.
	shown   map[string]room.Sight
	serving bool
}

type post struct {
	number  int
	message *Message
	isFor   func(*Viewer) bool
}

func (q *spectatorQueue) all() (viewers []*Viewer) {
	for turn := q.turns.Front(); turn != nil; turn = turn.Next() {
		v, _ := turn.Value.(*Viewer)
		viewers = append(viewers, v)
	}
	return viewers
}

// add puts a viewer last in the queue. The caller tells them the present state.
func (q *spectatorQueue) add(v *Viewer, state *room.Room) {
	if q.turns.Len() == 0 {
		q.posts, q.shown = nil, map[string]room.Sight{}
		for _, sight := range state.PublicSights() {
			q.shown[sight.Player] = sight
		}
	}
	v.turn, v.lastPost = q.turns.PushBack(v), q.latest
}

func (q *spectatorQueue) remove(v *Viewer) {
	if v.turn != nil {
		q.turns.Remove(v.turn)
		v.turn = nil
	}
}

func (q *spectatorQueue) post(message *Message, isFor func(*Viewer) bool) {
	q.posts = slices.DeleteFunc(q.posts, func(old post) bool { return message.Supersedes(old.message) })
	q.latest++
	q.posts = append(q.posts, post{q.latest, message, isFor})
}

// catchUp queues what a viewer has missed, if they are in the queue.
func (q *spectatorQueue) catchUp(v *Viewer) {
	if v.turn == nil {
		return
	}
	for _, p := range q.posts {
		if p.number > v.lastPost && p.isFor(v) {
			v.outlet.Queue(p.message)
		}
	}
	v.lastPost = q.latest
	q.turns.MoveToBack(v.turn)
}

// furthestBehind returns nil if everyone has had every post.
func (q *spectatorQueue) furthestBehind() *Viewer {
	if first := q.turns.Front(); first != nil {
		if v, _ := first.Value.(*Viewer); v.lastPost < q.latest {
			return v
		}
	}
	return nil
}

// nextGroup catches up those whose turn it is, and appends their outlets for flushing.
func (q *spectatorQueue) nextGroup(outlets []Outlet) []Outlet {
	for len(outlets) < spectatorsAtOnce {
		v := q.furthestBehind()
		if v == nil {
			break
		}
		q.catchUp(v)
		outlets = append(outlets, v.outlet)
	}
	delivered := q.latest
	if v := q.furthestBehind(); v != nil {
		delivered = v.lastPost
	}
	q.posts = slices.DeleteFunc(q.posts, func(old post) bool { return old.number <= delivered })
	return outlets
}

// serve runs until no one is behind. It encodes and writes with the room unlocked.
func (q *spectatorQueue) serve(mu sync.Locker) {
	group := make([]Outlet, 0, spectatorsAtOnce)
	for next := time.Now(); ; time.Sleep(time.Until(next)) {
		mu.Lock()
		group = q.nextGroup(group[:0])
		q.serving = len(group) > 0
		pace := min(turnLength, longestRound/time.Duration(max(1, q.turns.Len())))
		mu.Unlock()
		if len(group) == 0 {
			return
		}
		flush(group)
		// Time lost to a stall is made up only a little, or the hurry would delay the racers.
		next = next.Add(pace * time.Duration(len(group)))
		if earliest := time.Now().Add(-pace * spectatorsAtOnce); next.Before(earliest) {
			next = earliest
		}
	}
}
