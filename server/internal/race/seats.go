package race

import (
	"slices"
	"strings"
	"time"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/nickname"
)

const (
	// MaxSeats is the most players in one room. Spectators take no seat.
	MaxSeats = 50
	// Grace is how long a player may be away, say to reload, before the room acts without them.
	Grace = 5 * time.Second
)

// ErrRemoved is the answer to a player whom the host has removed.
var ErrRemoved = fault.New(fault.Removed, "the host removed you from this room")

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

// IsOn reports whether the player has a socket on the node.
func (s *Seat) IsOn(node string) bool {
	_, on := s.Nodes[node]
	return on
}

// Seat returns a player's seat, or nil.
func (r *Room) Seat(player string) *Seat {
	return find(r.Seats, func(seat *Seat) bool { return seat.ID == player })
}

// IsBanned reports whether the host has removed the player.
func (r *Room) IsBanned(player string) bool { return slices.Contains(r.Banned, player) }

func find[T any](items []*T, matches func(*T) bool) *T {
	if index := slices.IndexFunc(items, matches); index >= 0 {
		return items[index]
	}
	return nil
}

func (r *Room) join(event Event) (func(), error) {
	if r.IsBanned(event.Player) {
		return nil, ErrRemoved
	}
	name := r.distinctName(event.Player, event.Name)
	if seat := r.Seat(event.Player); seat != nil {
		if seat.IsOn(event.Node) && seat.Name == name {
			return nil, ErrNoChange
		}
		return func() { r.connect(seat, name, event.Node) }, nil
	}
	if r.Mode != Friends {
		return nil, fault.New(fault.Full, "this is someone else’s own game, but you can watch it")
	}
	if r.Locked {
		return nil, fault.New(fault.Locked, "the host has locked this room, but you can still watch")
	}
	var vacated *Seat
	if len(r.Seats) >= MaxSeats {
		if vacated = find(r.Seats, r.isSpare); vacated == nil {
			return nil, fault.New(fault.Full, "all %d seats in this room are taken, but you can still watch", MaxSeats)
		}
	}
	return func() {
		seat := &Seat{ID: event.Player}
		r.Seats = append(slices.DeleteFunc(r.Seats, func(other *Seat) bool { return other == vacated }), seat)
		r.connect(seat, name, event.Node)
	}, nil
}

func (r *Room) connect(seat *Seat, name, node string) {
	if seat.Nodes == nil {
		seat.Nodes = map[string]time.Time{}
	}
	seat.Name, seat.Nodes[node], seat.AwaySince = name, r.Now, time.Time{}
	if seat.ID == r.Owner {
		r.Host = r.Owner
	}
}

// isSpare reports whether a seat can be given up: its player is away and nothing waits on them.
func (r *Room) isSpare(seat *Seat) bool {
	inRace := r.Phase == Racing && r.Race.Racer(seat.ID) != nil
	return seat.Kind == "" && !r.Locked && !seat.Connected() && !inRace && seat.ID != r.Host && seat.ID != r.Owner
}

func (r *Room) distinctName(player, name string) string {
	var others []string
	for _, seat := range r.Seats {
		if seat.ID != player {
			others = append(others, seat.Name)
		}
	}
	return nickname.Distinct(name, others)
}

func (r *Room) leave(event Event) (func(), error) {
	seat := r.Seat(event.Player)
	if seat == nil || !seat.IsOn(event.Node) {
		return nil, ErrNoChange
	}
	return func() {
		if delete(seat.Nodes, event.Node); !seat.Connected() {
			seat.AwaySince = r.Now
		}
	}, nil
}

func (r *Room) react(event Event) (func(), error) {
	if !slices.Contains(Reactions, event.Name) {
		return nil, fault.New(fault.BadRequest, "a reaction is one of %s", strings.Join(Reactions, " "))
	}
	return func() {}, nil
}
