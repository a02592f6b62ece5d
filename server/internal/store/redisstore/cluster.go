package redisstore

import (
	"cmp"
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

// masterOf returns the server that is thought to hold a key or a sharded channel.
func (s *Store) masterOf(ctx context.Context, key string) (*redis.Client, error) {
	if cluster, ok := s.client.(*redis.ClusterClient); ok {
		return cluster.MasterForKey(ctx, key)
	}
	single, _ := s.client.(*redis.Client)
	return single, nil
}

// doubtLayout has a cluster's layout read again, in the background.
func (s *Store) doubtLayout(ctx context.Context) {
	if cluster, ok := s.client.(*redis.ClusterClient); ok {
		cluster.ReloadState(ctx)
	}
}

// slotsOnly makes go-redis learn a cluster's layout from CLUSTER SLOTS. CLUSTER SHARDS, which it tries first,
// goes on listing a dead master after its replica has taken over, and every call to all masters would fail.
type slotsOnly struct{}

func (slotsOnly) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		if _, asksForShards := command.(*redis.ClusterShardsCmd); asksForShards {
			// It is still sent, since its error is the one that go-redis reports when no node can be used.
			return cmp.Or(next(ctx, command), errors.ErrUnsupported)
		}
		return next(ctx, command)
	}
}

func (slotsOnly) DialHook(next redis.DialHook) redis.DialHook { return next }

func (slotsOnly) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}
