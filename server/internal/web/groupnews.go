package web

import (
	"context"
	"time"

	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/views"
)

// groupNews returns how today's daily stands in each of a player's groups, with those that wait for them first.
func groupNews(ctx context.Context, registry *groups.Registry, archive *results.Archive, player string, now time.Time) ([]views.GroupNews, error) {
	if player == "" {
		return nil, nil
	}
	own, err := registry.Of(ctx, player)
	if len(own) == 0 {
		return nil, err
	}
	readersCtx, cancel := context.WithTimeout(ctx, newsReadersTimeout)
	defer cancel()
	archive.AwaitReaders(readersCtx)
	var waiting, played []views.GroupNews
	for _, group := range own {
		table, err := registry.Table(ctx, group.Challenge(group.Calendar.Today(now)))
		if err != nil {
			return nil, err
		}
		news := views.GroupNews{Name: group.Name, Path: groupPath(group), Members: len(group.Members), Waiting: len(group.Awaited(table)), Entrants: len(table)}
		if score := table.Of(player); score != nil {
			news.Place = score.Place
			played = append(played, news)
		} else {
			waiting = append(waiting, news)
		}
	}
	return append(waiting, played...), nil
}
