package room

// ErrLeftGroup closes the sockets that a former member has in the group's rooms.
var ErrLeftGroup = refuse(removed, "you are no longer in this group")

var errOpenToMembers = refuse(forbidden, "a group’s room is open to all its members: only the group’s owner can remove one")

// CheckMakingGroup returns why a player cannot make a group for this room's players, or nil.
func (r *Room) CheckMakingGroup(player string) error {
	switch {
	case r.Seat(player) == nil || r.CheckBan(player) != nil:
		return refuse(forbidden, "only someone with a seat in this room can make a group of its players")
	case !r.Mode.Rules().MakesGroups:
		return refuse(forbidden, "no one can make a group from this kind of room")
	case r.GroupLink != "":
		return ErrNoChange
	}
	return nil
}

func (r *Room) noteGroupMade(event Event) (effect, error) {
	return func() { r.GroupLink = event.Target }, r.CheckMakingGroup(event.Player)
}

// noteLeftGroup is accepted even if the player has no seat, since they may be watching. It needs no ban:
// whoever opens a socket in a group's room must be a member at that moment.
func (r *Room) noteLeftGroup(event Event) (effect, error) {
	return func() {
		if seat := r.Seat(event.Player); seat != nil {
			r.sendAway(seat)
		}
	}, nil
}
