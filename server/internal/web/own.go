package web

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/ratings"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

// ownResults tells a player what a finished game means for them.
type ownResults struct {
	archive  *results.Archive
	analysis *analysis.Pool
	ratings  *ratings.Book
	clock    interface{ Now() time.Time }
}

func (h ownResults) routes() routes { return routes{"GET /g/{id}/own": identified(h.fragment)} }

// fragment is empty for someone who did not play, even if the game is sealed against them.
func (h ownResults) fragment(c *call) error {
	game, err := h.archive.Game(c.ctx, c.PathValue("id"), c.visitor.ID)
	if fault.Is(err, fault.Sealed) || err == nil && game.Player(c.visitor.ID) == nil {
		return c.render(http.StatusOK, views.Own(views.Page{}, views.OwnView{}))
	} else if err != nil {
		return err
	}
	player := *game.Player(c.visitor.ID)
	h.archive.AwaitReaders(c.ctx)
	history, err := h.archive.History(c.ctx, player.ID)
	if err != nil {
		return err
	}
	view, err := h.describe(c, game.PlayedBy(player), history)
	if err != nil {
		return err
	}
	if game.Group != "" {
		if view.Group, err = h.describeGroupDaily(c, game); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(c.ctx, coachPatience)
	defer cancel()
	view.Grade = h.gradeFor(ctx, game, player, history)
	if player.Left > 0 {
		view.Advice = adviceFor(ctx, h.analysis, game, player)
	}
	if view.Advice != nil && h.archive.IsSealed(game) {
		view.Advice.Retry = nil
	}
	return c.render(http.StatusOK, views.Own(c.page("", ""), view))
}

// describe gives all but the coach's grade and advice, and so is cheap enough for a page that refreshes itself.
// It needs the visitor's whole history, and says nothing of a Played that has no Game.
func (h ownResults) describe(c *call, played results.Played, history results.History) (view views.OwnView, err error) {
	if played.Game == "" {
		return view, nil
	}
	// The reader of histories may be behind.
	if !slices.ContainsFunc(history, func(other results.Played) bool { return other.Game == played.Game }) {
		history = append(results.History{played}, history...)
	}
	if old, found := history.BestBeatenBy(played); found {
		view.Best = &views.PersonalBest{
			Level:    played.Level.String(),
			Result:   resultView(played.Result),
			Old:      resultView(old.Result),
			IsBeaten: history.Tally(played.Level).Best.Game != played.Game,
		}
	}
	view.IsAtRisk = (view.Best != nil || played.Day != 0) && c.isAtRisk(history)
	if played.IsSiteDaily() {
		view.Daily, err = h.describeDaily(c, played, history)
	}
	return view, err
}

func (h ownResults) describeDaily(c *call, played results.Played, history results.History) (*views.DailyResult, error) {
	now := h.clock.Now()
	today := room.DayOf(now)
	daily := &views.DailyResult{
		Challenge: views.Challenge{Day: played.Day.Start(), Level: played.Level.String(), Game: played.Game, Result: resultView(played.Result)},
		IsLate:    played.IsLate(),
		Link:      c.link(leaderboardPath(played.Day, played.Level)),
	}
	daily.Streak, _ = history.Streaks(today)
	if history.Daily(today, played.Level).Game != "" {
		daily.UntilNext = (today + 1).Start().Sub(now)
	}
	var placeErr, countsErr, err error
	daily.Place, daily.Entrants, placeErr = h.archive.Place(c.ctx, played.Day, played.Level, c.visitor.ID)
	daily.Counts, countsErr = h.archive.CountsByRow(c.ctx, played.Game)
	if daily.Place > 0 {
		daily.Link += sharedBy(c.visitor.ID)
	} else {
		daily.IsUnlisted, err = h.archive.IsUnlisted(c.ctx, c.visitor.ID)
	}
	return daily, cmp.Or(placeErr, countsErr, err)
}

func resultView(result results.Result) views.Result {
	return views.Result{Left: result.Left, Time: result.Time, Automated: result.Automated}
}
