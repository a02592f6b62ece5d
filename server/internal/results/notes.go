package results

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/acesup/acesup/server/internal/store"
)

// A note is a few characters that the reader of ratings adds to an entry of a history. A key of
// their own would not fit the budget of bytes, and there they go wherever the history goes.
const noteMark = "|"

// entriesAtOneMoment is more than the games that one player can begin in the same microsecond.
const entriesAtOneMoment = 8

// RatingsKey names the record that sums up the notes of a player's history. ForgetNotes deletes it.
func RatingsKey(player string) string { return "ratings/" + player }

// entryAt returns the entry of a history that matches, among those from a cursor on. It has no Game if there is none.
func (a *Archive) entryAt(ctx context.Context, player string, cursor int64, matches func(Played) bool) (Played, error) {
	entries, err := a.store.Range(ctx, historySet(player), cursor, entriesAtOneMoment)
	// An entry with a note comes after the same one without.
	for _, entry := range slices.Backward(entries) {
		if played, damage := parsePlayed(entry); damage == nil && matches(played) {
			return played, err
		}
	}
	return Played{}, err
}

// addUnlessListed leaves an entry alone if it is there already, since it may have a note.
func (a *Archive) addUnlessListed(ctx context.Context, player string, played Played) error {
	listed, err := a.entryAt(ctx, player, played.cursor, func(other Played) bool { return other.member() == played.member() })
	if err != nil || listed.Game != "" {
		return err
	}
	return a.addEntry(ctx, player, played, played.member())
}

// addEntry writes an entry of a history. A merge deletes the later of two attempts at a daily before it
// removes the entry, so an attempt that is gone by the end of the write is taken out again.
func (a *Archive) addEntry(ctx context.Context, player string, played Played, member string) error {
	if err := a.store.Rank(ctx, historySet(player), member, played.cursor); err != nil || played.Day == 0 {
		return err
	}
	if _, err := a.store.Get(ctx, gameKey(played.Game)); !errors.Is(err, store.ErrNotFound) {
		return store.UnlessDamaged(err)
	}
	return a.removeEntry(ctx, player, played)
}

// removeEntry takes a game out of a history, even if its entry has been given a note since it was read.
func (a *Archive) removeEntry(ctx context.Context, player string, played Played) error {
	entries, err := a.store.Range(ctx, historySet(player), played.cursor, entriesAtOneMoment)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Member, played.Game+" ") && err == nil {
			err = a.store.Unrank(ctx, historySet(player), entry.Member)
		}
	}
	return err
}

// HistoryEntry returns a game's entry in a player's history, and waits for it if the reader of histories
// is behind. It has no Game if the player has deleted their data.
func (a *Archive) HistoryEntry(ctx context.Context, game *Game, player string) (Played, error) {
	find := func() (Played, error) {
		return a.entryAt(ctx, player, store.NewestFirst(game.StartsAt), func(played Played) bool { return played.Game == game.ID })
	}
	if played, err := find(); err != nil || played.Game != "" {
		return played, err
	}
	if err := a.histories.CatchUp(ctx); err != nil {
		return Played{}, err
	}
	return find()
}

// AddNote gives a note to an entry of a player's history, unless the entry has one by now or is gone.
func (a *Archive) AddNote(ctx context.Context, player string, played Played, note string) error {
	set, plain := historySet(player), played.member()
	if isPlain, err := store.Holds(ctx, a.store, set, plain); err != nil || !isPlain {
		return err
	}
	if err := a.addEntry(ctx, player, played, plain+noteMark+note); err != nil {
		return err
	}
	if err := a.store.Unrank(ctx, set, plain); err != nil {
		return err
	}
	if known, err := a.players.Find(ctx, []string{player}); err != nil || len(known) > 0 {
		return err
	}
	return a.ForgetNotes(ctx, player)
}

// ForgetNotes removes a player's ratings, and any entry that AddNote brought back during Forget. Call it
// once the player is gone: from then on AddNote clears up after itself.
func (a *Archive) ForgetNotes(ctx context.Context, player string) error {
	if err := store.Drain(ctx, a.store, historySet(player), func(string) error { return nil }); err != nil {
		return err
	}
	return a.store.Delete(ctx, RatingsKey(player))
}

// copyNote lists an entry that has a note under another player. A game whose replay has expired could not be graded again.
func (a *Archive) copyNote(ctx context.Context, player string, played Played) error {
	if played.Note == "" {
		return nil
	}
	return a.store.Rank(ctx, historySet(player), played.member()+noteMark+played.Note, played.cursor)
}

func cutNote(member string) (plain, note string) {
	plain, note, _ = strings.Cut(member, noteMark)
	return plain, note
}

// with appends an entry. It takes the place of the one before if that is the same game,
// which is so while a note is being added.
func (h History) with(played Played) History {
	if last := len(h) - 1; last >= 0 && h[last].Game == played.Game {
		h = h[:last]
	}
	return append(h, played)
}

// GamesIn returns the games of a history, but for any that is damaged. They must not be changed.
func (a *Archive) GamesIn(ctx context.Context, history History) ([]*Game, error) {
	ids := make([]string, len(history))
	for i, played := range history {
		ids[i] = played.Game
	}
	return a.loadMany(ctx, ids...)
}

// HasMoves is false once a game's replay has expired.
func (g *Game) HasMoves() bool { return !g.isExpired() }

// IsAutomated reports whether a game of any mode was played faster than a person can, if the archive checks that.
func (a *Archive) IsAutomated(player Player) bool {
	return player.Automated || a.ChecksPace && player.isInhuman()
}
