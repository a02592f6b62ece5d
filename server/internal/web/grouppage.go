package web

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"net/http"
	"slices"

	"github.com/a-h/templ"
	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/server/internal/ratings"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

const shownNotices, shownChampions = 8, 12

// show draws a group's page for a member. Nothing on it names a card.
func (h groupPages) show(c *call, group *groups.Group) error {
	h.archive.AwaitReaders(c.ctx)
	// The edition is read first, so that whatever changes while the rest is read makes the page fetch itself again.
	edition, present, err := h.edition(c.ctx, group)
	if err != nil {
		return err
	}
	var people people
	var rated map[string]ratings.Rating
	// A full month's results take the store a while to send, and the members are read meanwhile.
	var reads errgroup.Group
	reads.Go(func() (err error) {
		people, err = c.peopleOf(group)
		return err
	})
	reads.Go(func() (err error) {
		rated, err = h.ratings.At(c.ctx, group.Calendar.On(group.Calendar.Today(h.clock.Now())).Level, group.MemberIDs())
		return err
	})
	standings, err := h.groups.Standings(c.ctx, group)
	if err := cmp.Or(reads.Wait(), err); err != nil {
		return err
	}
	month, monthErr := h.chosenMonth(c, group, standings)
	today, table := group.Challenge(standings.Today), standings.Table()
	notices, champions := latest(shownNotices, group.Notices), latest(shownChampions, standings.Champions)
	if err := cmp.Or(monthErr, people.addFormer(c, namedIn(table, month, notices, champions))); err != nil {
		return err
	}
	view := views.GroupView{
		GroupHead: h.head(group), Link: c.link(groupPath(group)), Edition: edition, UntilNext: today.Ends().Sub(h.clock.Now()),
		Scores: people.scores(table), Waiting: people.all(group.Awaited(table)), InRoom: people.all(present), Month: monthView(group, month, standings, people, rated),
		IsOwner: group.Owner == c.visitor.ID, MaxRivals: results.MaxRivals, LocalOnly: c.site.isLocalOnly(c.Request),
	}
	if coming := group.Calendar.Latest(); coming.First > today.Day {
		view.Coming = &views.GroupHead{Level: coming.Level.String(), Zone: coming.Zone, Today: coming.First.Start()}
	}
	for _, notice := range notices {
		view.Notices = append(view.Notices, views.GroupNotice{Person: people[notice.Player], Kind: string(notice.Kind), At: notice.At})
	}
	for _, champion := range champions {
		view.Champions = append(view.Champions, views.GroupChampion{Person: people[champion.Player], Month: champion.Month.Start(), Points: champion.Points})
	}
	if err := h.addOwnStanding(c, &view, group, standings); err != nil {
		return err
	}
	return c.renderBy(quicklyCompressed, http.StatusOK, views.Group(c.page(group.Name, ""), view))
}

// latest returns the end of a list, last first.
func latest[T any](limit int, list []T) []T {
	end := slices.Clone(list[max(0, len(list)-limit):])
	slices.Reverse(end)
	return end
}

func namedIn(table groups.Table, month groups.Month, notices []groups.Notice, champions []groups.Champion) []string {
	ids := playersIn(table)
	for _, total := range month.Totals {
		ids = append(ids, total.Player)
	}
	for _, notice := range notices {
		ids = append(ids, notice.Player)
	}
	for _, champion := range champions {
		ids = append(ids, champion.Player)
	}
	return ids
}

// chosenMonth is the one in the address, such as 2026-11, or else the present one.
func (h groupPages) chosenMonth(c *call, group *groups.Group, standings groups.Standings) (groups.Month, error) {
	// Anything that is no month gives day 0, which is before every group.
	first, _ := room.ParseDay(c.FormValue("month") + "-01")
	if first >= standings.Month.First || first < groups.MonthOf(group.Calendar.First()) {
		return standings.Month, nil
	}
	return h.groups.Month(c.ctx, group, first)
}

