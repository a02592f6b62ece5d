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

func attemptKey(c room.Challenge, player string) string {
	return "attempt/" + c.String() + "/" + player
}

// Attempt returns a player's one room for a challenge, and whether this call made it.
func (l *Lobby) Attempt(ctx context.Context, player players.Player, c room.Challenge) (codes live.Codes, made bool, err error) {
	now, key := l.store.Now(), attemptKey(c, player.ID)
	codes, err = store.Load[live.Codes](ctx, l.store, key)
	missing := errors.Is(err, store.ErrNotFound)
	if missing && !now.Before(c.Closes()) || !now.Before(c.Opens()) {
		return live.Codes{}, false, room.ErrDayClosed
	}
	if !missing {
		return codes, false, err
	}
	if err := l.checkUnplayed(ctx, player.ID, c); err != nil {
		return codes, false, err
	}
	state := l.newRoom(c.Mode(), player, c.Level)
	state.Group, state.Day, state.Shift, state.FoundBy = c.Group, c.Day, c.Shift, key
	err = l.openOnDeal(ctx, c, func(ctx context.Context, seed engine.Seed) error {
		state.Next.Seed = seed
		fresh, err := l.hub.Create(ctx, state)
		if err != nil {
			return err
		}
		// If another tab got there first, no one learns this room's codes and it expires.
		codes, err = store.SaveFirst(ctx, l.store, key, fresh)
		made = codes == fresh
		return err
	})
	return codes, made, err
}

// PractiseDaily is Practise on a challenge that no one can still be playing for a score or streak.
func (l *Lobby) PractiseDaily(ctx context.Context, player players.Player, c room.Challenge) (codes live.Codes, err error) {
	if opens := c.Opens(); l.store.Now().Before(opens) {
		return live.Codes{}, fault.New(fault.Sealed, "this daily opens for practice on %s UTC", opens.Format("2 January at 15:04"))
	}
	err = l.openOnDeal(ctx, c, func(ctx context.Context, seed engine.Seed) (err error) {
		codes, err = l.PractiseDeal(ctx, player, c.Level, seed)
		return err
	})
	return codes, err
}

// openChallenges covers every daily of the site that could be running: one begun late for
// yesterday runs on into the day after tomorrow.
func (l *Lobby) openChallenges() (open []room.Challenge) {
	for day := l.Today() - 2; day <= l.Today(); day++ {
		for level := range engine.Easiest + 1 {
			open = append(open, room.Challenge{Day: day, Level: level})
		}
	}
	return open
}

func attemptKeys(challenges []room.Challenge, player string) (keys []string) {
	for _, c := range challenges {
		keys = append(keys, attemptKey(c, player))
	}
	return keys
}

func (l *Lobby) openAttemptKeys(player string) []string {
	return attemptKeys(l.openChallenges(), player)
}

// RunningAttempts returns the room of each of the site's dailies that a player is in the middle of.
func (l *Lobby) RunningAttempts(ctx context.Context, player string) (map[room.Challenge]live.Codes, error) {
	return l.RunningAmong(ctx, player, l.openChallenges()...)
}

// RunningAmong is RunningAttempts for some chosen dailies.
func (l *Lobby) RunningAmong(ctx context.Context, player string, challenges ...room.Challenge) (map[room.Challenge]live.Codes, error) {
	running := map[room.Challenge]live.Codes{}
	if player == "" {
		return running, nil
	}
	attempts, err := store.LoadMany[live.Codes](ctx, l.store, attemptKeys(challenges, player))
	for i, codes := range attempts {
		if codes == nil {
			continue
		}
		state, err := l.peek(ctx, *codes)
		if err != nil {
			return nil, err
		}
		if state != nil && state.Running() && l.store.Now().Before(state.Race.EndsAt()) {
			running[challenges[i]] = *codes
		}
	}
	return running, err
}
