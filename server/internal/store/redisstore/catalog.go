package redisstore

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"

	"github.com/acesup/acesup/server/internal/store"
)

const scanBatch = 1000

var prefixes = map[store.Kind]string{store.Log: logPrefix, store.Record: recordPrefix, store.RankedSet: setPrefix}

// Names implements store.Catalog.
func (s *Store) Names(ctx context.Context, kind store.Kind) ([]string, error) {
	var mu sync.Mutex
	var names []string
	err := s.eachMaster(ctx, func(ctx context.Context, master *redis.Client) error {
		keys := master.Scan(ctx, 0, prefixes[kind]+"*", scanBatch).Iterator()
		for key := range keys.Vals(ctx) {
			mu.Lock()
			names = append(names, strings.TrimPrefix(key, prefixes[kind]))
			mu.Unlock()
		}
		return keys.Err()
	})
	// A scan can return a key twice.
	slices.Sort(names)
	return slices.Compact(names), err
}

var restoreScript = redis.NewScript(`
if redis.call('EXISTS', KEYS[1]) == 1 then
  return nil
end
for i = 1, #ARGV, 2 do
  redis.call('XADD', KEYS[1], ARGV[i], 'entry', ARGV[i + 1])
end
return 1`)

// Restore implements store.Catalog.
func (s *Store) Restore(ctx context.Context, log string, entries []store.Entry) error {
	var args []any
	for _, entry := range entries {
		args = append(args, fmt.Sprintf("%d-0", entry.Stamp), fmt.Sprintf("%d %d %s", entry.Stamp, entry.Prev, entry.Data))
	}
	return orElse(restoreScript.Run(ctx, s.client, []string{logPrefix + log}, args...).Err(), store.ErrConflict)
}
