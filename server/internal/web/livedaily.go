package web

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/a-h/templ"

	"github.com/acesup/acesup/server/internal/lobby"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

// rankingDepth is how far down a leaderboard an open page can keep its reader's place up to date.
const rankingDepth = 500

// liveDailies keeps the dailies' pages up to date. It draws what everyone sees, and each browser adds what is its own.
type liveDailies struct {
	lobby   *lobby.Lobby
	archive *results.Archive
	clock   interface{ Now() time.Time }
	pusher
}

func (h liveDailies) routes() routes {
	return routes{
		pushedRoutes + "daily/{date}/{level}":       h.followDay,
		pushedRoutes + "leaderboard/{date}/{level}": h.followLeaderboard,
	}
}

// dailyUpdate is the message that static/js/daily/daily.js reads.
type dailyUpdate struct {
	Type     string             `json:"type"`
	Edition  string             `json:"edition"`
	Parts    map[string]string  `json:"parts"`
	Rankings map[string]ranking `json:"rankings"`
}

// ranking lets each reader work out their own place.
type ranking struct {
	Total  int     `json:"total"`
	Scores []int64 `json:"scores"`
}

// editionAt changes whenever time alone changes what a daily's page offers: at midnight, and when old deals open.
func editionAt(now time.Time) string {
	today := room.DayOf(now)
	return fmt.Sprint(today, "/", now.Sub(today.Start()) >= room.DailyTimeLimit)
}

func (h liveDailies) followDay(c *call) error {
	featured, err := h.lobby.Challenge(c.PathValue("date"), c.PathValue("level"))
	if err != nil {
		return err
	}
	page := views.Page{Base: c.site.path}
	return h.follow(c, "daily/"+featured.String(), func(ctx context.Context) ([]any, error) {
		parts, rankings := map[string]templ.Component{}, map[string]ranking{}
		for _, level := range easiestFirst {
			view, ranked, err := h.read(ctx, room.Challenge{Day: featured.Day, Level: level}, 0, topRows)
			if err != nil {
				return nil, err
			}
			rankings[view.Level], parts["entrants-"+view.Level] = ranked, views.Entrants(view.Challenge)
			if level == featured.Level {
				parts["top"] = views.TopOfTable(page, view.Challenge, view.Rows)
			}
		}
		return h.update(ctx, parts, rankings)
	})
}

func (h liveDailies) followLeaderboard(c *call) error {
	daily, dailyErr := h.lobby.Challenge(c.PathValue("date"), c.PathValue("level"))
	number, err := c.number("page", 1, 1, lastPage)
	if err := cmp.Or(dailyErr, err); err != nil {
		return err
	}
	page := views.Page{Base: c.site.path}
	return h.follow(c, fmt.Sprint("leaderboard/", daily, "/", number), func(ctx context.Context) ([]any, error) {
		view, ranked, err := h.read(ctx, daily, int(number-1)*leaderboardRows, leaderboardRows)
		if err != nil {
			return nil, err
		}
		view.Page, view.HasMore = int(number), hasPageAfter(number, view.Entrants)
		return h.update(ctx, map[string]templ.Component{"ranking": views.Ranking(page, view)}, map[string]ranking{view.Level: ranked})
	})
}

// read returns some rows of a leaderboard as a stranger sees them.
func (h liveDailies) read(ctx context.Context, daily room.Challenge, offset, rows int) (views.LeaderboardView, ranking, error) {
	board, boardErr := h.archive.Leaderboard(ctx, daily.Day, daily.Level, "", offset, rows)
	best, err := h.archive.BestResults(ctx, daily.Day, daily.Level, rankingDepth)
	ranked := ranking{Total: board.Total, Scores: []int64{}}
	for _, result := range best {
		ranked.Scores = append(ranked.Scores, resultView(result).Score())
	}
	challenge := views.Challenge{Day: daily.Day.Start(), Level: daily.Level.String(), IsToday: daily.Day == h.lobby.Today(), Entrants: board.Total}
	return views.LeaderboardView{Challenge: challenge, Histogram: board.Histogram, Rows: leaderRows(board)}, ranked, cmp.Or(boardErr, err)
}

func (h liveDailies) update(ctx context.Context, parts map[string]templ.Component, rankings map[string]ranking) ([]any, error) {
	now := h.clock.Now()
	untilNext := (room.DayOf(now) + 1).Start().Sub(now)
	parts["countdown"], parts["until-next"] = views.Countdown(untilNext), views.UntilNext(untilNext)
	drawn, err := drawParts(ctx, parts)
	return []any{dailyUpdate{"page", editionAt(now), drawn, rankings}}, err
}
