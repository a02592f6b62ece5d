package web

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/acesup/acesup/server/internal/fault"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/rooms"
	"github.com/acesup/acesup/views"
)

// practicePage resumes a game under way, unless the address asks for another. It deals nothing
// by itself, so that opening or previewing a link cannot end a game.
func (h *handler) practicePage(w http.ResponseWriter, r *http.Request) error {
	player, err := h.visitor(r)
	if err != nil {
		return err
	}
	codes, room, err := h.Solo.PracticeRoom(r.Context(), player.ID)
	if err != nil {
		return err
	}
	query := r.URL.Query()
	form := views.PracticeForm{Level: query.Get("level"), Seed: query.Get("seed")}
	if room != nil {
		form.Level, form.Winnable = cmp.Or(form.Level, room.Next.Level.String()), room.Next.Winnable
	}
	if room != nil && room.Running() {
		if form.Resume = pathInto(codes); !query.Has("level") && !query.Has("seed") {
			h.redirect(w, r, form.Resume)
			return nil
		}
	}
	_, err = race.Friends.Rules().Settings.With(practiceChange(form))
	h.showPractice(w, r, form, err)
	return nil
}

func practiceChange(form views.PracticeForm) race.Change {
	level := cmp.Or(form.Level, race.Friends.Rules().Settings.Level.String())
	return race.Change{Level: &level, Seed: new(strings.TrimSpace(form.Seed)), Winnable: &form.Winnable}
}

func (h *handler) showPractice(w http.ResponseWriter, r *http.Request, form views.PracticeForm, problem error) {
	status := http.StatusOK
	if problem != nil {
		reason := fault.Public(problem)
		status, form.Error = statusOf(reason), sentence(reason)
	}
	// A level that cannot be read leaves the default chosen.
	settings, err := race.Friends.Rules().Settings.With(race.Change{Level: &form.Level})
	if err != nil {
		settings = race.Friends.Rules().Settings
	}
	form.Level = settings.Level.String()
	page := h.page(r, "Practice")
	page.Description = "Play Aces Up solitaire on your own, at any level and on any deal."
	render(w, r, status, views.Practice(page, form))
}

func (h *handler) submitPractice(w http.ResponseWriter, r *http.Request) error {
	form := views.PracticeForm{Level: r.PostForm.Get("level"), Seed: r.PostForm.Get("seed"), Winnable: r.PostForm.Has("winnable")}
	player, err := h.signIn(w, r)
	var codes rooms.Codes
	if err == nil {
		codes, err = h.Solo.Practise(r.Context(), player, practiceChange(form))
	}
	if err != nil {
		h.showPractice(w, r, form, err)
	} else {
		h.redirect(w, r, pathInto(codes))
	}
	return nil
}
