package redisstore

import (
	"context"

	"github.com/redis/go-redis/v9"

	"github.com/acesup/acesup/server/internal/store"
)

// Rank implements store.RankedSets.
func (s *Store) Rank(ctx context.Context, set, member string, score int64) error {
	return s.client.ZAdd(ctx, setPrefix+set, redis.Z{Member: member, Score: float64(score)}).Err()
}

// Unrank implements store.RankedSets.
func (s *Store) Unrank(ctx context.Context, set, member string) error {
	return s.client.ZRem(ctx, setPrefix+set, member).Err()
}

// Range implements store.RankedSets.
func (s *Store) Range(ctx context.Context, set string, from int64, limit int) ([]store.Ranked, error) {
	found, err := s.client.ZRangeArgsWithScores(ctx, redis.ZRangeArgs{
		Key: setPrefix + set, ByScore: true, Start: from, Stop: "+inf", Count: int64(limit),
	}).Result()
	var members []store.Ranked
	for _, z := range found {
		member, _ := z.Member.(string)
		members = append(members, store.Ranked{Member: member, Score: int64(z.Score)})
	}
	return members, err
}
