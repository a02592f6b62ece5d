package rooms

import (
	"container/list"
	"slices"
	"time"

	race "github.com/acesup/acesup/server/internal/room"
)

// A write to a socket costs far more than anything else that a move causes. So spectators are
// served in turn at a steady pace, and each gets all that they have missed in one write.
const (
	// sectionSize is how many are served at once. An audience no larger is told of a move at once.
	sectionSize = 25
	// turnLength sets the pace: 5,000 spectators take 250 ms.
	turnLength = 50 * time.Microsecond
	// longestRound quickens the pace for an audience that would otherwise wait longer.
	longestRound = 500 * time.Millisecond
)

// gallery holds a room's spectators, other than those who are racing in it. An event costs the
// same however many they are: it is posted here, and another goroutine takes it round.
// The room's lock guards it.
type gallery struct {
	// turns holds the viewers in order of how far behind they are, furthest first.
	turns list.List
	// posts holds, in order, what someone has yet to get and nothing has superseded.
	posts  []post
	latest int
	// shown holds the latest board of each racer that was posted.
	shown   map[string]race.Sight
	serving bool
}

type post struct {
	number  int
	message *Message
	// countsOnly, if set, takes the message's place for those who see no cards.
	countsOnly *Message
}

func (g *gallery) isEmpty() bool { return g.turns.Len() == 0 }

// admit adds a viewer, who must be told the present state apart from the gallery.
func (g *gallery) admit(v *Viewer, state *race.Room) {
	if g.isEmpty() {
		g.posts, g.shown = nil, map[string]race.Sight{}
		for _, sight := range state.PublicSights() {
			g.shown[sight.Player] = sight
		}
	}
	v.turn, v.lastPost = g.turns.PushBack(v), g.latest
}

func (g *gallery) remove(v *Viewer) {
	if v.turn != nil {
		g.turns.Remove(v.turn)
		v.turn = nil
	}
}

func (g *gallery) post(message, countsOnly *Message) {
	g.posts = slices.DeleteFunc(g.posts, func(old post) bool { return message.Supersedes(old.message) })
	g.latest++
	g.posts = append(g.posts, post{g.latest, message, countsOnly})
}

// catchUp queues what a viewer has missed, if they are in the gallery.
func (g *gallery) catchUp(v *Viewer) {
	if v.turn == nil {
		return
	}
	for _, p := range g.posts {
		switch {
		case p.number <= v.lastPost:
		case p.countsOnly != nil && v.point.CountsOnly:
			v.outlet.Queue(p.countsOnly)
		case p.message.board == nil || v.point.Admits(p.message.board):
			v.outlet.Queue(p.message)
		}
	}
	v.lastPost = g.latest
	g.turns.MoveToBack(v.turn)
}

// furthestBehind returns nil if everyone has had every post.
func (g *gallery) furthestBehind() *Viewer {
	if first := g.turns.Front(); first != nil {
		if v, _ := first.Value.(*Viewer); v.lastPost < g.latest {
			return v
		}
	}
	return nil
}

// nextSection catches up those whose turn it is, and appends their outlets for flushing.
func (g *gallery) nextSection(outlets []Outlet) []Outlet {
	for len(outlets) < sectionSize {
		v := g.furthestBehind()
		if v == nil {
			break
		}
		g.catchUp(v)
		outlets = append(outlets, v.outlet)
	}
	delivered := g.latest
	if v := g.furthestBehind(); v != nil {
		delivered = v.lastPost
	}
	g.posts = slices.DeleteFunc(g.posts, func(old post) bool { return old.number <= delivered })
	return outlets
}

func (g *gallery) pace() time.Duration {
	return min(turnLength, longestRound/time.Duration(max(1, g.turns.Len())))
}

// wakeGallery starts serving, if there is a need. The caller holds mu.
func (r *room) wakeGallery() {
	if !r.gallery.serving && r.gallery.furthestBehind() != nil {
		r.gallery.serving = true
		go r.serveGallery()
	}
}

// serveGallery runs until no one is behind. It encodes and writes with the room unlocked.
func (r *room) serveGallery() {
	section := make([]Outlet, 0, sectionSize)
	for next := time.Now(); ; time.Sleep(time.Until(next)) {
		r.mu.Lock()
		section = r.gallery.nextSection(section[:0])
		r.gallery.serving = len(section) > 0
		pace := r.gallery.pace()
		r.mu.Unlock()
		if len(section) == 0 {
			return
		}
		flush(section)
		// Time lost to a stall is made up only a little, or the hurry would delay the racers.
		next = next.Add(pace * time.Duration(len(section)))
		if earliest := time.Now().Add(-pace * sectionSize); next.Before(earliest) {
			next = earliest
		}
	}
}
