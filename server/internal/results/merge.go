package results

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// isSameDaily reports whether two games are attempts at one daily.
func isSameDaily(a, b *Game) bool {
	return a.Mode.Rules().Dated && b.Mode.Rules().Dated && a.Challenge().String() == b.Challenge().String()
}

// inheritedGhostsSet holds the links that a player's merged identities had shared. Those are named
// after the old ID, so they cannot be worked out from the player's games.
func inheritedGhostsSet(player string) string { return "ghosts/" + player }

// Merge gives one player's games, ghosts and cups to another. Each game is stored again under the ID that
// stays and goes through the feed, so every reader counts it once. If Merge fails it can be run again.
func (a *Archive) Merge(ctx context.Context, from, into string) error {
	m := merge{a, from, into}
	for _, step := range []func(context.Context) error{
		m.keepUnlisted,
		m.moveGames,
		m.moveInheritedGhosts,
		m.moveChallenges,
		m.moveCups,
	} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	_, err := a.WholeHistory(ctx, into)
	return err
}

type merge struct {
	*Archive
	from, into string
}

// keepUnlisted stops a merge from putting back what the operator took off the leaderboards.
func (m merge) keepUnlisted(ctx context.Context) error {
	if unlisted, err := m.IsUnlisted(ctx, m.from); !unlisted {
		return err
	}
	return m.SetListed(ctx, m.into, false)
}

// listedGame is an entry of a history, with its game.
type listedGame struct {
	played Played
	*Game
}

