package results

import (
	"cmp"
	"context"
	"slices"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/server/internal/room"
)

const (
	// MaxRivals keeps an attempt small enough for every board to be shown when it ends.
	MaxRivals = room.MaxFollowed - 1
	// The leaders are always rivals. The rest are spread over the table, so that everyone has someone near them.
	leadingRivals = 3
)

func (a *Archive) addToGroup(ctx context.Context, game *Game) error {
	if game.Group == "" {
		return nil
	}
	people, err := a.people(ctx, game)
	if len(people) == 0 {
		return err
	}
	player := people[0]
	return a.groups.AddResult(ctx, game.Group, groups.Result{
		Day: game.Day, Player: player.ID, Game: game.ID, Left: player.Left, Time: player.Time, Automated: player.Automated, Late: game.IsLate(),
	})
}

// CheckMember returns why a player may not play in a group, or nil.
func (a *Archive) CheckMember(ctx context.Context, id, player string) error {
	return a.groups.CheckMember(ctx, id, player)
}

// Rivals returns seats that replay, on net time, the attempts of some of the members who have played a group's daily.
func (a *Archive) Rivals(ctx context.Context, daily room.Challenge) (seats []room.Seat, err error) {
	a.AwaitReaders(ctx)
	group, groupErr := a.groups.Get(ctx, daily.Group)
	table, err := a.groups.Table(ctx, daily)
	if err := cmp.Or(groupErr, err); err != nil {
		return nil, err
	}
	hasGone := func(score groups.Score) bool { return group.Member(score.Player) == nil }
	games, gamesErr := a.gamesOf(ctx, pickRivals(slices.DeleteFunc(table.Ranked(), hasGone)))
	var ids []string
	for _, game := range games {
		ids = append(ids, game.Players[0].ID)
	}
	known, err := a.players.Find(ctx, ids)
	for _, game := range games {
		rival := Ghost{Game: game, Player: game.Players[0]}
		rival.pace()
		if person, exists := known[rival.ID]; exists {
			seats = append(seats, room.Replay(room.MemberKind, rival.Play, person.Name, person.Avatar))
		}
	}
	return seats, cmp.Or(gamesErr, err)
}

func pickRivals(table groups.Table) groups.Table {
	if len(table) <= MaxRivals {
		return table
	}
	const spread = MaxRivals - leadingRivals
	picked, rest := slices.Clone(table[:leadingRivals]), table[leadingRivals:]
	for i := range spread {
		picked = append(picked, rest[(2*i+1)*len(rest)/(2*spread)])
	}
	return picked
}

func (a *Archive) gamesOf(ctx context.Context, table groups.Table) ([]*Game, error) {
	ids := make([]string, len(table))
	for i, score := range table {
		ids[i] = score.Game
	}
	return a.loadMany(ctx, ids...)
}

// Course is a game's table as it stood at the end of each row that was dealt.
type Course []engine.Position

// PartsFrom returns the first row, from 1, that two games on one deal ended differently, or 0 if there is none.
func (c Course) PartsFrom(other Course) int {
	for row := range min(len(c), len(other)) {
		if c[row] != other[row] {
			return row + 1
		}
	}
	if len(c) == len(other) || len(c) == 0 || len(other) == 0 {
		return 0
	}
	// One of them gave up here, and the other dealt on.
	return min(len(c), len(other))
}

// Courses returns how the attempts in a table went, by their games' IDs. It leaves out a game that is damaged.
// They are full of cards, so first ask MaySeeDaily.
func (a *Archive) Courses(ctx context.Context, table groups.Table) (map[string]Course, error) {
	games, err := a.gamesOf(ctx, table)
	courses := map[string]Course{}
	for _, game := range games {
		courses[game.ID] = game.courseOf(game.Players[0])
	}
	return courses, err
}
