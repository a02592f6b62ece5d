package live

import (
	"cmp"
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/server/internal/avatar"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/replica"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// roomsAtOnce is how many of one player's rooms are changed together.
const roomsAtOnce = 8

// roomsSet holds the IDs of the rooms that know a player, newest first, until they expire. It is
// how a change of name reaches them.
func roomsSet(player string) string { return "visited/" + player }

// indexRoom lists a room under each of the players.
func indexRoom(ctx context.Context, s store.Store, id string, known ...string) (err error) {
	for _, player := range known {
		err = cmp.Or(err, s.Rank(ctx, roomsSet(player), id, store.NewestFirst(s.Now())))
	}
	return err
}

// reindexRoom lists a room under those of its players who lack it. It reads no clock, so an import or
// a migration writes the same however often it is run.
func reindexRoom(ctx context.Context, s store.Store, id string, state *room.Room) error {
	for _, player := range state.Known {
		listed, err := store.Holds(ctx, s, roomsSet(player), id)
		if err == nil && !listed {
			err = s.Rank(ctx, roomsSet(player), id, store.NewestFirst(state.Now))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// LatestRooms returns the watch codes of the last few rooms that a player made or first sat in, newest first.
func (h *Hub) LatestRooms(ctx context.Context, player string, limit int) (latest []Codes, err error) {
	rooms, err := h.services.Store.Range(ctx, roomsSet(player), 0, limit)
	for _, entry := range rooms {
		latest = append(latest, Codes{Watch: entry.Member})
	}
	return latest, err
}

// Rename gives a player their present name and avatar in every room that knows them.
func (h *Hub) Rename(ctx context.Context, player players.Player) error {
	return h.eachRoomOf(ctx, player.ID, func(r *openRoom) error {
		return r.commit(ctx, room.Event{Kind: room.Renamed, Player: player.ID, Name: player.Name, Avatar: player.Avatar})
	})
}

// Forget deletes the rooms that were a player's alone. In the others it leaves an anonymous seat,
// and closes the player's sockets on every node.
func (h *Hub) Forget(ctx context.Context, player string) error {
	err := h.eachRoomOf(ctx, player, func(r *openRoom) error {
		isOwn := false
		r.replica.Inspect(func(state *room.Room) { isOwn = state.BelongsTo(player) })
		// The event comes first either way, since other nodes hear of it at once.
		err := r.commit(ctx, room.Event{Kind: room.Deleted, Player: player})
		if err == nil && isOwn {
			return r.delete(ctx)
		}
		return cmp.Or(err, r.record(ctx))
	})
	if err != nil {
		return err
	}
	return store.Drain(ctx, h.services.Store, roomsSet(player), func(string) error { return nil })
}

func (h *Hub) eachRoomOf(ctx context.Context, player string, change func(*openRoom) error) error {
	rooms, err := store.All(ctx, h.services.Store, roomsSet(player))
	var changes errgroup.Group
	changes.SetLimit(roomsAtOnce)
	for _, entry := range rooms {
		changes.Go(func() error {
			if err := h.withRoom(ctx, entry.Member, change); !errors.Is(err, replica.ErrNoRoom) {
				return store.UnlessDamaged(err)
			}
			return nil
		})
	}
	return errors.Join(err, changes.Wait())
}

// mask names a player after their avatar, which everyone can match to their picture.
func (r *openRoom) mask(ctx context.Context, event room.Event) error {
	chosen := ""
	r.replica.Inspect(func(state *room.Room) {
		if seat := state.SeatOrFormer(event.Target); seat != nil {
			chosen = seat.Avatar
		}
	})
	event.Name = avatar.Words(avatar.Of(event.Target, chosen))
	return r.commit(ctx, event)
}
