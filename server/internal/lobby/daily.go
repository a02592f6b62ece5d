package lobby

import (
	"context"
	"errors"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

func attemptKey(c Challenge, player string) string { return "attempt/" + c.String() + "/" + player }

// Attempt returns a player's one room for a challenge, and whether this call made it.
func (l *Lobby) Attempt(ctx context.Context, player players.Player, c Challenge) (codes live.Codes, made bool, err error) {
	now, key := l.store.Now(), attemptKey(c, player.ID)
	codes, err = store.Load[live.Codes](ctx, l.store, key)
	missing := errors.Is(err, store.ErrNotFound)
	if missing && !now.Before(c.Day.Closes()) || !now.Before(c.Day.Opens()) {
		return live.Codes{}, false, room.ErrDayClosed
	}
	if !missing {
		return codes, false, err
	}
	if err := l.checkUnplayed(ctx, player.ID, c); err != nil {
		return codes, false, err
	}
	state := l.newRoom(room.Daily, player, c.Level)
	state.Day, state.FoundBy = c.Day, key
	if state.Next.Seed, err = l.seed(ctx, c); err != nil {
		return codes, false, err
	}
	fresh, err := l.hub.Create(ctx, state)
	if err != nil {
		return codes, false, err
	}
	// If another tab got there first, no one learns this room's codes and it expires.
	codes, err = store.SaveFirst(ctx, l.store, key, fresh)
	return codes, codes == fresh, err
}

// PractiseDaily is Practise on a challenge that no one can still be playing for a score or streak.
func (l *Lobby) PractiseDaily(ctx context.Context, player players.Player, c Challenge) (live.Codes, error) {
	if opens := c.Day.Opens(); l.store.Now().Before(opens) {
		return live.Codes{}, fault.New(fault.Sealed, "this daily opens for practice on %s UTC", opens.Format("2 January at 15:04"))
	}
	seed, err := l.seed(ctx, c)
	if err != nil {
		return live.Codes{}, err
	}
	return l.PractiseDeal(ctx, player, c.Level, seed)
}

// openAttemptKeys covers every attempt that could be running: one begun late for
// yesterday runs on into the day after tomorrow.
func (l *Lobby) openAttemptKeys(player string) (keys []string) {
	for day := l.Today() - 2; day <= l.Today(); day++ {
		for level := range engine.Easiest + 1 {
			keys = append(keys, attemptKey(Challenge{day, level}, player))
		}
	}
	return keys
}

// RunningAttempts returns the room of each daily that a player is in the middle of.
func (l *Lobby) RunningAttempts(ctx context.Context, player string) (map[Challenge]live.Codes, error) {
	running := map[Challenge]live.Codes{}
	if player == "" {
		return running, nil
	}
	attempts, err := store.LoadMany[live.Codes](ctx, l.store, l.openAttemptKeys(player))
	for _, codes := range attempts {
		if codes == nil {
			continue
		}
		state, err := l.peek(ctx, *codes)
		if err != nil {
			return nil, err
		}
		if state != nil && state.Running() && l.store.Now().Before(state.Race.EndsAt()) {
			running[Challenge{state.Day, state.Race.Level}] = *codes
		}
	}
	return running, err
}