// monthView has the newest day first, so that it is beside the names on a phone.
func monthView(group *groups.Group, month groups.Month, standings groups.Standings, people people, rated map[string]ratings.Rating) views.GroupMonth {
	unplayed := int(max(0, group.Calendar.First()-month.First))
	view := views.GroupMonth{First: month.First.Start(), IsOver: month.First < standings.Month.First, HasEarlier: group.Calendar.First() < month.First}
	for day := len(month.Days) - 1; day >= unplayed; day-- {
		view.Days = append(view.Days, (month.First + room.Day(day)).Start())
	}
	for _, total := range month.Totals {
		row := views.GroupTotal{Person: people[total.Player], Place: total.Place, Points: total.Points, Days: make([]views.GroupCell, len(view.Days))}
		row.Streak = standings.Streaks[total.Player].Current(standings.Today)
		row.Rating, row.IsProvisional = rated[total.Player].Rating, rated[total.Player].Provisional
		for i := range row.Days {
			if score := total.ByDay[len(total.ByDay)-1-i]; score != nil {
				row.Days[i] = views.GroupCell{IsPlayed: true, Place: score.Place, Points: score.Points}
			}
		}
		view.Totals = append(view.Totals, row)
	}
	return view
}

// addOwnStanding says what the visitor can still play.
func (h groupPages) addOwnStanding(c *call, view *views.GroupView, group *groups.Group, standings groups.Standings) error {
	today, yesterday := group.Challenge(standings.Today), group.Challenge(standings.Today-1)
	running, err := h.lobby.RunningAmong(c.ctx, c.visitor.ID, today, yesterday, group.Challenge(standings.Today-2))
	for _, codes := range running {
		view.Resume = pathInto(codes)
	}
	streak := standings.Streaks[c.visitor.ID]
	view.Streak = streak.Current(today.Day)
	// Once today is played, the run of days before a missed yesterday is no longer in the streak's figures.
	mayHaveMissed := streak.Last == yesterday.Day-1 || streak.Last == today.Day && streak.Run == 1
	if mayHaveMissed && err == nil && h.clock.Now().Before(yesterday.Closes()) {
		var before groups.Table
		before, err = h.groups.Table(c.ctx, group.Challenge(yesterday.Day-1))
		view.StreakNeedsYesterday = before.Of(c.visitor.ID) != nil
	}
	return err
}

// edition changes whenever a group's page has something new to show. It also returns the members who are in the standing room.
func (h groupPages) edition(ctx context.Context, group *groups.Group) (edition string, present []string, err error) {
	played, countErr := h.groups.CountResults(ctx, group.ID)
	_, state, err := h.lobby.StandingRoom(ctx, group.ID)
	if state != nil {
		present = slices.DeleteFunc(group.MemberIDs(), func(id string) bool { return state.Seat(id) == nil || !state.Seat(id).Connected() })
	}
	hash := fnv.New64a()
	_, _ = fmt.Fprint(hash, group.Name, group.Owner, group.Link(), group.Members, group.Calendar.Latest(), group.Calendar.Today(h.clock.Now()), played, present)
	return fmt.Sprint(hash.Sum64()), present, cmp.Or(countErr, err)
}

// follow tells an open page only that it is stale. The page fetches itself again, which checks that its reader is still a member.
func (h groupPages) follow(c *call, found *groups.Group) error {
	return h.pusher.follow(c, "group/"+found.ID, func(ctx context.Context) ([]any, error) {
		update := dailyUpdate{Type: "page", Parts: map[string]string{}, Rankings: map[string]ranking{}}
		group, err := h.groups.Get(ctx, found.ID)
		if fault.Is(err, fault.NotFound) {
			return []any{update}, nil
		} else if err != nil {
			return nil, err
		}
		var editionErr error
		update.Edition, _, editionErr = h.edition(ctx, group)
		now := h.clock.Now()
		untilNext := group.Challenge(group.Calendar.Today(now)).Ends().Sub(now)
		update.Parts, err = drawParts(ctx, map[string]templ.Component{"countdown": views.Countdown(untilNext)})
		return []any{update}, cmp.Or(editionErr, err)
	})
}
