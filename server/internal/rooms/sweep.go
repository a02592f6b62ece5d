package rooms

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	race "github.com/acesup/acesup/server/internal/room"
)

const (
	// dueSet ranks rooms by when some node should next look at them. Each room is there under
	// its ID, for expiry, and under an alarm name while a race is running.
	dueSet       = "rooms/due"
	idleLifetime = 24 * time.Hour
	sweepBatch   = 200
)

func alarmName(id string, race int) string { return fmt.Sprintf("%s/%d", id, race) }

func (h *Hub) visitAt(ctx context.Context, name string, at time.Time) error {
	return h.store.Rank(ctx, dueSet, name, at.UnixMilli()+1)
}

// forget takes a race, or a room that is gone, off the public list and the sweep's.
func (h *Hub) forget(ctx context.Context, name string) error {
	if err := h.store.Unrank(ctx, publicSet, name); err != nil {
		return err
	}
	return h.store.Unrank(ctx, dueSet, name)
}

// sweep ends and records races that everyone walked away from, and deletes idle rooms.
// Expiry is done here and not by the store, so that a race is always recorded first.
func (h *Hub) sweep(ctx context.Context) error {
	due, err := h.store.Range(ctx, dueSet, 0, sweepBatch)
	for _, entry := range due {
		if entry.Score > h.Now().UnixMilli() {
			break
		}
		err = errors.Join(err, h.visit(ctx, entry.Member))
	}
	return err
}

func (h *Hub) visit(ctx context.Context, name string) error {
	id, _, isAlarm := strings.Cut(name, "/")
	r, err := h.acquire(ctx, id)
	if errors.Is(err, ErrNoRoom) {
		return h.forget(ctx, name)
	} else if err != nil {
		return err
	}
	defer h.release(r)
	if err := r.tend(ctx); err != nil {
		return err
	}
	if isAlarm {
		return r.clearAlarm(ctx, name)
	}
	return r.expireIfIdle(ctx)
}

func (r *room) clearAlarm(ctx context.Context, name string) error {
	stillRunning := false
	r.inspect(func(state *race.Room) {
		stillRunning = state.Running() && name == alarmName(r.id, state.Race.Number)
	})
	if stillRunning {
		return nil
	}
	return r.hub.forget(ctx, name)
}

func (r *room) expireIfIdle(ctx context.Context) error {
	var invite string
	var expiry time.Time
	now := r.hub.Now()
	r.inspect(func(state *race.Room) {
		invite, expiry = state.Invite, state.Now.Add(idleLifetime)
		// A daily's room is the player's one attempt, so it must last as long as that can be played.
		inUse := state.Running() || state.Mode.Rules().Dated && now.Before(state.Day.Opens())
		if inUse || slices.ContainsFunc(state.Seats, (*race.Seat).Connected) {
			expiry = now.Add(idleLifetime)
		}
	})
	if expiry.After(now) {
		return r.hub.visitAt(ctx, r.id, expiry)
	}
	return r.hub.Delete(ctx, Codes{invite, r.id})
}
