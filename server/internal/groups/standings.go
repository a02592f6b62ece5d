package groups

import (
	"context"

	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// Champion is someone who came first in a month that is over. Equals share the title.
type Champion struct {
	Month  room.Day `json:"month"`
	Player string   `json:"player"`
	Points int      `json:"points"`
}

// ledger is what a group's page needs of its past months, so that the page costs no more as the years pass.
// It is only a summary: one that is missing or out of date is worked out again from the results.
type ledger struct {
	// Before is the first day that is not covered, and Results is how many results came before that.
	Before  room.Day `json:"before"`
	Results int      `json:"results"`

	Streaks map[string]room.Streak `json:"streaks"`
	// Champions are oldest first.
	Champions []Champion `json:"champions"`
}

func ledgerKey(id string) string { return "groupledger/" + id }

// Standings are how a group stands today.
type Standings struct {
	Today room.Day
	// Month is the present one.
	Month   Month
	Streaks map[string]room.Streak
	// Champions are oldest first.
	Champions []Champion
}

// Table is today's.
func (s Standings) Table() Table { return s.Month.Days[len(s.Month.Days)-1] }

// Standings reads only the results that the ledger does not cover, and adds to it each month that can no longer change.
func (r *Registry) Standings(ctx context.Context, group *Group) (Standings, error) {
	now := r.store.Now()
	today := group.Calendar.Today(now)
	past, results, err := r.ledgerAndRest(ctx, group, today)
	for err == nil {
		next, count := MonthAfter(past.Before), 0
		for ; count < len(results) && results[count].Day < next; count++ {
			past.Streaks[results[count].Player] = past.Streaks[results[count].Player].With(results[count].Day)
		}
		month := group.monthOf(past.Before, results[:count], today)
		if today < next {
			return Standings{today, month, past.Streaks, past.Champions}, nil
		}
		past.Before, past.Results, results = next, past.Results+count, results[count:]
		past.Champions = append(past.Champions, month.champions()...)
		if !now.Before(group.Challenge(next - 1).Opens()) {
			err = store.Save(ctx, r.store, ledgerKey(group.ID), past)
		}
	}
	return Standings{}, err
}

// ledgerAndRest returns an empty ledger in place of one that no longer agrees with the results.
func (r *Registry) ledgerAndRest(ctx context.Context, group *Group, today room.Day) (ledger, []Result, error) {
	stored, err := store.Load[ledger](ctx, r.store, ledgerKey(group.ID))
	if store.UnlessDamaged(store.UnlessMissing(err)) != nil {
		return stored, nil, err
	}
	if err == nil && stored.Before <= today && stored.Streaks != nil {
		if rest, earlier, err := r.results(ctx, group.ID, stored.Before, today+1); err != nil || earlier == stored.Results {
			return stored, rest, err
		}
	}
	empty := ledger{Before: MonthOf(group.Calendar.First()), Streaks: map[string]room.Streak{}}
	all, _, err := r.results(ctx, group.ID, empty.Before, today+1)
	return empty, all, err
}

// Month returns the tables of the month that holds one of the group's days.
func (r *Registry) Month(ctx context.Context, group *Group, day room.Day) (Month, error) {
	today := group.Calendar.Today(r.store.Now())
	results, _, err := r.results(ctx, group.ID, MonthOf(day), min(MonthAfter(day), today+1))
	return group.monthOf(MonthOf(day), results, today), err
}
