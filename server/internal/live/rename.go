package live

import (
	"context"

	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/replica"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// RenameInLogs does what Hub.Rename does, for a process that is not a node. Nodes that have a room
// open hear the event at once, and the visit that is scheduled takes the old name out of the log.
func RenameInLogs(ctx context.Context, s store.Store, player players.Player) error {
	rooms, err := store.All(ctx, s, roomsSet(player.ID))
	if err != nil {
		return err
	}
	event := store.Encode(room.Event{Kind: room.Renamed, Player: player.ID, Name: player.Name, Avatar: player.Avatar})
	for _, entry := range rooms {
		log := replica.LogName(entry.Member)
		_, err := s.Append(ctx, log, event)
		if err == nil {
			err = Revive(ctx, s, log)
		}
		if store.UnlessMissing(err) != nil {
			return err
		}
	}
	return nil
}
