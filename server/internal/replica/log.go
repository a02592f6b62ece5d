package replica

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// ErrNoRoom is the answer for a room that never existed or has expired.
var ErrNoRoom = fault.New(fault.NotFound, "there is no room with that code: it may be mistyped, or have expired")

// OrNoRoom turns store.ErrNotFound into ErrNoRoom.
func OrNoRoom(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return ErrNoRoom
	}
	return err
}

// IsGone reports whether an error means that this node cannot serve a room, however often it tries.
func IsGone(err error) bool { return errors.Is(err, ErrNoRoom) || store.IsUnreadable(err) }

// LogName names a room's log in the store.
func LogName(id string) string { return "room/" + id }

func snapshotOf(state *room.Room) []byte {
	return store.Encode(room.Event{Kind: room.Snapshot, Room: state})
}

// Create begins a new room's log.
func Create(ctx context.Context, logs store.Logs, id string, state *room.Room) error {
	snapshot := snapshotOf(state)
	_, err := logs.Restart(ctx, LogName(id), 0, snapshot)
	if !errors.Is(err, store.ErrConflict) {
		return err
	}
	// A write that was repeated after a lost reply conflicts with itself.
	entries, err := logs.Read(ctx, LogName(id), 0)
	if err == nil && !bytes.Equal(entries[0].Data, snapshot) {
		return store.ErrConflict
	}
	return err
}

// Read returns a room's state as it is now, without following it.
func Read(ctx context.Context, logs store.Logs, id string) (*room.Room, error) {
	entries, err := logs.Read(ctx, LogName(id), 0)
	if err != nil {
		return nil, OrNoRoom(err)
	}
	return foldLog(LogName(id), entries, func(store.Stamp, error) {})
}

// foldLog returns the state that a whole log leads to, and tells of each entry's verdict.
func foldLog(log string, entries []store.Entry, judged func(store.Stamp, error)) (*room.Room, error) {
	first, err := store.Decode[room.Event](log, entries[0].Data)
	if err == nil && first.Room == nil {
		err = &store.Unreadable{Key: log, Cause: errors.New("it does not begin with a snapshot")}
	}
	if err != nil {
		return nil, markNewer(log, err)
	}
	for _, entry := range entries {
		// A refused event stays in the log, and is skipped by every node alike.
		_, verdict := apply(log, first.Room, entry, nil)
		if store.IsUnreadable(verdict) {
			return nil, verdict
		}
		judged(entry.Stamp, verdict)
	}
	return first.Room, nil
}

// encode returns an event's entry. For a move it also returns what decoding that entry would give,
// since nearly every event is a move, and decoding one costs more than judging it.
func encode(event room.Event) (data []byte, decoded *room.Event) {
	if event.Kind != room.Moved {
		return store.Encode(event), nil
	}
	move := event.AsMove()
	return store.Encode(move), new(move.Event())
}

// apply folds one entry in, and decodes it unless that is given. A verdict that is a store.Unreadable leaves the state unusable.
func apply(log string, state *room.Room, entry store.Entry, decoded *room.Event) (event room.Event, verdict error) {
	// Every node folds the same entry, so a panic over a damaged one would bring them all down.
	defer func() {
		if cause := recover(); cause != nil {
			verdict = &store.Unreadable{Key: log, Cause: fmt.Errorf("its entry %d cannot be folded: %v", entry.Stamp, cause)}
		}
	}()
	if decoded != nil {
		return *decoded, markNewer(log, state.Apply(*decoded, entry.Stamp.Time()))
	}
	event, format, verdict := store.DecodeWithFormat[room.Event](log, entry.Data)
	if verdict == nil {
		event.IsFormat1 = format == 1
		verdict = state.Apply(event, entry.Stamp.Time())
	}
	return event, markNewer(log, verdict)
}

// markNewer tells an event or mode of a later release apart from damage.
func markNewer(log string, err error) error {
	if errors.Is(err, room.ErrUnknown) {
		return &store.Unreadable{Key: log, Cause: fmt.Errorf("%w: %w", room.ErrUnknown, store.ErrNewer)}
	}
	return err
}
