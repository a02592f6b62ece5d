package web

import (
	"net/http"
	"slices"

	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

// watching is the list of public races.
type watching struct{ hub *live.Hub }

func (h watching) routes() routes { return routes{"GET /watch": h.page} }

// page lists the races. With ?follow it leads to the best one, as soon as there is one.
func (h watching) page(c *call) error {
	listings, err := h.hub.PublicRaces(c.ctx)
	if err != nil {
		return err
	}
	following := c.URL.Query().Has("follow")
	if following && len(listings) > 0 {
		return c.redirect(watchPath(listings[0].Watch)+"?follow=1", nil)
	}
	return c.render(http.StatusOK, views.Live(c.page("Live games", "Watch races of Aces Up solitaire as they happen."), liveGames(listings), following))
}

func liveGames(listings []live.Listing) (races []views.LiveGame) {
	for _, listing := range listings {
		race := views.LiveGame{Path: watchPath(listing.Watch), Level: listing.Level.String(), Audience: listing.Audience}
		for _, player := range listing.Players {
			if player.Status != room.Waiting || listing.Phase == room.Countdown {
				race.Racers = append(race.Racers, views.Racer{Name: player.Name, Avatar: player.Avatar, Kind: player.Kind, Left: player.Left})
			}
		}
		slices.SortStableFunc(race.Racers, func(a, b views.Racer) int { return a.Left - b.Left })
		races = append(races, race)
	}
	return races
}
