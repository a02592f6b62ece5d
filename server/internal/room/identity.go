package room

import (
	"cmp"
	"slices"
)

// Anonymous is the name of a player who has deleted their data.
const Anonymous = "Anonymous"

// HasOldNames reports whether the log holds a name that its player has since changed or deleted.
// Replacing the log by a snapshot removes it.
func (r *Room) HasOldNames() bool { return r.hasOldNames }

// BelongsTo reports whether no one but the player has ever had a seat, other than bots and ghosts.
func (s *Seating) BelongsTo(player string) bool {
	return s.Owner == player && !slices.ContainsFunc(s.Known, func(known string) bool {
		return known != player && s.Seat(ghostPrefix+known) == nil
	})
}

// rename is accepted even if the player has no seat now, since the log may still hold their name.
func (r *Room) rename(event Event) (effect, error) {
	return func() { r.setName(event.Player, event.Name, event.Avatar) }, nil
}

func (r *Room) setName(player, name, avatar string) {
	r.hasOldNames = true
	if seat := r.SeatOrFormer(player); seat != nil {
		seat.setName(r.nameFor(player, name), avatar)
	}
	if ghost := r.Seat(ghostPrefix + player); ghost != nil {
		ghost.setName(name, avatar)
	}
	if r.BannedNames[player] != "" {
		r.BannedNames[player] = cmp.Or(r.Aliases[player], name)
	}
}

// mask gives a player a name that holds in this room whatever they call themselves.
func (r *Room) mask(event Event) (effect, error) {
	target := r.SeatOrFormer(event.Target)
	switch {
	case event.Target == r.Host || event.Target == r.Owner:
		return nil, refuse(forbidden, "the room's host cannot be renamed")
	case target == nil || target.Kind != "" || target.Deleted || r.Aliases[target.ID] != "":
		return nil, ErrNoChange
	}
	return func() {
		if r.Aliases == nil {
			r.Aliases = map[string]string{}
		}
		r.Aliases[target.ID] = r.nameFor(target.ID, event.Name)
		r.setName(target.ID, event.Name, target.Avatar)
		if r.Cup != nil {
			r.changeCup(func(cup *Cup) { cup.Masked[target.ID] = true })
		}
	}, nil
}

// forget leaves an anonymous seat that no socket can take, and passes on the room if it was the player's.
func (r *Room) forget(event Event) (effect, error) {
	return func() {
		delete(r.Aliases, event.Player)
		r.setName(event.Player, Anonymous, "")
		r.ban(event.Player)
		if former := r.Departed[event.Player]; former != nil {
			former.Deleted = true
		}
		seat := r.Seat(event.Player)
		if seat == nil {
			return
		}
		seat.Deleted = true
		r.sendAway(seat)
		isHeir := func(other *Seat) bool { return other.Kind == "" && !other.Deleted }
		if heir := cmp.Or(find(r.Seats, (*Seat).Connected), find(r.Seats, isHeir)); heir != nil && r.Owner == seat.ID {
			r.Owner, r.Host = heir.ID, heir.ID
		}
	}, nil
}
