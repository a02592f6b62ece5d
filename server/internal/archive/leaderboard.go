package archive

import (
	"cmp"
	"context"
	"errors"

	"github.com/acesup/acesup/engine"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

func leaderboardSet(day race.Day, level engine.Level) string {
	return "leaderboard/" + day.String() + "/" + level.String()
}

// Entry is one ranked attempt. Time is in milliseconds.
type Entry struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Left  int    `json:"left"`
	Time  int64  `json:"time"`
	Place int    `json:"place"`
}

// Leaderboard is the top of one daily's ranking, as the API gives it.
type Leaderboard struct {
	Entries []Entry `json:"entries"`
	// Own is the viewer's entry, wherever it is placed.
	Own   *Entry `json:"own,omitzero"`
	Total int    `json:"total"`
	// Histogram holds how many finished on each count, from 0 to 48.
	Histogram []int `json:"histogram"`
}

// Leaderboard returns a run of the best entries, and the viewer's own. Its cost does not grow with the entrants.
func (a *Archive) Leaderboard(ctx context.Context, day race.Day, level engine.Level, viewer string, offset, limit int) (Leaderboard, error) {
	set := leaderboardSet(day, level)
	rows, err := a.store.Range(ctx, set, 0, offset+limit)
	if err != nil {
		return Leaderboard{}, err
	}
	ownScore, err := a.store.Score(ctx, set, viewer)
	entered := err == nil
	if !entered && !errors.Is(err, store.ErrNotFound) {
		return Leaderboard{}, err
	}
	ids := []string{viewer}
	offset = min(offset, len(rows))
	for _, row := range rows[offset:] {
		ids = append(ids, row.Member)
	}
	names, err := a.players.Names(ctx, ids)
	if err != nil {
		return Leaderboard{}, err
	}
	entry := func(id string, score int64, place int) Entry {
		result := resultOf(score)
		return Entry{id, cmp.Or(names[id], Anonymous), result.Left, result.Time.Milliseconds(), place}
	}

	board := Leaderboard{Entries: make([]Entry, len(rows))}
	for i, row := range rows {
		if board.Entries[i] = entry(row.Member, row.Score, i+1); i > 0 && row.Score == rows[i-1].Score {
			board.Entries[i].Place = board.Entries[i-1].Place
		}
	}
	board.Entries = board.Entries[offset:]
	bounds := []int64{ownScore}
	for left := range race.StartingCount + 1 {
		bounds = append(bounds, Result{Left: left + 1}.score())
	}
	below, err := a.store.CountBelow(ctx, set, bounds...)
	if err != nil {
		return Leaderboard{}, err
	}
	if entered {
		board.Own = new(entry(viewer, ownScore, below[0]+1))
	}
	for _, upToHere := range below[1:] {
		board.Histogram, board.Total = append(board.Histogram, upToHere-board.Total), upToHere
	}
	return board, nil
}
