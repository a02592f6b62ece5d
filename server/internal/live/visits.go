package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/replica"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// Rooms that no one has open still need work: a race that everyone left must end and be recorded, and an
// idle room must expire. So each room is scheduled under its ID, and each running race under an alarm name.
// Expiry is done here and not by the store, so that a race is always recorded first.

const (
	idleLifetime = 24 * time.Hour
	// unreadablePause keeps rooms that this node cannot read from holding up the others that are due.
	unreadablePause = time.Minute
)

func alarmName(id string, race int) string { return fmt.Sprintf("%s/%d", id, race) }

// roomIn returns the ID in the name of an alarm or a claim, or the name itself if it is an ID.
func roomIn(name string) string {
	id, _, _ := strings.Cut(name, "/")
	return id
}

// Revive lists a room under its players and schedules a visit, for a log that was imported or migrated.
// The visit records what has finished, sets the alarm of what is running, and schedules the room's expiry.
func Revive(ctx context.Context, s store.Store, log string) error {
	id, isRoom := strings.CutPrefix(log, replica.LogName(""))
	if !isRoom {
		return nil
	}
	state, err := replica.Read(ctx, s, id)
	if err == nil {
		err = reindexRoom(ctx, s, id, state)
	}
	return cmp.Or(unlessGone(err), cluster.Schedule(ctx, s, id, time.UnixMilli(0)))
}

// keepAlarm schedules a visit for when the race's time runs out, and cancels it once the game is recorded.
func (r *openRoom) keepAlarm(ctx context.Context) (err error) {
	was := int(r.alarm.Load())
	race, public := was, false
	var endsAt time.Time
	r.replica.Inspect(func(state *room.Room) {
		race, endsAt, public = 0, state.Race.EndsAt(), state.Public
		if state.Running() || state.IsRecording() {
			race = state.Race.Number
		}
	})
	if race > 0 && (race != was || endsAt.UnixMilli() != r.alarmAt.Load()) {
		err = r.setAlarm(ctx, race, endsAt, public)
	}
	if race != was && was > 0 && err == nil {
		err = clearAlarm(ctx, r.Store, alarmName(r.id, was), public)
	}
	if err == nil {
		r.alarm.Store(int64(race))
		r.alarmAt.Store(endsAt.UnixMilli())
	}
	return err
}

// setAlarm also lists a public race. The alarm comes first, since its visit is what clears a stale listing.
func (r *openRoom) setAlarm(ctx context.Context, race int, at time.Time, public bool) error {
	err := cluster.Schedule(ctx, r.Store, alarmName(r.id, race), at)
	if err == nil && public {
		err = r.Store.Rank(ctx, publicSet, alarmName(r.id, race), store.NewestFirst(r.Store.Now()))
	}
	return err
}

func clearAlarm(ctx context.Context, s store.Store, name string, mayBeListed bool) error {
	if mayBeListed {
		if err := s.Unrank(ctx, publicSet, name); err != nil {
			return err
		}
	}
	return cluster.Unschedule(ctx, s, name)
}

func (h *Hub) visitClaimed(ctx context.Context, claim string) error {
	return unlessGone(h.withRoom(ctx, roomIn(claim), func(r *openRoom) error { return r.doChores(ctx) }))
}

func (h *Hub) visitDue(ctx context.Context, name string) error {
	s := h.services.Store
	err := h.withRoom(ctx, roomIn(name), func(r *openRoom) error {
		if err := r.doChores(ctx); err != nil {
			return err
		}
		if name == r.id {
			return r.expireIfIdle(ctx)
		}
		return r.renewAlarm(ctx, name)
	})
	switch {
	case errors.Is(err, replica.ErrNoRoom):
		return clearAlarm(ctx, s, name, true)
	case store.IsUnreadable(err):
		return errors.Join(err, cluster.Schedule(ctx, s, name, s.Now().Add(unreadablePause)))
	}
	return err
}

// renewAlarm moves an alarm that rang early to the end of its race, and clears one whose race is over.
func (r *openRoom) renewAlarm(ctx context.Context, name string) error {
	var endsAt time.Time
	r.replica.Inspect(func(state *room.Room) {
		if state.Running() && name == alarmName(r.id, state.Race.Number) {
			endsAt = state.Race.EndsAt()
		}
	})
	if endsAt.IsZero() {
		return clearAlarm(ctx, r.Store, name, true)
	}
	return cluster.Schedule(ctx, r.Store, name, endsAt)
}

func (r *openRoom) expireIfIdle(ctx context.Context) error {
	now := r.Store.Now()
	expiry := now.Add(idleLifetime)
	r.replica.Inspect(func(state *room.Room) {
		if !state.IsInUse(now) {
			expiry = state.Now.Add(idleLifetime)
		}
	})
	if expiry.After(now) {
		return cluster.Schedule(ctx, r.Store, r.id, expiry)
	}
	if err := r.abandonCup(ctx); err != nil {
		return err
	}
	return r.delete(ctx)
}
