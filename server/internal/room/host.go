package room

import "slices"

const maxBanned = 200

// byManager wraps the judge of an action that only a host who manages the room may take.
func byManager(action string, judge func(*Room, Event) (effect, error)) func(*Room, Event) (effect, error) {
	return func(r *Room, event Event) (effect, error) {
		switch {
		case event.ByRoom:
		case !r.Mode.Rules().HostManages:
			return nil, refuse(forbidden, "no one can %s in this kind of room", action)
		case event.Player != r.Host:
			return nil, onlyHost(action)
		}
		return judge(r, event)
	}
}

func onlyHost(action string) error { return refuse(forbidden, "only the host can %s", action) }

func (r *Room) remove(event Event) (effect, error) {
	target := r.SeatOrFormer(event.Target)
	switch {
	case event.Target == r.Host || event.Target == r.Owner:
		return nil, refuse(forbidden, "the room's host cannot be removed")
	case target == nil || r.Seat(target.ID) == nil && (r.Cup.Removed[target.ID] || r.Cup.IsOver()):
		return nil, ErrNoChange
	case target.Kind == "" && r.Mode.Rules().OpenToMembers:
		return nil, errOpenToMembers
	}
	return func() {
		r.unseat(func(seat *Seat) bool { return seat == target })
		r.setRemoved(target.ID, true)
		delete(r.Series.Wins, target.ID)
		if r.Series.Champion == target.ID {
			r.Series = Series{}
		}
		if target.Kind == "" {
			r.ban(target.ID)
			if !target.Deleted {
				r.BannedNames[target.ID] = target.Name
			}
		}
		// A finished race is a record, and never changes.
		if racer := r.Race.Racer(target.ID); racer != nil && r.Phase == Racing {
			racer.Removed, racer.Interrupted = true, racer.IsPlaying()
			racer.giveUp(Resignation, r.elapsed())
		}
	}, nil
}

// ban forgets the oldest ban once there are too many.
func (s *Seating) ban(player string) {
	if s.BannedNames == nil {
		s.BannedNames = map[string]string{}
	}
	if len(s.Banned) >= maxBanned {
		s.unban(s.Banned[0])
	}
	s.unban(player)
	s.Banned = append(s.Banned, player)
}

func (s *Seating) unban(player string) {
	s.Banned = slices.DeleteFunc(s.Banned, func(banned string) bool { return banned == player })
	delete(s.BannedNames, player)
}

func (r *Room) readmit(event Event) (effect, error) {
	if r.BannedNames[event.Target] == "" {
		return nil, ErrNoChange
	}
	return func() {
		r.unban(event.Target)
		r.setRemoved(event.Target, false)
	}, nil
}

func (r *Room) lock(event Event) (effect, error) {
	if r.Mode.Rules().OpenToMembers {
		return nil, errOpenToMembers
	}
	if r.Locked == event.Locked {
		return nil, ErrNoChange
	}
	return func() { r.Locked = event.Locked }, nil
}

// handOver gives the role away for good. A stand-in passes on only their standing in.
func (r *Room) handOver(event Event) (effect, error) {
	next := r.Seat(event.Target)
	switch {
	case r.Seat(r.Host).Presents:
		return nil, refuse(forbidden, "a presenter keeps the room: open it on another device to run it from there")
	case next == nil || !next.Connected():
		return nil, refuse(forbidden, "the new host must be a person who is in the room now")
	}
	return func() {
		if r.Owner == r.Host {
			r.Owner = next.ID
		}
		r.Host, next.Ready = next.ID, false
	}, nil
}
