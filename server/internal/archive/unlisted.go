package archive

import (
	"context"
	"errors"

	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// unlistedSet holds the players whom the operator keeps off the leaderboards.
const unlistedSet = "unlisted"

// Unlist takes a player off every leaderboard and keeps them off. They keep their games and streaks.
func (a *Archive) Unlist(ctx context.Context, player string) error {
	if err := a.store.Rank(ctx, unlistedSet, player, 0); err != nil {
		return err
	}
	return a.eachDaily(ctx, player, func(played Played) error {
		return a.store.Unrank(ctx, leaderboardSet(played.Day, played.Level), player)
	})
}

// Relist undoes Unlist, for the dailies played meanwhile too.
func (a *Archive) Relist(ctx context.Context, player string) error {
	if err := a.store.Unrank(ctx, unlistedSet, player); err != nil {
		return err
	}
	return a.eachDaily(ctx, player, func(played Played) error {
		game, err := a.load(ctx, played.Game)
		if err != nil {
			return err
		}
		return a.rank(ctx, game)
	})
}

// Unlisted returns the IDs of the players who are kept off the leaderboards.
func (a *Archive) Unlisted(ctx context.Context) (players []string, err error) {
	members, err := store.All(ctx, a.store, unlistedSet)
	for _, ranked := range members {
		players = append(players, ranked.Member)
	}
	return players, err
}

func (a *Archive) eachDaily(ctx context.Context, player string, visit func(Played) error) error {
	diary, err := a.Diary(ctx, player, 0)
	for _, played := range diary {
		if err == nil {
			err = visit(played)
		}
	}
	return err
}

// rank puts a daily that is already in its player's diary on the leaderboard. Only a player's
// first entry counts, should a merge of two stores ever give them a second attempt.
func (a *Archive) rank(ctx context.Context, game *race.Race) error {
	if !game.IsRanked() {
		return nil
	}
	racer, set := game.Racers[0], leaderboardSet(game.Day, game.Level)
	entered, enteredErr := a.holds(ctx, set, racer.ID)
	unlisted, err := a.holds(ctx, unlistedSet, racer.ID)
	if err = errors.Join(enteredErr, err); err != nil {
		return err
	}
	if !entered && !unlisted {
		if err := a.store.Rank(ctx, set, racer.ID, scoreOf(racer)); err != nil {
			return err
		}
		// Unlist may have come and gone since the first look.
		unlisted, err = a.holds(ctx, unlistedSet, racer.ID)
	}
	if unlisted {
		return a.store.Unrank(ctx, set, racer.ID)
	}
	return err
}

func (a *Archive) holds(ctx context.Context, set, member string) (bool, error) {
	_, err := a.store.Score(ctx, set, member)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}
