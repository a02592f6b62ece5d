package web

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/lobby"
	"github.com/acesup/acesup/server/internal/puzzles"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/views"
)

// Exporting, merging and deleting visit every game of a player.
const wholeHistoryTimeout = 25 * time.Second

var errStranger = fault.New(fault.Unauthorized,
	"this browser has no player here: it has not played yet, it was signed out, or its data was deleted")

// account is a player's identity and their own data.
type account struct {
	archive  *results.Archive
	lobby    *lobby.Lobby
	progress playerProgress
	puzzles  *puzzles.Setter
}

func (h account) routes() routes {
	return routes{
		"GET /me":              identified(func(c *call) error { return h.show(c, nil, nil) }),
		"POST /me/name":        form(h.rename),
		"POST /me/avatar":      form(h.changeAvatar),
		"GET /me/export":       playersOnly(errStranger, unhurried(h.export)),
		"POST /me/delete":      form(unhurried(h.delete)),
		"POST /api/v1/players": createPlayer,
	}
}

func createPlayer(c *call) error {
	var body struct {
		Name string `json:"name"`
	}
	if err := c.readJSON(&body); err != nil {
		return err
	}
	player, token, err := c.newPlayer(&body.Name)
	return c.answer(http.StatusCreated, map[string]string{"id": player.ID, "name": player.Name, "token": token}, err)
}

func (h account) show(c *call, refusedName, refusedAvatar error) error {
	cursor, cursorErr := c.number("from", 0, 0, store.ScoreLimit)
	h.archive.AwaitReaders(c.ctx)
	history, historyErr := h.archive.History(c.ctx, c.visitor.ID)
	page, older := history.Page(cursor)
	reports, err := h.archive.Reports(c.ctx, page)
	raced, racedErr := challengers(c.ctx, h.archive, c.visitor.ID, anyChallenge)
	if err := cmp.Or(cursorErr, historyErr, racedErr, err); err != nil {
		return err
	}
	status, _ := explain(cmp.Or(refusedName, refusedAvatar))
	_, form := c.nameForm(refusedName)
	view := views.ProfileView{ID: c.visitor.ID, Name: c.visitor.Name, Form: form, Choice: c.avatarChoice(refusedAvatar), IsFirstPage: cursor == 0, Older: older}
	view.Challengers = raced
	view.Streak, view.BestStreak = history.Streaks(h.lobby.Today())
	for _, level := range easiestFirst {
		tally := history.Tally(level)
		view.Levels = append(view.Levels, views.LevelTally{
			Level:    level.String(),
			Played:   tally.Played,
			Won:      tally.Won,
			Best:     views.Racer{Left: tally.Best.Left, Time: tally.Best.Time},
			BestGame: tally.Best.Game,
		})
	}
	for _, report := range reports {
		summary := summarize(report, c.visitor.ID)
		if report.Date != 0 && !report.InGroup {
			summary.Daily = &views.Challenge{Day: report.Date.Start()}
			if summary.Daily.Place, summary.Daily.Entrants, err = h.archive.Place(c.ctx, report.Date, report.Level, c.visitor.ID); err != nil {
				return err
			}
		}
		view.Games = append(view.Games, summary)
	}
	if view.Progress, err = h.progress.describe(c, history); err != nil {
		return err
	}
	if view.IsFirstPage {
		if view.Cups, err = latestCups(c, h.archive); err != nil {
			return err
		}
	}
	if view.Access, err = c.access(history); err != nil {
		return err
	}
	return c.render(status, views.Profile(c.page("Your games", ""), view))
}

func (h account) rename(c *call) error {
	if c.visitor.ID == "" {
		return errStranger
	}
	// Here even a name that was left as it was drawn is meant.
	c.PostForm.Del("was")
	if err := c.signIn(); err != nil {
		return h.show(c, err, nil)
	}
	return c.redirect("/me", nil)
}

func (h account) changeAvatar(c *call) error {
	if c.visitor.ID == "" {
		return errStranger
	}
	if err := c.changeAvatar(); err != nil {
		return h.show(c, nil, err)
	}
	return c.redirect("/me", nil)
}

// unhurried gives a route the time to go through all of a player's games, even if the browser leaves.
func unhurried(handle route) route {
	return func(c *call) error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(c.ctx), wholeHistoryTimeout)
		defer cancel()
		c.ctx = ctx
		return handle(c)
	}
}

// delete gives a stranger the same answer, since that is what a second press or a reload looks like.
func (h account) delete(c *call) error {
	if c.visitor.ID != "" {
		if err := h.lobby.DeletePlayer(c.ctx, c.visitor.ID); err != nil {
			return err
		}
		c.setCookie("")
	}
	page := c.page("Your data is deleted", "")
	return c.render(http.StatusOK, views.Problem(page,
		"This site shows nothing of this browser’s now. Races that you shared show an anonymous seat. "+page.BackupNotice()))
}
