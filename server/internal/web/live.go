package web

import (
	"net/http"
	"slices"

	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/rooms"
	"github.com/acesup/acesup/views"
)

// livePage lists the public races. With ?follow it leads to the best one, as soon as there is one.
func (h *handler) livePage(w http.ResponseWriter, r *http.Request) error {
	listings, err := h.Hub.Live(r.Context())
	if err != nil {
		return err
	}
	following := r.URL.Query().Has("follow")
	if following && len(listings) > 0 {
		h.redirect(w, r, watchPath(rooms.Codes{Watch: listings[0].Watch})+"?follow=1")
		return nil
	}
	var games []views.LiveGame
	for _, listing := range listings {
		game := views.LiveGame{
			Path:     watchPath(rooms.Codes{Watch: listing.Watch}),
			Level:    listing.Level.String(),
			Audience: listing.Audience,
		}
		for _, player := range listing.Players {
			if player.Status != race.Waiting || listing.Phase == race.Countdown {
				game.Racers = append(game.Racers, views.Racer{Name: player.Name, Kind: player.Kind, Left: player.Left})
			}
		}
		slices.SortStableFunc(game.Racers, func(a, b views.Racer) int { return a.Left - b.Left })
		games = append(games, game)
	}
	page := h.page(r, "Live games")
	page.Description = "Watch races of Aces Up solitaire as they happen."
	render(w, r, http.StatusOK, views.Live(page, games, following))
	return nil
}
