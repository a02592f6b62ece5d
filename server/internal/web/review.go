package web

import (
	"net/http"
	"slices"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/protocol"
	race "github.com/acesup/acesup/server/internal/room"
)

// findRacer returns a game and one of its racers, by the ID that the game's report gives them.
func (h *handler) findRacer(r *http.Request, id string) (*race.Race, *race.Racer, error) {
	game, _, err := h.findGame(r)
	if err != nil {
		return nil, nil, err
	}
	report, err := h.Archive.Report(r.Context(), game)
	if err != nil {
		return nil, nil, err
	}
	index := slices.IndexFunc(report.Players, func(result protocol.Result) bool { return result.ID == id })
	if index < 0 {
		return nil, nil, fault.New(fault.NotFound, "no such player took part in this game")
	}
	return game, game.Racers[index], nil
}

func (h *handler) getReview(w http.ResponseWriter, r *http.Request) error {
	game, racer, err := h.findRacer(r, r.PathValue("player"))
	if err != nil {
		return err
	}
	review, err := h.Reviews.Review(r.Context(), game, racer)
	if err == nil {
		writeJSON(w, http.StatusOK, review)
	}
	return err
}

// tryAgain opens a practice game at the position after a racer's first n moves.
func (h *handler) tryAgain(w http.ResponseWriter, r *http.Request) error {
	game, racer, err := h.findRacer(r, r.PostForm.Get("player"))
	if err != nil {
		return err
	}
	if game.IsSealed(h.Hub.Now()) {
		return fault.New(fault.Sealed, "a daily can be tried again once it has closed")
	}
	n, err := number(r.PostForm.Get("n"), "n", 0, 0, int64(len(racer.Moves)))
	if err != nil {
		return err
	}
	player, err := h.signIn(w, r)
	if err != nil {
		return err
	}
	deal := race.Change{Level: new(game.Level.String()), Seed: new(game.Seed.String())}
	codes, err := h.Solo.Practise(r.Context(), player, deal, racer.LineUpTo(int(n))...)
	if err == nil {
		h.redirect(w, r, pathInto(codes))
	}
	return err
}
