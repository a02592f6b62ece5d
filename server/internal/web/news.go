package web

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/acesup/acesup/server/internal/lobby"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

const (
	// newsTimeout is the longest that the ways to start are kept waiting for the rest of the home page.
	newsTimeout = time.Second
	// The rest of that time is left for reading what the feed's readers wrote.
	newsReadersTimeout = newsTimeout / 2

	shownOpenRooms, shownRaces = 2, 2
)

// gatherNews leaves out any part that cannot be read in time.
func (h home) gatherNews(c *call) (news views.News) {
	ctx, cancel := context.WithTimeout(c.ctx, newsTimeout)
	defer cancel()
	var openErr, dailyErr, liveErr, ghostErr, groupsErr error
	var parts sync.WaitGroup
	parts.Go(func() { news.Open, openErr = h.openRooms(ctx, c.visitor.ID) })
	parts.Go(func() { news.Daily, dailyErr = h.todaysDaily(ctx, c.visitor.ID) })
	parts.Go(func() { news.Live, liveErr = h.liveRaces(ctx) })
	parts.Go(func() { news.Challengers, ghostErr = h.latestChallengers(ctx, c.visitor.ID) })
	parts.Go(func() { news.Groups, groupsErr = groupNews(ctx, c.groups, h.archive, c.visitor.ID, h.clock.Now()) })
	parts.Wait()
	if err := cmp.Or(openErr, dailyErr, liveErr, ghostErr, groupsErr); err != nil {
		slog.Debug("the home page lacks some of its news", "error", err)
	}
	return news
}

func (h home) openRooms(ctx context.Context, player string) (shown []views.OpenRoom, err error) {
	if player == "" {
		return nil, nil
	}
	open, err := h.lobby.OpenRooms(ctx, player)
	for _, each := range open[:min(len(open), shownOpenRooms)] {
		view := views.OpenRoom{
			Path:   pathInto(each.Codes),
			Mode:   each.State.Mode.Rules().Name,
			Others: peopleIn(each.State, player),
		}
		if each.Reason == lobby.ClockRunning || each.Reason == lobby.Paused {
			view.IsPlaying, view.Left = true, each.State.Race.Racer(player).Left()
		}
		shown = append(shown, view)
	}
	return shown, err
}

func (h home) todaysDaily(ctx context.Context, player string) (*views.DailyNews, error) {
	today := h.lobby.Today()
	history, historyErr := h.streakHistory(ctx, player, today)
	board, err := h.archive.Leaderboard(ctx, today, room.DefaultLevel, player, 0, 1)
	if err := cmp.Or(historyErr, err); err != nil {
		return nil, err
	}
	daily := &views.DailyNews{Entrants: board.Total}
	daily.Streak, _ = history.Streaks(today)
	if played := history.Daily(today, room.DefaultLevel); played.Game != "" {
		daily.Result = &views.Racer{Left: played.Left, Time: played.Time}
		daily.ResultPath = "/daily/" + room.Challenge{Day: today, Level: room.DefaultLevel}.String()
		if board.Own != nil {
			daily.Result.Place = board.Own.Place
		}
	}
	return daily, nil
}

// streakHistory reads only as far back as it takes to hold the whole of a player's present streak.
func (h home) streakHistory(ctx context.Context, player string, today room.Day) (results.History, error) {
	if player == "" {
		return nil, nil
	}
	readersCtx, cancel := context.WithTimeout(ctx, newsReadersTimeout)
	defer cancel()
	h.archive.AwaitReaders(readersCtx)
	// A streak still stands if its last day was this long ago.
	const slack = 2
	for days := 8; ; days *= 4 {
		history, err := h.archive.HistorySince(ctx, player, (today - room.Day(days)).Start())
		if streak, _ := history.Streaks(today); err != nil || streak+slack < days {
			return history, err
		}
	}
}

func (h home) liveRaces(ctx context.Context) (*views.LiveNews, error) {
	listings, err := h.hub.PublicRaces(ctx)
	if err != nil {
		return nil, err
	}
	return &views.LiveNews{Total: len(listings), Best: liveGames(listings[:min(len(listings), shownRaces)])}, nil
}
