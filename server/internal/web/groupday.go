package web

import (
	"cmp"
	"net/http"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

const boardsPerPage = 24

// dayPage is one daily's table and, for those who may see its cards, everyone's board at one row.
func (h groupPages) dayPage(c *call, group *groups.Group) error {
	now := h.clock.Now()
	daily, err := group.ChallengeOn(c.PathValue("date"), now)
	if err != nil {
		return err
	}
	maySee, sealErr := h.archive.MaySeeDaily(c.ctx, c.visitor.ID, daily)
	h.archive.AwaitReaders(c.ctx)
	table, tableErr := h.groups.Table(c.ctx, daily)
	people, err := c.peopleOf(group, playersIn(table)...)
	if err := cmp.Or(sealErr, tableErr, err); err != nil {
		return err
	}
	view := views.GroupDayView{
		GroupHead: h.head(group), Day: daily.Day.Start(), DayLevel: daily.Level.String(), Scores: people.scores(table),
		IsFirst: daily.Day == group.Calendar.First(), IsSealed: !maySee, CanBePlayed: now.Before(daily.Closes()),
	}
	if maySee && len(table) > 0 {
		if err := h.addBoards(c, &view, table, people); err != nil {
			return err
		}
	}
	return c.render(http.StatusOK, views.GroupDay(c.page(group.Name+" on "+daily.Day.String(), ""), view))
}

// addBoards leads each page with the two games that the visitor's parting is between. It opens at that row.
func (h groupPages) addBoards(c *call, view *views.GroupDayView, table groups.Table, people people) error {
	page, err := c.number("page", 1, 1, int64(len(table)+boardsPerPage-1)/boardsPerPage)
	if err != nil {
		return err
	}
	first := int(page-1) * boardsPerPage
	shown := comparedWith(table, c.visitor.ID)
	for _, score := range table[first:min(len(table), first+boardsPerPage)] {
		if shown.Of(score.Player) == nil {
			shown = append(shown, score)
		}
	}
	courses, coursesErr := h.archive.Courses(c.ctx, shown)
	view.Parting = partingOf(table, c.visitor.ID, courses, people)
	opensAt := room.Rows
	if view.Parting != nil && view.Parting.Row > 0 {
		opensAt = view.Parting.Row
	}
	row, err := c.number("row", int64(opensAt), 1, room.Rows)
	view.Row, view.Page, view.HasMore = int(row), int(page), first+boardsPerPage < len(table)
	for _, score := range shown {
		if course := courses[score.Game]; len(course) > 0 && err == nil {
			reached := min(view.Row, len(course))
			view.Boards = append(view.Boards, views.GroupBoard{
				GroupScore: people.score(score), Row: reached, Count: course[reached-1].Left(), Piles: pilesOf(course[reached-1]),
				PartedOn: course.PartsFrom(courses[table[0].Game]),
			})
		}
	}
	return cmp.Or(coursesErr, err)
}

func pilesOf(position engine.Position) (piles [room.RowSize][]string) {
	for i, pile := range position.Piles() {
		for _, card := range pile {
			piles[i] = append(piles[i], card.String())
		}
	}
	return piles
}

// comparedWith returns the winner's score and a player's own or, for the winner, the runner-up's.
func comparedWith(table groups.Table, player string) groups.Table {
	pair := groups.Table{table[0]}
	if own := table.Of(player); own != nil && own.Player != table[0].Player {
		return append(pair, *own)
	} else if own != nil && len(table) > 1 {
		return append(pair, table[1])
	}
	return pair
}

// partingOf returns nil if the player has no game, or no one to compare it with.
func partingOf(table groups.Table, player string, courses map[string]results.Course, people people) *views.Parting {
	pair := comparedWith(table, player)
	if len(pair) < 2 || len(courses[pair[0].Game]) == 0 || len(courses[pair[1].Game]) == 0 {
		return nil
	}
	other := pair[0]
	if other.Player == player {
		other = pair[1]
	}
	return &views.Parting{Row: courses[pair[0].Game].PartsFrom(courses[pair[1].Game]), From: people.score(other)}
}

// describeGroupDaily says where a player's attempt stands in its group. It returns nil once they are no longer a member.
func (h ownResults) describeGroupDaily(c *call, game *results.Game) (*views.GroupResult, error) {
	group, err := c.groups.Get(c.ctx, game.Group)
	if fault.Is(err, fault.NotFound) || err == nil && group.Member(c.visitor.ID) == nil {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	table, err := c.groups.Table(c.ctx, game.Challenge())
	result := &views.GroupResult{Name: group.Name, Path: groupPath(group), Day: game.Day.Start(), IsLate: game.IsLate(), Entrants: len(table.Ranked())}
	own := table.Of(c.visitor.ID)
	if own == nil {
		return result, err
	}
	pair := comparedWith(table, c.visitor.ID)
	courses, coursesErr := h.archive.Courses(c.ctx, pair)
	people, err := c.peopleOf(group, playersIn(pair)...)
	result.Place, result.Points, result.Parting = own.Place, own.Points, partingOf(table, c.visitor.ID, courses, people)
	if h.clock.Now().Before(game.Challenge().Ends()) {
		result.Waiting = len(group.Awaited(table))
	}
	return result, cmp.Or(coursesErr, err)
}
