package room

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// Grace is how long a player may be away, say to reload, before the room acts without them.
const Grace = 5 * time.Second

// maxKnown bounds the list of known players in a room that stays open for months.
const maxKnown = 2000

// Seating is who is in a room, who may come in, and who runs it.
type Seating struct {
	// Host starts races. While Owner is away someone stands in, and Owner gets the role back on returning.
	Host   string   `json:"host"`
	Owner  string   `json:"owner"`
	Seats  []*Seat  `json:"seats"`
	Banned []string `json:"banned,omitzero"`
	// BannedNames holds the names of those of the banned whom the host can let back in.
	BannedNames map[string]string `json:"banned_names,omitempty"`
	// Aliases holds the names that the host gave in place of players' own.
	Aliases map[string]string `json:"aliases,omitempty"`
	// Departed holds the former seats of those who are in the cup, so that its table can name them.
	Departed map[string]*Seat `json:"departed,omitempty"`
	// Known holds every player who has had a seat, or whose ghost has.
	Known []string `json:"known,omitzero"`
	// Locked keeps all others from taking a seat.
	Locked bool `json:"locked,omitzero"`

	byID map[string]*Seat
}

// Seat is a player's place in a room. It outlasts their sockets.
type Seat struct {
	ID string `json:"id"`
	// Name is told apart from every other in the room.
	Name string `json:"name"`
	// Avatar is empty unless the player has chosen one.
	Avatar string `json:"avatar,omitzero"`
	Ready  bool   `json:"ready,omitzero"`
	// Learning means that the warm-up is still teaching the player a move of the room's level.
	Learning bool `json:"learning,omitzero"`
	// Nodes holds each server process on which the player has a socket, and since when.
	Nodes     map[string]time.Time `json:"nodes,omitempty"`
	AwaySince time.Time            `json:"away_since,omitzero"`
	// Kind is empty for a person. Anyone else has no socket, and plays their Script.
	Kind   ScriptKind `json:"kind,omitzero"`
	Script *Script    `json:"script,omitzero"`
	// Presents means that the player runs the room, and is never dealt in.
	Presents bool `json:"presents,omitzero"`
	// Deleted means that the player has deleted their data, and the seat is anonymous.
	Deleted bool `json:"deleted,omitzero"`

	// look is lookOf(Name), which is too slow to work out for every seat whenever someone joins.
	look string
}

// Person returns the ID of the player whose seat or ghost this is.
func (s *Seat) Person() string { return personOf(s.ID) }

// Connected reports whether the player has a socket on any node.
func (s *Seat) Connected() bool { return len(s.Nodes) > 0 }

// IsOn reports whether the player has a socket on the node. It is false for a nil seat.
func (s *Seat) IsOn(node string) bool { return s != nil && !s.Nodes[node].IsZero() }

// Seat returns a player's seat, or nil.
func (s *Seating) Seat(player string) *Seat { return s.byID[player] }

// SeatOrFormer returns a player's seat or, if they have left a cup, the one that they had.
func (s *Seating) SeatOrFormer(player string) *Seat {
	return cmp.Or(s.Seat(player), s.Departed[player])
}

func (s *Seating) add(seat *Seat) {
	if s.byID == nil {
		s.byID = map[string]*Seat{}
	}
	s.Seats, s.byID[seat.ID], seat.look = append(s.Seats, seat), seat, lookOf(seat.Name)
	delete(s.Departed, seat.ID)
	s.remember(seat)
}

func (r *Room) unseat(chosen func(*Seat) bool) {
	r.Seats = slices.DeleteFunc(r.Seats, func(seat *Seat) bool {
		if !chosen(seat) {
			return false
		}
		delete(r.byID, seat.ID)
		if r.Cup.has(seat.ID) || r.isInRound() && r.Race.Racer(seat.ID) != nil {
			r.keepFormer(seat)
		}
		return true
	})
}

func (s *Seating) keepFormer(seat *Seat) {
	if s.Departed == nil {
		s.Departed = map[string]*Seat{}
	}
	s.Departed[seat.ID] = &Seat{ID: seat.ID, Name: seat.Name, Avatar: seat.Avatar, Kind: seat.Kind, Deleted: seat.Deleted, look: seat.look}
}

func (s *Seat) setName(name, avatar string) { s.Name, s.Avatar, s.look = name, avatar, lookOf(name) }

// CheckBan returns why a player may have no socket in the room, or nil.
func (s *Seating) CheckBan(player string) error {
	if !slices.Contains(s.Banned, player) {
		return nil
	}
	if seat := s.Seat(player); seat != nil && seat.Deleted {
		return refuse(removed, "this player’s data was deleted")
	}
	return refuse(removed, "the host removed you from this room")
}

// Knows reports whether a player has ever had a seat.
func (s *Seating) Knows(player string) bool { return slices.Contains(s.Known, player) }

