package live

import (
	"cmp"
	"context"
	"time"

	"github.com/acesup/acesup/server/internal/broadcast"
	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/replica"
	"github.com/acesup/acesup/server/internal/room"
)

// recordingWait is how long a newcomer waits for a game that has just finished to be recorded.
// After that they are shown the race as still on, and its result follows.
const recordingWait = 250 * time.Millisecond

// Viewer is one socket in a room, seated or watching. Call its methods from one goroutine.
type Viewer struct {
	*broadcast.Viewer
	room *openRoom
}

// Spectator is someone who watches.
type Spectator struct {
	// Player, if known, keeps a racer from peeking.
	Player string
	// Overlay gets counts only, and is no part of the audience.
	Overlay bool
	// MaySeeDaily is asked, if the room is a daily's, whether the player may see its cards.
	MaySeeDaily func(ctx context.Context, player string, daily room.Challenge) (bool, error)
}

// Watch adds a spectator. Call Leave when done.
func (h *Hub) Watch(ctx context.Context, codes Codes, who Spectator, outlet broadcast.Outlet) (*Viewer, error) {
	return h.enter(ctx, codes, func(ctx context.Context, r *openRoom) (_ *broadcast.Viewer, err error) {
		if err := r.checkMember(ctx, who.Player); err != nil {
			return nil, err
		}
		var daily room.Challenge
		r.replica.Inspect(func(state *room.Room) { daily = state.Challenge() })
		maySee := !who.Overlay
		if maySee && daily.Day != 0 {
			if maySee, err = who.MaySeeDaily(ctx, who.Player, daily); err != nil {
				return nil, err
			}
		}
		return r.viewers.Add(broadcast.Identity{Player: who.Player, InAudience: !who.Overlay}, !maySee, outlet), nil
	})
}

// Sit takes or resumes a player's seat. Call Leave when done.
func (h *Hub) Sit(ctx context.Context, codes Codes, player players.Player, outlet broadcast.Outlet) (*Viewer, error) {
	if codes.Invite == "" {
		return nil, ErrWatchOnly
	}
	return h.enter(ctx, codes, func(ctx context.Context, r *openRoom) (*broadcast.Viewer, error) {
		if err := r.checkMember(ctx, player.ID); err != nil {
			return nil, err
		}
		isNew := false
		r.replica.Inspect(func(state *room.Room) { isNew = !state.Knows(player.ID) && state.CheckEntry(player.ID) == nil })
		if isNew {
			if err := indexRoom(ctx, r.Store, r.id, player.ID); err != nil {
				return nil, err
			}
		}
		r.seating.Lock()
		defer r.seating.Unlock()
		if err := r.commit(ctx, r.joining(player.ID, player.Name, player.Avatar)); room.UnlessNoChange(err) != nil {
			return nil, err
		}
		return r.viewers.Add(broadcast.Identity{Player: player.ID, Name: player.Name, Avatar: player.Avatar, Seated: true}, false, outlet), nil
	})
}

func (h *Hub) enter(ctx context.Context, codes Codes, add func(context.Context, *openRoom) (*broadcast.Viewer, error)) (v *Viewer, err error) {
	ctx, cancel := context.WithTimeout(ctx, cluster.StoreTimeout)
	defer cancel()
	err = h.withRoom(ctx, codes.Watch, func(r *openRoom) error {
		briefly, cancel := context.WithTimeout(ctx, recordingWait)
		defer cancel()
		// If this fails, the chores try again.
		_ = r.record(briefly)
		added, err := add(ctx, r)
		if added == nil {
			return cmp.Or(err, error(replica.ErrNoRoom))
		}
		r.users.Add(1)
		v = &Viewer{added, r}
		return nil
	})
	return v, err
}

// Leave ends the viewer's part in the room. Their seat is kept.
func (v *Viewer) Leave() {
	v.Remove()
	v.room.release()
}

// Now reads the clock that times the room's races.
func (v *Viewer) Now() time.Time { return v.room.Store.Now() }

// Act stores an event as this viewer's doing. One that changes nothing returns room.ErrNoChange.
func (v *Viewer) Act(ctx context.Context, event room.Event) error {
	if !v.Seated {
		return fault.New(fault.Forbidden, "spectators cannot do that: open the invite link to take a seat")
	}
	ctx, cancel := context.WithTimeout(ctx, cluster.StoreTimeout)
	defer cancel()
	event.Player = v.Player
	return v.room.act(ctx, event)
}

// Sync reads the log to its end and sends the room and boards again.
func (v *Viewer) Sync(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, cluster.StoreTimeout)
	defer cancel()
	err := v.room.replica.CatchUp(ctx)
	if err == nil {
		v.RepeatAll()
	}
	return err
}

// Hint marks a practice game as assisted, and only then sends the coach's move.
func (v *Viewer) Hint(ctx context.Context, race int) error {
	if err := v.Act(ctx, room.Event{Kind: room.Hinted, Race: race}); room.UnlessNoChange(err) != nil {
		return err
	}
	var board room.Board
	v.room.replica.Inspect(func(state *room.Room) {
		if racer := state.Race.Racer(v.Player); racer != nil && racer.Hinted {
			board = room.Board{Position: racer.Position(), N: len(racer.Moves)}
		}
	})
	advice, found, err := v.room.Analysis.Hint(ctx, board.Position)
	if found {
		v.Answer(protocol.Hint{Type: "hint", Race: race, N: board.N, Move: advice.Move, Reason: advice.Reason})
	}
	return err
}
