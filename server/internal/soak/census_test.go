//go:build integration

package soak

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// census counts a store's items by kind, such as "record game". An item is a record, an entry of a log or a member of a set.
type census map[string]int

// takeCensus leaves out the kinds that it is told to, since counting a set or a log takes a request.
func takeCensus(t *testing.T, s store.Store, without map[string]allowance) census {
	items := census{}
	for _, form := range []store.Kind{store.Record, store.Log, store.RankedSet} {
		for _, name := range Must(s.Names(t.Context(), form)) {
			kind, _, _ := strings.Cut(fmt.Sprint(form, " ", name), "/")
			switch _, isLeftOut := without[kind]; {
			case isLeftOut:
			case form == store.Log:
				entries, err := s.Read(t.Context(), name, 0)
				Check(t, store.UnlessMissing(err))
				items[kind] += len(entries)
			case form == store.RankedSet:
				items[kind] += Must(s.CountBelow(t.Context(), name, store.ScoreLimit))[0]
			default:
				items[kind]++
			}
		}
	}
	return items
}

func (c census) total() (items int) {
	for _, count := range c {
		items += count
	}
	return items
}

// allowance is how many items of a kind the store must hold once every room has expired.
type allowance struct{ least, most int64 }

// kept returns every kind that outlasts the rooms.
func (m *made) kept() map[string]allowance {
	exactly := func(count int64) allowance { return allowance{count, count} }
	atMost := func(count int64) allowance { return allowance{0, count} }
	const levels, readers, listedRaces = 4, 16, 8
	players, groups := m.players.Load(), m.groups.Load()
	return map[string]allowance{
		"record game":     exactly(m.games.Load()),
		"set games":       exactly(m.seats.Load()),
		"set leaderboard": exactly(m.dailies.Load()),
		"set replays":     exactly(m.practices.Load()),
		"record ghost":    exactly(m.ghosts.Load()),
		"set challenges":  exactly(m.ghosts.Load()),
		"log cup":         exactly(m.cups.Load()),
		"set cups":        exactly(m.cupSeats.Load()),

		"record player":  exactly(players),
		"record token":   exactly(players),
		"set tokens":     exactly(players),
		"record device":  atMost(players),
		"record ratings": atMost(players),

		"log group":          exactly(groups),
		"record grouplink":   exactly(groups),
		"record groupledger": atMost(groups),
		"set groups":         exactly(m.members.Load()),
		"set groupresults":   exactly(m.groupResults.Load()),
		// The site's dailies are dealt a day ahead.
		"record daily": {m.groupDays.Load(), m.groupDays.Load() + levels*(m.days.Load()+m.idleDays.Load()+2)},

		"record format": exactly(1),
		"set nodes":     exactly(1),
		"log feed":      atMost(1),
		"set cursors":   atMost(readers),
		"set races":     atMost(listedRaces),
	}
}

// departures says how a census differs from what is allowed.
func (c census) departures(allowed map[string]allowance) (all []string) {
	kinds := slices.AppendSeq(slices.Collect(maps.Keys(c)), maps.Keys(allowed))
	slices.Sort(kinds)
	for _, kind := range slices.Compact(kinds) {
		if count, want := int64(c[kind]), allowed[kind]; count < want.least || count > want.most {
			all = append(all, fmt.Sprintf("%d of %q, where there should be %d to %d", count, kind, want.least, want.most))
		}
	}
	return all
}