// listedGames returns a player's games, oldest first, but for any that is damaged. It takes those
// that no longer exist out of the history, which finishes what an interrupted drop began.
func (m merge) listedGames(ctx context.Context, player string) (listed []listedGame, err error) {
	entries, err := store.All(ctx, m.store, historySet(player))
	if err != nil {
		return nil, err
	}
	slices.Reverse(entries)
	for batch := range slices.Chunk(entries, batchSize) {
		played, keys := make([]Played, len(batch)), make([]string, len(batch))
		for i, entry := range batch {
			// Of a damaged entry, whatever can be read is used.
			played[i], _ = parsePlayed(entry)
			keys[i] = gameKey(played[i].Game)
		}
		records, err := m.store.GetMany(ctx, keys)
		for i, data := range records {
			if data == nil {
				err = errors.Join(err, m.store.Unrank(ctx, historySet(player), batch[i].Member))
			} else if game, unreadable := decodeGame(keys[i], data); unreadable != nil {
				err = errors.Join(err, store.UnlessDamaged(unreadable))
			} else {
				listed = append(listed, listedGame{played[i], game})
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return listed, nil
}

func (m merge) moveGames(ctx context.Context) error {
	if _, err := m.WholeHistory(ctx, m.from); err != nil {
		return err
	}
	moving, movingErr := m.listedGames(ctx, m.from)
	staying, err := m.listedGames(ctx, m.into)
	if err := errors.Join(movingErr, err); err != nil {
		return err
	}
	return concurrently(moving, func(game listedGame) error {
		rival := slices.IndexFunc(staying, func(other listedGame) bool { return other.ID != game.ID && isSameDaily(other.Game, game.Game) })
		switch {
		// One player cannot have two seats, so in a race that both played the old one's becomes anonymous.
		case game.Player(m.from) != nil && game.Player(m.into) != nil:
			return m.drop(ctx, game, m.from)
		case rival < 0:
		case game.StartsAt.Before(staying[rival].StartsAt):
			if err := m.drop(ctx, staying[rival], m.into); err != nil {
				return err
			}
		default:
			return m.drop(ctx, game, m.from)
		}
		return m.moveGame(ctx, game)
	})
}

// moveGame takes the game out of the old history last, since that is where a repeat finds it.
func (m merge) moveGame(ctx context.Context, game listedGame) error {
	if err := m.reassign(ctx, game.Game); err != nil {
		return err
	}
	if err := m.moveGhost(ctx, ghostID(game.ID, m.from)); err != nil {
		return err
	}
	if err := m.forgetGame(ctx, game.played, m.from); err != nil {
		return err
	}
	if err := m.copyNote(ctx, m.into, game.played); err != nil {
		return err
	}
	if err := m.addToFeed(ctx, game.ID); err != nil {
		return err
	}
	return m.removeEntry(ctx, m.from, game.played)
}

// drop takes a game out of a player's lists, and deletes it if it is no one else's.
func (m merge) drop(ctx context.Context, game listedGame, player string) error {
	if err := m.forgetGame(ctx, game.played, player); err != nil {
		return err
	}
	return m.removeEntry(ctx, player, game.played)
}

// reassign stores a game with the ID that stays on the old player's seat and ghost.
func (m merge) reassign(ctx context.Context, stored *Game) error {
	game := *stored
	game.Players = slices.Clone(game.Players)
	for i, player := range game.Players {
		if player.Person() == m.from {
			game.Players[i].ID = strings.TrimSuffix(player.ID, m.from) + m.into
		}
	}
	// A race against the other identity's ghost is now one against the player's own, which no one is told of.
	if _, ghost, isChallenge := game.challenge(); !isChallenge && ghost.Person() == m.into {
		if err := m.store.Unrank(ctx, challengesTo(m.into).set, game.ID); err != nil {
			return err
		}
	}
	return m.store.Put(ctx, gameKey(game.ID), game.encode())
}

// moveGhost keeps a link that the old player shared working, if there is one.
func (m merge) moveGhost(ctx context.Context, link string) error {
	record, err := store.Load[ghostRecord](ctx, m.store, ghostKey(link))
	if err != nil {
		return store.UnlessDamaged(store.UnlessMissing(err))
	}
	if err := m.store.Rank(ctx, inheritedGhostsSet(m.into), link, 0); err != nil {
		return err
	}
	return store.Save(ctx, m.store, ghostKey(link), ghostRecord{record.Game, m.into})
}

func (m merge) moveInheritedGhosts(ctx context.Context) error {
	return store.Drain(ctx, m.store, inheritedGhostsSet(m.from), func(link string) error { return m.moveGhost(ctx, link) })
}

func (a *Archive) forgetInheritedGhosts(ctx context.Context, player string) error {
	return store.Drain(ctx, a.store, inheritedGhostsSet(player), func(link string) error { return a.forgetGhost(ctx, link, player) })
}

// forgetGhost deletes a link, unless a merge has given it to another player.
func (a *Archive) forgetGhost(ctx context.Context, link, player string) error {
	record, err := store.Load[ghostRecord](ctx, a.store, ghostKey(link))
	if store.IsUnreadable(err) || err == nil && record.Player == player {
		return a.store.Delete(ctx, ghostKey(link))
	}
	return store.UnlessMissing(err)
}

// moveChallenges covers the games that others played against the old player's ghosts, as far as those are listed.
func (m merge) moveChallenges(ctx context.Context) error {
	if err := m.challenges.CatchUp(ctx); err != nil {
		return err
	}
	games, err := challengesTo(m.from).games(ctx, m.Archive)
	return errors.Join(err, concurrently(games, func(game *Game) error {
		if err := m.reassign(ctx, game); err != nil {
			return err
		}
		return m.addToFeed(ctx, game.ID)
	}))
}

func (m merge) moveCups(ctx context.Context) error {
	return store.Drain(ctx, m.store, cupsSet(m.from), func(id string) error {
		for {
			cup, head, err := m.readCup(ctx, id)
			if cup == nil {
				return store.UnlessDamaged(err)
			}
			if err := m.listCup(ctx, m.into, id, store.NewestFirst(cup.StartsAt)); err != nil {
				return err
			}
			if _, err := m.store.Restart(ctx, cupLog(id), head, store.Encode(m.reassigned(cup))); !errors.Is(err, store.ErrConflict) {
				return err
			}
		}
	})
}

// reassigned returns a copy of a cup with the ID that stays. If both players have scores in it, the old one's stay apart.
func (m merge) reassigned(stored *Cup) *Cup {
	cup := *stored
	if cup.Presenter == m.from {
		cup.Presenter = m.into
	}
	hasScore := func(round room.Round) bool {
		return slices.ContainsFunc(round.Scores, func(score room.Score) bool { return score.ID == m.into })
	}
	if slices.ContainsFunc(cup.Counted, hasScore) {
		return &cup
	}
	cup.Counted, cup.Removed, cup.Masked = slices.Clone(cup.Counted), maps.Clone(cup.Removed), maps.Clone(cup.Masked)
	for i := range cup.Counted {
		scores := slices.Clone(cup.Counted[i].Scores)
		if seat := slices.IndexFunc(scores, func(score room.Score) bool { return score.ID == m.from }); seat >= 0 {
			scores[seat].ID = m.into
		}
		cup.Counted[i].Scores = scores
	}
	for _, marked := range []map[string]bool{cup.Removed, cup.Masked} {
		if marked[m.from] {
			delete(marked, m.from)
			marked[m.into] = true
		}
	}
	return &cup
}
