package results

import (
	"context"

	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
)

// ReportCup is a cup's table under its players' present names.
func (a *Archive) ReportCup(ctx context.Context, cup *Cup) (protocol.CupReport, error) {
	known, err := a.players.Find(ctx, cup.entrants())
	report := protocol.CupReport{
		ID: cup.ID, Level: cup.Level, StartsAt: cup.StartsAt.UnixMilli(), Rounds: cup.Rounds, Over: cup.IsOver(),
		Games: []string{}, Table: []protocol.CupResult{},
	}
	for _, round := range cup.Counted {
		report.Games = append(report.Games, round.Game)
	}
	names := namer{known: known, taken: room.Names{}}
	for i, total := range cup.Table() {
		result := protocol.CupResult{Kind: string(total.Kind), Place: total.Place, Points: total.Points, Left: total.Left}
		result.ID, result.Name, result.Avatar = names.show(room.Play{ID: total.ID, Kind: total.Kind, Masked: cup.Masked[total.ID]}, i)
		for _, score := range total.ByRound {
			var points *int
			if score.ID != "" {
				points = &score.Points
			}
			result.ByRound = append(result.ByRound, points)
		}
		report.Table = append(report.Table, result)
	}
	return report, err
}
