package web

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/acesup/acesup/server/internal/archive"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/protocol"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

// findGame returns the game in the path, if the visitor may see it.
func (h *handler) findGame(r *http.Request) (*race.Race, players.Player, error) {
	viewer, err := h.settledVisitor(r)
	if err != nil {
		return nil, viewer, err
	}
	game, err := h.Archive.Game(r.Context(), r.PathValue("id"), viewer.ID)
	return game, viewer, err
}

func (h *handler) replayPage(w http.ResponseWriter, r *http.Request) error {
	game, viewer, err := h.findGame(r)
	if err != nil {
		return err
	}
	report, err := h.Archive.Report(r.Context(), game)
	if err != nil {
		return err
	}
	view := views.ReplayView{
		Summary:    summarize(report, viewer.ID),
		Seed:       report.Seed,
		Commitment: report.Commitment,
		CanHaunt:   h.Archive.CanHaunt(game, viewer.ID) == nil,
		Record:     report,
	}
	page := h.page(r, view.Headline())
	page.Description = fmt.Sprintf("A game of Aces Up solitaire at the %s level. Watch the replay, or play the same deal.", game.Level)
	render(w, r, http.StatusOK, views.Replay(page, view))
	return nil
}

func summarize(game protocol.Game, viewer string) views.Summary {
	summary := views.Summary{ID: game.ID, Mode: game.Mode, Level: game.Level.String(), StartedAt: time.UnixMilli(game.StartsAt).UTC()}
	for _, result := range game.Players {
		summary.Racers = append(summary.Racers, views.Racer{
			Name:     result.Name,
			Kind:     result.Kind,
			Left:     result.Left,
			Place:    result.Place,
			Time:     time.Duration(result.Time) * time.Millisecond,
			Assisted: result.Assisted,
			IsYou:    result.ID == viewer,
		})
	}
	slices.SortStableFunc(summary.Racers, func(a, b views.Racer) int { return a.Place - b.Place })
	return summary
}

func (h *handler) shareGhost(w http.ResponseWriter, r *http.Request) error {
	game, viewer, err := h.findGame(r)
	if err != nil {
		return err
	}
	id, err := h.Archive.ShareGhost(r.Context(), game, viewer.ID)
	if err == nil {
		h.redirect(w, r, "/ghost/"+id)
	}
	return err
}

func (h *handler) ghostPage(w http.ResponseWriter, r *http.Request) error {
	ghost, err := h.Archive.Ghost(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	viewer, err := h.visitor(r)
	if err == nil {
		h.showGhost(w, r, http.StatusOK, ghost, viewer.ID, views.NameForm{Name: chosenName(viewer)})
	}
	return err
}

func (h *handler) showGhost(w http.ResponseWriter, r *http.Request, status int, ghost archive.Ghost, viewer string, form views.NameForm) {
	form.Level = ghost.Game.Level.String()
	racer := views.Racer{Name: ghost.Name, Left: ghost.Racer.Left(), Time: ghost.Racer.Time(), IsYou: viewer == ghost.Racer.ID}
	page := h.page(r, "Race "+ghost.Name+"’s ghost")
	page.Description = "Play the same deal of Aces Up solitaire against their recorded pace."
	render(w, r, status, views.Ghost(page, racer, form))
}

func (h *handler) raceGhost(w http.ResponseWriter, r *http.Request) error {
	ghost, err := h.Archive.Ghost(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	player, err := h.signIn(w, r)
	if err == nil {
		err = h.Limits.Rooms.Take(h.Site.client(r))
	}
	if err != nil {
		reason := fault.Public(err)
		h.showGhost(w, r, statusOf(reason), ghost, "", views.NameForm{Name: r.PostForm.Get("name"), Error: sentence(reason)})
		return nil
	}
	codes, err := h.Solo.RaceGhost(r.Context(), player, ghost)
	if err == nil {
		h.redirect(w, r, pathInto(codes))
	}
	return err
}
