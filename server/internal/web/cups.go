package web

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/views"
)

// cups is the lasting results of cups.
type cups struct {
	archive *results.Archive
	hub     *live.Hub
}

// A pattern cannot match part of a segment, so one route serves both the page and its ".csv".
func (h cups) routes() routes { return routes{"GET /cup/{id}": identified(h.show)} }

func (h cups) show(c *call) error {
	id, isSheet := strings.CutSuffix(c.PathValue("id"), ".csv")
	report, err := h.latest(c, id)
	if err != nil {
		return err
	}
	if isSheet {
		return sendSheet(c, report)
	}
	view := cupView(report, c.visitor.ID)
	description := "A cup of Aces Up solitaire at the " + view.Level + " level: the table, and a replay of each round."
	return c.render(http.StatusOK, views.Cup(c.page(view.Headline(), description), view))
}

func (h cups) latest(c *call, id string) (protocol.CupReport, error) {
	cup, err := h.archive.Cup(c.ctx, id)
	if err == nil && h.hub.Settle(c.ctx, cup.Room) {
		cup, err = h.archive.Cup(c.ctx, id)
	}
	if err != nil {
		return protocol.CupReport{}, err
	}
	return h.archive.ReportCup(c.ctx, cup)
}

func cupView(report protocol.CupReport, viewer string) views.CupView {
	view := views.CupView{
		ID: report.ID, Level: report.Level.String(), StartedAt: time.UnixMilli(report.StartsAt).UTC(),
		Rounds: report.Rounds, IsOver: report.Over, Games: report.Games,
	}
	for _, result := range report.Table {
		racer := views.Racer{Name: result.Name, Avatar: result.Avatar, Kind: result.Kind, Place: result.Place, Left: result.Left, IsYou: result.ID == viewer}
		view.Table = append(view.Table, views.CupRow{Racer: racer, Points: result.Points, ByRound: result.ByRound})
	}
	return view
}

// reportCups returns up to limit of the visitor's cups, newest first.
func reportCups(c *call, archive *results.Archive, limit int) ([]protocol.CupReport, error) {
	played, err := archive.CupsOf(c.ctx, c.visitor.ID, limit)
	reports := make([]protocol.CupReport, len(played))
	for i, cup := range played {
		var reportErr error
		reports[i], reportErr = archive.ReportCup(c.ctx, cup)
		err = cmp.Or(err, reportErr)
	}
	return reports, err
}

// latestCups returns the cups for the visitor's own page. Older ones are reached from their rounds' reviews.
func latestCups(c *call, archive *results.Archive) (latest []views.CupView, err error) {
	reports, err := reportCups(c, archive, results.PageSize)
	for _, report := range reports {
		latest = append(latest, cupView(report, c.visitor.ID))
	}
	return latest, err
}
