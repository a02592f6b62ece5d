package room

import (
	"slices"
	"time"
)

// Grace is how long a player may be away, say to reload, before the room acts without them.
const Grace = 5 * time.Second

// ErrRemoved is the answer to a player whom the host has removed.
var ErrRemoved = refuse(removed, "the host removed you from this room")

// Seating is who is in a room, who may come in, and who runs it.
type Seating struct {
	// Host starts races. While Owner is away someone stands in; Owner gets the role back
	// on returning, unless the stand-in has started a race meanwhile.
	Host   string   `json:"host"`
	Owner  string   `json:"owner"`
	Seats  []*Seat  `json:"seats"`
	Banned []string `json:"banned,omitzero"`
	// Locked keeps newcomers from taking a seat.
	Locked bool `json:"locked,omitzero"`
}

// Seat is a player's place in a room. It outlasts their sockets.
type Seat struct {
	ID string `json:"id"`
	// Name is told apart from every other in the room.
	Name  string `json:"name"`
	Ready bool   `json:"ready,omitzero"`
	// Nodes holds each server process on which the player has a socket, and since when.
	Nodes     map[string]time.Time `json:"nodes,omitempty"`
	AwaySince time.Time            `json:"away_since,omitzero"`
	// Kind is empty for a person. Anyone else has no socket, and plays their Script.
	Kind   ScriptKind `json:"kind,omitzero"`
	Script *Script    `json:"script,omitzero"`
}

// Connected reports whether the player has a socket on any node.
func (s *Seat) Connected() bool { return len(s.Nodes) > 0 }

// IsOn reports whether the player has a socket on the node. It is false for a nil seat.
func (s *Seat) IsOn(node string) bool { return s != nil && !s.Nodes[node].IsZero() }

// Seat returns a player's seat, or nil.
func (s *Seating) Seat(player string) *Seat {
	return find(s.Seats, func(seat *Seat) bool { return seat.ID == player })
}

// IsBanned reports whether the host has removed the player.
func (s *Seating) IsBanned(player string) bool { return slices.Contains(s.Banned, player) }

// standIn returns who will stand in for an absent host and when, or nil if no one will.
func (s *Seating) standIn() (*Seat, time.Time) {
	host := s.Seat(s.Host)
	if host.Connected() {
		return nil, time.Time{}
	}
	return find(s.Seats, (*Seat).Connected), host.AwaySince.Add(Grace)
}

func (s *Seating) connect(seat *Seat, name, node string, now time.Time) {
	if seat.Nodes == nil {
		seat.Nodes = map[string]time.Time{}
	}
	seat.Name, seat.Nodes[node], seat.AwaySince = name, now, time.Time{}
	if seat.ID == s.Owner {
		s.Host = s.Owner
	}
}

func (s *Seating) namesExcept(player string) (names []string) {
	for _, seat := range s.Seats {
		if seat.ID != player {
			names = append(names, seat.Name)
		}
	}
	return names
}

func find[T any](items []*T, matches func(*T) bool) *T {
	if index := slices.IndexFunc(items, matches); index >= 0 {
		return items[index]
	}
	return nil
}

func (r *Room) join(event Event) (effect, error) {
	name, seat := DistinctName(event.Name, r.namesExcept(event.Player)), r.Seat(event.Player)
	switch {
	case r.IsBanned(event.Player):
		return nil, ErrRemoved
	case seat.IsOn(event.Node) && seat.Name == name:
		return nil, ErrNoChange
	case seat != nil:
		return func() { r.connect(seat, name, event.Node, r.Now) }, nil
	case !r.Mode.Rules().IsShared():
		return nil, refuse(full, "this is someone else’s own game, but you can watch it")
	case r.Locked:
		return nil, refuse(locked, "the host has locked this room, but you can still watch")
	}
	var vacated *Seat
	if len(r.Seats) >= r.Mode.Rules().Seats {
		vacated = find(r.Seats, r.isSpare)
		if vacated == nil {
			return nil, refuse(full, "all %d seats in this room are taken, but you can still watch", len(r.Seats))
		}
	}
	return func() {
		seat := &Seat{ID: event.Player}
		r.Seats = append(slices.DeleteFunc(r.Seats, func(other *Seat) bool { return other == vacated }), seat)
		r.connect(seat, name, event.Node, r.Now)
	}, nil
}

// isSpare reports whether a seat can be given up: its player is away and nothing waits on them.
func (r *Room) isSpare(seat *Seat) bool {
	inRace := r.Phase == Racing && r.Race.Racer(seat.ID) != nil
	return seat.Kind == "" && !r.Locked && !seat.Connected() && !inRace && seat.ID != r.Host && seat.ID != r.Owner
}

func (r *Room) leave(event Event) (effect, error) {
	seat := r.Seat(event.Player)
	if !seat.IsOn(event.Node) {
		return nil, ErrNoChange
	}
	return func() {
		delete(seat.Nodes, event.Node)
		if !seat.Connected() {
			seat.AwaySince = r.Now
		}
	}, nil
}
