package store

import (
	"context"
	"math"
	"strings"
	"time"
)

// All returns a whole ranked set, lowest score first.
func All(ctx context.Context, sets RankedSets, set string) ([]Ranked, error) {
	return sets.Range(ctx, set, 0, math.MaxInt32)
}

// Drain empties a ranked set, calling before for each member first. If it fails it can be run again.
func Drain(ctx context.Context, sets RankedSets, set string, before func(member string) error) error {
	members, err := All(ctx, sets, set)
	for _, ranked := range members {
		if err == nil {
			err = before(ranked.Member)
		}
		if err == nil {
			err = sets.Unrank(ctx, set, ranked.Member)
		}
	}
	return err
}

// NewestFirst is a score that puts later moments first.
func NewestFirst(moment time.Time) int64 { return ScoreLimit - 1 - moment.UnixMicro() }

// Holds reports whether a ranked set has a member.
func Holds(ctx context.Context, sets RankedSets, set, member string) (bool, error) {
	_, err := sets.Score(ctx, set, member)
	return err == nil, UnlessMissing(err)
}

// RecordsUnder returns the rest of every record's key that begins with a prefix.
func RecordsUnder(ctx context.Context, catalog Catalog, prefix string) (names []string, err error) {
	keys, err := catalog.Names(ctx, Record)
	for _, key := range keys {
		if name, found := strings.CutPrefix(key, prefix); found {
			names = append(names, name)
		}
	}
	return names, err
}
