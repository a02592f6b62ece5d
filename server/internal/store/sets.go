package store

import (
	"context"
	"math"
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
