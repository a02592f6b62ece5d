package groups

import (
	"fmt"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestADaysTableSharesPlacesAndPutsAutomatedAndLateGamesLast(t *testing.T) {
	var rows []string
	for _, score := range tableOf([]Result{
		{Player: "ann", Left: 3, Time: time.Minute},
		{Player: "bob", Left: 0, Time: time.Second, Late: true},
		{Player: "cat", Left: 0, Time: time.Second, Automated: true},
		{Player: "dan", Left: 3, Time: time.Minute},
		{Player: "eve", Left: 2, Time: time.Hour},
	}) {
		rows = append(rows, fmt.Sprint(score.Player, " ", score.Place, " ", score.Points))
	}
	Equal(t, rows, []string{"eve 1 100", "ann 2 63", "dan 2 63", "cat 4 25", "bob 0 0"})
}

func TestEqualTotalsGoByCardsLeftAndThenShareAPlace(t *testing.T) {
	now := at("2027-06-01T12:00:00Z")
	group, first := &Group{Calendar: newCalendar(engine.Easy, "UTC", now)}, room.DayOf(now)
	for _, player := range []string{"ann", "bob", "cat", "dan"} {
		group.add(player, now)
	}
	results := []Result{{Day: first, Player: "ann", Left: 9}, {Day: first + 1, Player: "bob", Left: 4}, {Day: first + 2, Player: "cat", Left: 4}}
	var rows []string
	for _, total := range group.monthOf(first, results, first+2).Totals {
		rows = append(rows, fmt.Sprint(total.Player, " ", total.Place, " ", total.Points))
	}
	Equal(t, rows, []string{"bob 1 100", "cat 1 100", "ann 3 100", "dan 4 0"})

	// Someone who goes before the month ends is no champion of it. Someone who goes after it stays one.
	group.drop("bob", Removed, at("2027-06-30T23:00:00Z"))
	group.drop("cat", Left, at("2027-07-01T01:00:00Z"))
	Equal(t, group.monthOf(first, results, first+31).champions(), []Champion{{first, "cat", 100}})
}

func TestTheLedgerFollowsResultsThatComeOrGoAfterItWasWritten(t *testing.T) {
	OnEachBackend(t, func(t *testing.T, backend *Backend) {
		backend.SkipTo("2027-01-30T12:00:00Z")
		s := backend.Open(t)
		t.Cleanup(func() { _ = s.Close() })
		registry, ctx := New(s), t.Context()
		group := Must(registry.Create(ctx, "ann", Choices{Name: "Us"}))
		first := group.Calendar.First()
		Check(t, registry.AddResult(ctx, group.ID, Result{Day: first, Player: "ann", Game: "A", Left: 5}))
		backend.SkipTo("2027-03-15T12:00:00Z")
		wantChampion := func(player string) {
			t.Helper()
			for range 2 {
				Equal(t, Must(registry.Standings(ctx, group)).Champions, []Champion{{MonthOf(first), player, 100}})
			}
		}
		wantChampion("ann")
		Check(t, registry.AddResult(ctx, group.ID, Result{Day: first, Player: "bob", Game: "B", Left: 4}))
		wantChampion("bob")
		Check(t, registry.DropResult(ctx, group.ID, first, "bob"))
		Check(t, registry.AddResult(ctx, group.ID, Result{Day: first, Player: "cat", Game: "B", Left: 4}))
		wantChampion("cat")
	})
}
