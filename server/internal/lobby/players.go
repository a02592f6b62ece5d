package lobby

import (
	"context"

	"github.com/acesup/acesup/server/internal/avatar"
	"github.com/acesup/acesup/server/internal/nickname"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/puzzles"
	"github.com/acesup/acesup/server/internal/room"
)

// Rename changes a player's name everywhere.
func (l *Lobby) Rename(ctx context.Context, player players.Player, typedName string) (players.Player, error) {
	name, err := nickname.Clean(typedName)
	if err != nil || name == player.Name && !player.Unnamed {
		return player, err
	}
	renamed := player
	renamed.Name, renamed.Unnamed = name, false
	if err := l.update(ctx, renamed); err != nil {
		return player, err
	}
	return renamed, nil
}

// ChangeAvatar changes a player's avatar everywhere. If it fails, it returns the player as they were.
func (l *Lobby) ChangeAvatar(ctx context.Context, player players.Player, colour, animal string) (players.Player, error) {
	chosen, err := avatar.Choose(colour, animal)
	if err != nil {
		return player, err
	}
	changed := player
	changed.Avatar = chosen
	if err := l.update(ctx, changed); err != nil {
		return player, err
	}
	return changed, nil
}

// update saves a player's name and avatar. The rooms come first, so that if it fails, asking again does it all.
// They also come last, since a socket that connected in between has brought the old ones back.
func (l *Lobby) update(ctx context.Context, player players.Player) error {
	if err := l.hub.Rename(ctx, player); err != nil {
		return err
	}
	if err := players.New(l.store).Save(ctx, player); err != nil {
		return err
	}
	return l.hub.Rename(ctx, player)
}

// DeletePlayer removes all that is a player's own. Their identity goes near the end, so that if it
// fails they can still ask again.
func (l *Lobby) DeletePlayer(ctx context.Context, player string) error {
	// The rooms come before the games, since leaving a race can finish it. They also come last,
	// since another of the player's devices can take a seat until the identity is gone. So too with puzzles.
	forgetPuzzles := puzzles.NewRecords(l.store).Forget
	for _, forget := range []func(context.Context, string) error{
		l.hub.Forget, l.forgetRoomRecords, l.archive.Forget, l.groups.Forget, forgetPuzzles,
		players.New(l.store).Delete,
		l.archive.ForgetNotes, l.hub.Forget, forgetPuzzles,
	} {
		if err := forget(ctx, player); err != nil {
			return err
		}
	}
	return nil
}

// forgetRoomRecords deletes the records that lead to a player's own rooms. Those of format 1 outlast their rooms.
func (l *Lobby) forgetRoomRecords(ctx context.Context, player string) error {
	history, err := l.archive.WholeHistory(ctx, player)
	if err != nil {
		return err
	}
	keys := append(l.openAttemptKeys(player), practiceKey(player))
	for _, daily := range history.Dailies() {
		keys = append(keys, attemptKey(room.Challenge{Day: daily.Day, Level: daily.Level}, player))
	}
	found, err := l.store.GetMany(ctx, keys)
	for i, data := range found {
		if data != nil && err == nil {
			err = l.store.Delete(ctx, keys[i])
		}
	}
	return err
}
