package results

import (
	"cmp"
	"context"
	"errors"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

func leaderboardSet(day room.Day, level engine.Level) string {
	return "leaderboard/" + day.String() + "/" + level.String()
}

// addToLeaderboard counts only a player's first entry, should a merge of two stores ever give them a second attempt.
func (a *Archive) addToLeaderboard(ctx context.Context, game *Game) error {
	if !game.IsRanked() {
		return nil
	}
	player, set := game.Players[0], leaderboardSet(game.Day, game.Level)
	entered, enteredErr := store.Holds(ctx, a.store, set, player.ID)
	unlisted, err := store.Holds(ctx, a.store, unlistedSet, player.ID)
	if err = errors.Join(enteredErr, err); err != nil {
		return err
	}
	if !entered && !unlisted {
		if err := a.store.Rank(ctx, set, player.ID, player.score()); err != nil {
			return err
		}
		// The player may have been unlisted since the first look.
		unlisted, err = store.Holds(ctx, a.store, unlistedSet, player.ID)
	}
	if unlisted {
		return a.store.Unrank(ctx, set, player.ID)
	}
	return err
}

// Entry is one ranked attempt. Time is in milliseconds.
type Entry struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Avatar string `json:"avatar"`
	Left   int    `json:"left"`
	Time   int64  `json:"time"`
	Place  int    `json:"place"`
	// Automated entries were played at an inhuman pace, and are placed after all others.
	Automated bool `json:"automated,omitzero"`
}

// Leaderboard is the top of one daily's ranking, as the API gives it.
type Leaderboard struct {
	Entries []Entry `json:"entries"`
	// Own is the viewer's entry, wherever it is placed.
	Own   *Entry `json:"own,omitzero"`
	Total int    `json:"total"`
	// Histogram holds how many finished on each count, from 0 to 48. Unlike Total, it leaves out automated entries.
	Histogram []int `json:"histogram"`
}

// Leaderboard returns a run of the best entries, and the viewer's own. Its cost does not grow with the entrants.
func (a *Archive) Leaderboard(ctx context.Context, day room.Day, level engine.Level, viewer string, offset, limit int) (Leaderboard, error) {
	set := leaderboardSet(day, level)
	rows, err := a.store.Range(ctx, set, 0, offset+limit)
	if err != nil {
		return Leaderboard{}, err
	}
	ownScore, err := a.store.Score(ctx, set, viewer)
	entered := err == nil
	if store.UnlessMissing(err) != nil {
		return Leaderboard{}, err
	}
	ids := []string{viewer}
	offset = min(offset, len(rows))
	for _, row := range rows[offset:] {
		ids = append(ids, row.Member)
	}
	known, err := a.players.Find(ctx, ids)
	if err != nil {
		return Leaderboard{}, err
	}
	entry := func(id string, score int64, place int) Entry {
		result := resultOf(score)
		return Entry{id, cmp.Or(known[id].Name, room.Anonymous), known[id].ShownAvatar(), result.Left, result.Time.Milliseconds(), place, result.Automated}
	}

	board := Leaderboard{Entries: make([]Entry, len(rows))}
	for i, row := range rows {
		board.Entries[i] = entry(row.Member, row.Score, i+1)
		if i > 0 && row.Score == rows[i-1].Score {
			board.Entries[i].Place = board.Entries[i-1].Place
		}
	}
	board.Entries = board.Entries[offset:]
	bounds := []int64{ownScore, store.ScoreLimit}
	for left := range room.StartingCount + 1 {
		bounds = append(bounds, Result{Left: left + 1}.score())
	}
	below, err := a.store.CountBelow(ctx, set, bounds...)
	if err != nil {
		return Leaderboard{}, err
	}
	if entered {
		board.Own = new(entry(viewer, ownScore, below[0]+1))
	}
	board.Total = below[1]
	counted := 0
	for _, upToHere := range below[2:] {
		board.Histogram, counted = append(board.Histogram, upToHere-counted), upToHere
	}
	return board, nil
}

// BestResults returns the top of a leaderboard, without reading whose the results are.
func (a *Archive) BestResults(ctx context.Context, day room.Day, level engine.Level, limit int) (best []Result, err error) {
	rows, err := a.store.Range(ctx, leaderboardSet(day, level), 0, limit)
	for _, row := range rows {
		best = append(best, resultOf(row.Score))
	}
	return best, err
}

// Place returns a player's place on a leaderboard, or 0 if they are not on it, and how many are.
func (a *Archive) Place(ctx context.Context, day room.Day, level engine.Level, player string) (place, total int, err error) {
	score, err := a.store.Score(ctx, leaderboardSet(day, level), player)
	if err != nil {
		return 0, 0, store.UnlessMissing(err)
	}
	below, err := a.store.CountBelow(ctx, leaderboardSet(day, level), score, store.ScoreLimit)
	if err != nil {
		return 0, 0, err
	}
	return below[0] + 1, below[1], nil
}

// CountsByRow returns the count at the end of each row of a daily, or nothing if the game is damaged.
func (a *Archive) CountsByRow(ctx context.Context, id string) ([]int, error) {
	games, err := a.loadMany(ctx, id)
	if len(games) == 0 {
		return nil, err
	}
	return games[0].countsByRow(games[0].Players[0]), err
}
