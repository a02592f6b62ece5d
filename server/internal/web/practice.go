package web

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/lobby"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

// practice is the choice of a practice game.
type practice struct{ lobby *lobby.Lobby }

func (h practice) routes() routes {
	return routes{"GET /play": identified(h.page), "POST /play": form(h.submit)}
}

// page resumes a game under way, unless the address asks for another. It deals nothing
// by itself, so that opening or previewing a link cannot end a game.
func (h practice) page(c *call) error {
	codes, state, err := h.lobby.PracticeRoom(c.ctx, c.visitor.ID)
	if err != nil {
		return err
	}
	query := c.URL.Query()
	form := views.PracticeForm{Level: query.Get("level"), Seed: query.Get("seed")}
	if state != nil {
		form.Level, form.Winnable = cmp.Or(form.Level, state.Next.Level.String()), state.Next.Winnable
	}
	if state != nil && state.Running() {
		form.Resume = pathInto(codes)
	}
	if form.Resume != "" && !query.Has("level") && !query.Has("seed") {
		return c.enter(codes, nil)
	}
	_, err = room.Settings{}.With(practiceChange(form))
	return showPractice(c, form, err)
}

func practiceChange(form views.PracticeForm) room.Change {
	level := cmp.Or(form.Level, room.DefaultLevel.String())
	return room.Change{Level: &level, Seed: new(strings.TrimSpace(form.Seed)), Winnable: &form.Winnable}
}

func showPractice(c *call, form views.PracticeForm, problem error) error {
	level, err := engine.ParseLevel(form.Level)
	if err != nil {
		level = room.DefaultLevel
	}
	status, sentence := explain(problem)
	form.Level, form.Error = level.String(), sentence
	return c.render(status, views.Practice(c.page("Practice", "Play Aces Up solitaire on your own, at any level and on any deal."), form))
}

func (h practice) submit(c *call) error {
	form := views.PracticeForm{Level: c.PostForm.Get("level"), Seed: c.PostForm.Get("seed"), Winnable: c.PostForm.Has("winnable")}
	_, err := room.Settings{}.With(practiceChange(form))
	if err == nil {
		err = beginPractice(c, func() (live.Codes, error) { return h.lobby.Practise(c.ctx, c.visitor, practiceChange(form)) })
	}
	if err == nil {
		return nil
	}
	if codes, state, _ := h.lobby.PracticeRoom(c.ctx, c.visitor.ID); state != nil && state.Running() {
		form.Resume = pathInto(codes)
	}
	return showPractice(c, form, err)
}

// beginPractice is the way into a new practice game from any form. A form that has not warned of
// ending the game under way has the field "ask", and is sent back for the player to confirm.
func beginPractice(c *call, deal func() (live.Codes, error)) error {
	codes, state, err := c.lobby.PracticeRoom(c.ctx, c.visitor.ID)
	if err != nil {
		return err
	}
	if c.PostForm.Has("ask") && state != nil && state.HasGameAtStake() {
		c.PostForm.Del("ask")
		return c.render(http.StatusOK, views.ConfirmNewGame(c.page("End your practice game?", ""), c.PostForm, pathInto(codes)))
	}
	if err := c.signIn(); err != nil {
		return err
	}
	return c.enter(deal())
}
