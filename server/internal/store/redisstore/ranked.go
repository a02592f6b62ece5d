package redisstore

import (
	"context"
	"strconv"

	"github.com/redis/go-redis/v9"

	"github.com/acesup/acesup/server/internal/store"
)

// Rank implements store.RankedSets.
func (s *Store) Rank(ctx context.Context, set, member string, score int64) error {
	return s.write(ctx, "zadd", setPrefix+set, score, member).Err()
}

// Unrank implements store.RankedSets.
func (s *Store) Unrank(ctx context.Context, set, member string) error {
	return s.write(ctx, "zrem", setPrefix+set, member).Err()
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

// Score implements store.RankedSets.
func (s *Store) Score(ctx context.Context, set, member string) (int64, error) {
	score, err := s.client.ZScore(ctx, setPrefix+set, member).Result()
	return int64(score), orElse(err, store.ErrNotFound)
}

// CountBelow implements store.RankedSets.
func (s *Store) CountBelow(ctx context.Context, set string, bounds ...int64) ([]int, error) {
	// A transaction, so that the counts are of one moment and can be subtracted.
	pipe := s.client.TxPipeline()
	replies := make([]*redis.IntCmd, len(bounds))
	for i, bound := range bounds {
		replies[i] = pipe.ZCount(ctx, setPrefix+set, "-inf", "("+strconv.FormatInt(bound, 10))
	}
	_, err := pipe.Exec(ctx)
	counts := make([]int, len(bounds))
	for i, reply := range replies {
		counts[i] = int(reply.Val())
	}
	return counts, err
}
