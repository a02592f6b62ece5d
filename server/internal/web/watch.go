package web

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/showcase"
	"github.com/acesup/acesup/views"
)

// watching is the page that always has a race on, and lists the public ones.
type watching struct {
	hub      *live.Hub
	archive  *results.Archive
	showcase *showcase.Showcase
	pusher
}

func (h watching) routes() routes {
	return routes{"GET /watch": h.page, pushedRoutes + "watch": h.followLists}
}

// watchUpdate and recordingsUpdate are the messages that static/js/watch/watch.js reads.
type watchUpdate struct {
	Type  string            `json:"type"`
	Parts map[string]string `json:"parts"`
	// Live holds the watch codes of the races that are moving, best first, and Still those of the others that are on.
	Live  []string `json:"live"`
	Still []string `json:"still,omitempty"`
}

type recordingsUpdate struct {
	Type       string               `json:"type"`
	Recordings []protocol.Recording `json:"recordings"`
}

// page with ?follow leads to the best live race's own page, if there is one.
func (h watching) page(c *call) error {
	listings, err := h.hub.PublicRaces(c.ctx)
	if err != nil {
		return err
	}
	if c.URL.Query().Has("follow") && len(listings) > 0 {
		return c.redirect(watchPath(listings[0].Watch)+"?follow=1", nil)
	}
	recent, err := h.archive.RecentPublicRaces(c.ctx)
	if err != nil {
		return err
	}
	page := c.page("Watch", "Watch races of Aces Up solitaire as they happen.")
	return c.render(http.StatusOK, views.Watch(page, liveGames(listings), recentResults(recent)))
}

func (h watching) followLists(c *call) error {
	page := views.Page{Base: c.site.path}
	return h.follow(c, "watch", func(ctx context.Context) ([]any, error) { return h.draw(ctx, page) })
}

// draw makes no recordings while there is a live race to show.
func (h watching) draw(ctx context.Context, page views.Page) ([]any, error) {
	listings, listingsErr := h.hub.PublicRaces(ctx)
	recent, err := h.archive.RecentPublicRaces(ctx)
	if err := cmp.Or(listingsErr, err); err != nil {
		return nil, err
	}
	lists, offered := watchUpdate{Type: "page", Live: []string{}}, recordingsUpdate{"recordings", []protocol.Recording{}}
	for _, listing := range listings {
		if listing.IsStill {
			lists.Still = append(lists.Still, listing.Watch)
		} else {
			lists.Live = append(lists.Live, listing.Watch)
		}
	}
	lists.Parts, err = drawParts(ctx, map[string]templ.Component{
		"live-races":     views.LiveRaces(page, liveGames(listings)),
		"recent-results": views.RecentResults(page, recentResults(recent)),
	})
	if err == nil && len(lists.Live) == 0 {
		offered.Recordings, err = h.showcase.Recordings(ctx, recent)
	}
	return []any{lists, offered}, err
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

func recentResults(races []results.PublicRace) (shown []views.RecentResult) {
	for _, race := range races {
		shown = append(shown, views.RecentResult{Summary: summarize(race.Report, ""), Field: race.Field})
	}
	return shown
}
