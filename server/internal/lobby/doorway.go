package lobby

import (
	"context"
	"maps"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/room"
)

// promiseLasts is how long a place in a quick match is kept for a player who has yet to connect.
const promiseLasts = 10 * time.Second

// doorway remembers whom this node has sent to a level's quick match. A seat is taken only when a
// socket opens, so a crowd that asked together would otherwise all be sent to one room.
type doorway struct {
	// turn lets one player through at a time, and guards the rest.
	turn     *semaphore.Weighted
	codes    live.Codes
	promised map[string]time.Time
}

// awaitDoorway returns a level's doorway once it is the caller's turn. Call leave when done.
func (l *Lobby) awaitDoorway(ctx context.Context, level engine.Level) (*doorway, error) {
	found, _ := l.doorways.LoadOrStore(level, &doorway{turn: semaphore.NewWeighted(1)})
	d, _ := found.(*doorway)
	return d, d.turn.Acquire(ctx, 1)
}

func (d *doorway) leave() { d.turn.Release(1) }

// othersOnTheirWay counts those, apart from the player, who were sent to a room and have no seat in it yet.
func (d *doorway) othersOnTheirWay(player string, codes live.Codes, state *room.Room) (count int) {
	if codes != d.codes {
		return 0
	}
	maps.DeleteFunc(d.promised, func(_ string, at time.Time) bool { return time.Since(at) > promiseLasts })
	for other := range d.promised {
		if other != player && state.Seat(other) == nil {
			count++
		}
	}
	return count
}

func (d *doorway) promise(player string, codes live.Codes) {
	if codes != d.codes {
		d.codes, d.promised = codes, map[string]time.Time{}
	}
	d.promised[player] = time.Now()
}
