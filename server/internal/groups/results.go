package groups

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// resultsSet holds every result of a group, with its day as the score. Each member sums up a game,
// so that one read gives a month's tables.
func resultsSet(id string) string { return "groupresults/" + id }

// Result is one ended attempt at a group's daily.
type Result struct {
	Day          room.Day
	Player, Game string
	Left         int
	// Time is net, and is kept to the millisecond.
	Time time.Duration
	// An automated result is placed after all others. A late one has no place, and counts only for a streak.
	Automated, Late bool
}

// A result is packed in one number: its time in milliseconds, then six bits of count and two of flags.
const (
	lateBit, automatedBit = 1, 2
	leftShift, timeShift  = 2, 8
)

func (r Result) member() string {
	packed := r.Time.Milliseconds()<<timeShift | int64(r.Left)<<leftShift
	if r.Late {
		packed |= lateBit
	}
	if r.Automated {
		packed |= automatedBit
	}
	return r.Player + " " + r.Game + " " + strconv.FormatInt(packed, 36)
}

func parseResult(entry store.Ranked) (Result, error) {
	player, rest, _ := strings.Cut(entry.Member, " ")
	game, number, _ := strings.Cut(rest, " ")
	packed, err := strconv.ParseInt(number, 36, 64)
	return Result{
		Day: room.Day(entry.Score), Player: player, Game: game,
		Left: int(packed & (1<<timeShift - 1) >> leftShift), Time: time.Duration(packed>>timeShift) * time.Millisecond,
		Automated: packed&automatedBit != 0, Late: packed&lateBit != 0,
	}, err
}

// AddResult puts a result in its group's tables, unless the group has been deleted. It is safe to repeat.
func (r *Registry) AddResult(ctx context.Context, id string, result Result) error {
	if _, err := r.Get(ctx, id); errors.Is(err, errNoGroup) {
		return nil
	} else if store.UnlessDamaged(err) != nil {
		return err
	}
	return r.store.Rank(ctx, resultsSet(id), result.member(), int64(result.Day))
}

// DropResult takes a player's attempt out of a day's table.
func (r *Registry) DropResult(ctx context.Context, id string, day room.Day, player string) error {
	results, _, err := r.results(ctx, id, day, day+1)
	for _, result := range results {
		if result.Player == player && err == nil {
			// The ledger notices a change by counting, which another result in this one's place would fool.
			err = errors.Join(r.store.Unrank(ctx, resultsSet(id), result.member()), r.store.Delete(ctx, ledgerKey(id)))
		}
	}
	return err
}

// CountResults returns how many attempts at a group's dailies have ended.
func (r *Registry) CountResults(ctx context.Context, id string) (int, error) {
	counts, err := r.store.CountBelow(ctx, resultsSet(id), store.ScoreLimit)
	if err != nil {
		return 0, err
	}
	return counts[0], nil
}

// results returns those from one day up to another, in order of day, and how many came before them.
func (r *Registry) results(ctx context.Context, id string, from, before room.Day) (results []Result, earlier int, err error) {
	counts, err := r.store.CountBelow(ctx, resultsSet(id), int64(from), int64(before))
	if err != nil {
		return nil, 0, err
	}
	if counts[0] == counts[1] {
		return nil, counts[0], nil
	}
	// A few more are asked for, since results may arrive between the count and the read.
	const spare = 16
	entries, err := r.store.Range(ctx, resultsSet(id), int64(from), counts[1]-counts[0]+spare)
	results = make([]Result, 0, len(entries))
	for _, entry := range entries {
		if result, damage := parseResult(entry); damage != nil {
			_ = store.UnlessDamaged(&store.Unreadable{Key: resultsSet(id), Cause: fmt.Errorf("a result is malformed: %w", damage)})
		} else if result.Day < before {
			results = append(results, result)
		}
	}
	return results, counts[0], err
}

// Table returns one day's table.
func (r *Registry) Table(ctx context.Context, daily room.Challenge) (Table, error) {
	results, _, err := r.results(ctx, daily.Group, daily.Day, daily.Day+1)
	return tableOf(results), err
}
