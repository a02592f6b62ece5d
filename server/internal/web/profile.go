package web

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/views"
)

// Exporting and deleting visit every game of a player.
const wholeHistoryTimeout = 25 * time.Second

var errStranger = fault.New(fault.Unauthorized, "this browser has not played here yet, so there is nothing of yours")

// owner returns the player whose own data is asked for.
func (h *handler) owner(r *http.Request) (players.Player, error) {
	player, err := h.settledVisitor(r)
	if err == nil && player.ID == "" {
		err = errStranger
	}
	return player, err
}

func (h *handler) ownPage(w http.ResponseWriter, r *http.Request) error {
	return h.showOwnPage(w, r, http.StatusOK, views.NameForm{})
}

func (h *handler) showOwnPage(w http.ResponseWriter, r *http.Request, status int, form views.NameForm) error {
	cursor, err := number(r.URL.Query().Get("from"), "from", 0, 0, store.ScoreLimit)
	if err != nil {
		return err
	}
	player, err := h.settledVisitor(r)
	if err != nil {
		return err
	}
	form.Name = cmp.Or(form.Name, chosenName(player))
	view := views.ProfileView{Name: player.Name, Form: form, IsFirstPage: cursor == 0}
	if player.ID != "" {
		if err := cmp.Or(h.addFigures(r.Context(), &view, player), h.addHistory(r.Context(), &view, player, cursor)); err != nil {
			return err
		}
	}
	render(w, r, status, views.Profile(h.page(r, "Your games"), view))
	return nil
}

func (h *handler) addFigures(ctx context.Context, view *views.ProfileView, player players.Player) error {
	for level := range engine.Easiest + 1 {
		level = engine.Easiest - level
		tally, err := h.Archive.Tally(ctx, player.ID, level)
		if err != nil {
			return err
		}
		view.Levels = append(view.Levels, views.LevelTally{
			Level:    level.String(),
			Played:   tally.Played,
			Won:      tally.Won,
			Best:     views.Racer{Left: tally.Best.Left, Time: tally.Best.Time},
			BestGame: tally.BestGame,
		})
	}
	diary, err := h.Archive.Diary(ctx, player.ID, 0)
	view.Streak, view.BestStreak = diary.Streaks(h.Lobby.Today())
	return err
}

func (h *handler) addHistory(ctx context.Context, view *views.ProfileView, player players.Player, cursor int64) error {
	games, next, err := h.Archive.History(ctx, player.ID, cursor)
	for _, game := range games {
		view.Games = append(view.Games, summarize(game, player.ID))
	}
	view.Older = next
	return err
}

func (h *handler) rename(w http.ResponseWriter, r *http.Request) error {
	if _, err := h.signIn(w, r); err != nil {
		reason := fault.Public(err)
		return h.showOwnPage(w, r, statusOf(reason), views.NameForm{Name: r.PostForm.Get("name"), Error: sentence(reason)})
	}
	h.redirect(w, r, "/me")
	return nil
}

func (h *handler) exportData(w http.ResponseWriter, r *http.Request) error {
	player, err := h.owner(r)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), wholeHistoryTimeout)
	defer cancel()
	games, err := h.Archive.AllGames(ctx, player.ID)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Disposition", `attachment; filename="acesup.json"`)
	writeJSON(w, http.StatusOK, map[string]any{"format": 1, "profile": player, "games": games})
	return nil
}

// deleteData removes the player last, so that if it fails they can still ask again.
func (h *handler) deleteData(w http.ResponseWriter, r *http.Request) error {
	player, err := h.owner(r)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), wholeHistoryTimeout)
	defer cancel()
	forgetRooms := func(ctx context.Context, id string) error {
		diary, err := h.Archive.Diary(ctx, id, 0)
		if err != nil {
			return err
		}
		return h.Lobby.Forget(ctx, id, diary)
	}
	for _, forget := range []func(context.Context, string) error{forgetRooms, h.Archive.Forget, h.Players.Delete} {
		if err := forget(ctx, player.ID); err != nil {
			return err
		}
	}
	h.setCookie(w, r, "")
	render(w, r, http.StatusOK, views.Problem(h.page(r, "Your data is deleted"),
		"Finished races that you shared now show an anonymous seat. A room that is still open keeps your nickname until it expires."))
	return nil
}
