package room

// ErrLeftGroup closes the sockets that a former member has in the group's rooms.
var ErrLeftGroup = refuse(removed, "you are no longer in this group")

// CheckMakingGroup returns why a player cannot make a group for this room's players, or nil.
func (r *Room) CheckMakingGroup(player string) error {
	switch {
	case r.Seat(player) == nil || r.CheckBan(player) != nil:
		return refuse(forbidden, "only someone with a seat in this room can make a group of its players")
	case !r.Mode.Rules().MakesGroups || r.Group != "":
		return refuse(forbidden, "no one can make a group from this kind of room")
	case r.GroupLink != "":
		return ErrNoChange
	}
	return nil
}

func (r *Room) noteGroupMade(event Event) (effect, error) {
	return func() { r.GroupLink = event.Target }, r.CheckMakingGroup(event.Player)
}

// noteLeftGroup needs no ban, since whoever takes a seat in a group's room must be a member at that moment.
func (r *Room) noteLeftGroup(event Event) (effect, error) {
	seat := r.Seat(event.Player)
	if seat == nil {
		return nil, ErrNoChange
	}
	return func() { r.sendAway(seat) }, nil
}
