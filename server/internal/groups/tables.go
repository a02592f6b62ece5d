package groups

import (
	"cmp"
	"iter"
	"slices"

	"github.com/acesup/acesup/server/internal/room"
)

// Score is a result in its day's table. A late one has no place and no points.
type Score struct {
	Result
	Place, Points int
}

// Table is one day's scores, best first, with the late ones last.
type Table []Score

// Of returns a player's score, or nil if they have not played.
func (t Table) Of(player string) *Score {
	if index := slices.IndexFunc(t, func(score Score) bool { return score.Player == player }); index >= 0 {
		return &t[index]
	}
	return nil
}

// Ranked leaves out the late scores.
func (t Table) Ranked() Table {
	if late := slices.IndexFunc(t, func(score Score) bool { return score.Late }); late >= 0 {
		return t[:late]
	}
	return t
}

// Awaited returns the members who are not in a day's table.
func (g *Group) Awaited(table Table) []string {
	return slices.DeleteFunc(g.MemberIDs(), func(id string) bool { return table.Of(id) != nil })
}

// order is lowest for the best result.
func (r *Result) order() int64 {
	const timeBits, countBits = 32, 6
	order := int64(r.Left)<<timeBits | r.Time.Milliseconds()
	if r.Automated {
		order |= 1 << (timeBits + countBits)
	}
	if r.Late {
		order |= 2 << (timeBits + countBits)
	}
	return order
}

// tableOf places and scores one day's results, which are in order of player.
func tableOf(results []Result) Table {
	// Each key holds a result's order above its index. Sorting plain numbers is several times as quick, and a page sorts a month of tables.
	const indexBits = 16
	keys := make([]int64, 0, len(results))
	for i := range results {
		// Only a merge of two stores can give a player two attempts.
		if i == 0 || results[i].Player != results[i-1].Player {
			keys = append(keys, results[i].order()<<indexBits|int64(i))
		}
	}
	slices.Sort(keys)
	table := make(Table, len(keys))
	for i, key := range keys {
		table[i].Result = results[key&(1<<indexBits-1)]
	}
	ranked, ahead := table.Ranked(), 0
	for level := range runs(ranked, func(score *Score) int64 { return score.order() }) {
		for i := range level {
			level[i].Place, level[i].Points = ahead+1, room.Points(len(ranked), len(ranked)-ahead-len(level), len(level)-1)
		}
		ahead += len(level)
	}
	return table
}

// runs splits a list wherever the key changes.
func runs[List ~[]T, T any, Key comparable](list List, key func(*T) Key) iter.Seq[List] {
	return func(yield func(List) bool) {
		for first, next := 0, 0; first < len(list); first = next {
			for next < len(list) && key(&list[next]) == key(&list[first]) {
				next++
			}
			if !yield(list[first:next]) {
				return
			}
		}
	}
}

// Month is the tables of a calendar month.
type Month struct {
	First room.Day
	// Days holds a table for each day that has begun, from First on.
	Days []Table
	// Totals are best first.
	Totals []*Total
}

// Total is one player's month.
type Total struct {
	Player        string
	Place, Points int
	// Cleared is the cards cleared in all, which breaks ties. A missed deal clears none.
	Cleared int
	// ByDay holds the player's score in each of the month's Days, or nil.
	ByDay []*Score
}

// monthOf adds up the results of one month. It lists the members if that is the present month, and otherwise those who played
// and were still in the group at its end. Others keep their places in each day's table, so no one's points change as they go.
func (g *Group) monthOf(first room.Day, results []Result, today room.Day) Month {
	next := MonthAfter(first)
	month, totals := Month{First: first, Days: make([]Table, min(next, today+1)-first)}, map[string]*Total{}
	list := func(player string) {
		totals[player] = &Total{Player: player, ByDay: make([]*Score, len(month.Days))}
		month.Totals = append(month.Totals, totals[player])
	}
	if today < next {
		for _, member := range g.Members {
			list(member.ID)
		}
	} else {
		gone := g.goneBy(g.Calendar.Start(next))
		for _, result := range results {
			if totals[result.Player] == nil && !gone[result.Player] {
				list(result.Player)
			}
		}
	}
	for ofDay := range runs(results, func(result *Result) room.Day { return result.Day }) {
		index, table := ofDay[0].Day-first, tableOf(ofDay)
		month.Days[index] = table
		for i := range table {
			if total := totals[table[i].Player]; total != nil {
				total.add(int(index), &table[i])
			}
		}
	}
	room.Rank(month.Totals, func(a, b *Total) int { return cmp.Or(b.Points-a.Points, b.Cleared-a.Cleared) }, func(total *Total) *int { return &total.Place })
	return month
}

func (t *Total) add(day int, score *Score) {
	t.ByDay[day] = score
	if !score.Late {
		t.Points += score.Points
		t.Cleared += room.StartingCount - score.Left
	}
}

// champions returns those in first place, unless no one has any points.
func (m Month) champions() (champions []Champion) {
	for _, total := range m.Totals {
		if total.Place == 1 && total.Points > 0 {
			champions = append(champions, Champion{m.First, total.Player, total.Points})
		}
	}
	return champions
}