func (s *Seating) remember(seat *Seat) {
	if person := seat.Person(); seat.Kind != BotKind && !s.Knows(person) {
		s.Known = append(s.Known[max(0, len(s.Known)+1-maxKnown):], person)
	}
}

// standIn returns who will stand in for an absent host and when, or nil if no one will.
func (s *Seating) standIn() (*Seat, time.Time) {
	host := s.Seat(s.Host)
	if host.Connected() {
		return nil, time.Time{}
	}
	grace := Grace
	if host.Presents && !host.Deleted {
		grace = PresenterGrace
	}
	return find(s.Seats, (*Seat).Connected), host.AwaySince.Add(grace)
}

// nameFor returns the name that a player would have in the room.
func (s *Seating) nameFor(player, name string) string {
	taken := make(Names, len(s.Seats))
	for _, seat := range slices.AppendSeq(slices.Clone(s.Seats), maps.Values(s.Departed)) {
		if seat.ID != player {
			taken[seat.look] = true
		}
	}
	return taken.Take(cmp.Or(s.Aliases[player], name))
}

func find[T any](items []*T, matches func(*T) bool) *T {
	if index := slices.IndexFunc(items, matches); index >= 0 {
		return items[index]
	}
	return nil
}

// CheckEntry returns why a player cannot take or resume a seat, or nil. A stranger's ID is empty.
func (r *Room) CheckEntry(player string) error {
	switch ban, rules := r.CheckBan(player), r.Mode.Rules(); {
	case ban != nil || r.Seat(player) != nil:
		return ban
	case !rules.IsShared():
		return refuse(full, "this is someone else’s own game, but you can watch it")
	case r.Locked && !r.Knows(player):
		return refuse(locked, "the host has locked this room, but you can still watch")
	case r.seatsTaken() >= rules.Seats && find(r.Seats, r.isSpare) == nil:
		return refuse(full, "all %d seats in this room are taken, but you can still watch", rules.Seats)
	}
	return nil
}

func (r *Room) join(event Event) (effect, error) {
	if err := r.CheckEntry(event.Player); err != nil {
		return nil, err
	}
	name, seat := r.nameFor(event.Player, event.Name), r.Seat(event.Player)
	if seat.IsOn(event.Node) && seat.Name == name && seat.Avatar == event.Avatar {
		return nil, ErrNoChange
	}
	return func() {
		r.restartPresenterGrace()
		if seat == nil {
			seat = r.addSeat(event.Player)
		} else if r.isJustLate(seat) {
			r.Race.add(seat.ID, "")
		}
		if seat.Nodes == nil {
			seat.Nodes = map[string]time.Time{}
		}
		seat.setName(name, event.Avatar)
		seat.Nodes[event.Node] = r.Now
		r.setAwaySince(seat, time.Time{})
		if owner := r.Seat(r.Owner); owner != nil && owner.Deleted {
			r.Owner = seat.ID
		}
		if seat.ID == r.Owner {
			r.Host = r.Owner
		}
	}, nil
}

// addSeat gives up a spare seat if the room is full.
func (r *Room) addSeat(player string) *Seat {
	if r.seatsTaken() >= r.Mode.Rules().Seats {
		spare := find(r.Seats, r.isSpare)
		r.unseat(func(seat *Seat) bool { return seat == spare })
	}
	seat := &Seat{ID: player}
	r.add(seat)
	r.setRemoved(player, false)
	return seat
}

// isJustLate reports whether a player left as the countdown ended, say to reload, and can still be dealt in.
func (r *Room) isJustLate(seat *Seat) bool {
	return !r.inFormat1 && r.Running() && r.Race.Racer(seat.ID) == nil && !seat.Connected() && !seat.Presents &&
		r.elapsed() >= 0 && r.elapsed() < Grace && r.Race.StartsAt.Sub(seat.AwaySince) < Grace && !seat.AwaySince.After(r.Race.StartsAt)
}

func (r *Room) setAwaySince(seat *Seat, since time.Time) {
	seat.AwaySince = since
	if racer := r.Race.Racer(seat.ID); racer != nil && r.Phase == Racing {
		racer.awaySince = since
	}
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
			r.setAwaySince(seat, r.Now)
		}
	}, nil
}

// sendAway signs a player out on every node, and resigns their game.
func (r *Room) sendAway(seat *Seat) {
	seat.Ready, seat.Nodes = false, nil
	r.setAwaySince(seat, r.Now)
	r.Race.Racer(seat.ID).giveUp(Resignation, r.elapsed())
}

func (r *Room) learn(event Event) (effect, error) {
	seat := r.Seat(event.Player)
	if seat == nil || seat.Learning == event.Learning || r.Phase != Lobby {
		return nil, ErrNoChange
	}
	return func() { seat.Learning = event.Learning }, nil
}
