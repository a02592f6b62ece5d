package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

const clusterSlots = 16384

// shards is one Redis, or the masters of a cluster. Each syncs every write, as in docker-compose.yml.
type shards []*process

// startRedis starts a cluster if count is over 1. Call stop when done, even if it fails.
func startRedis(ctx context.Context, parent string, count int) (all shards, err error) {
	for number := range max(1, count) {
		folder, err := os.MkdirTemp(parent, "redis-")
		if err != nil {
			return all, err
		}
		bus, err := freeAddress(ctx)
		if err != nil {
			return all, err
		}
		_, busPort, _ := net.SplitHostPort(bus)
		shard, err := start(ctx, "redis-server", func(host, port string) []string {
			args := []string{"--bind", host, "--port", port, "--dir", folder, "--save", "", "--appendonly", "yes", "--appendfsync", "always"}
			if count > 1 {
				args = append(args, "--cluster-enabled", "yes", "--cluster-port", busPort)
			}
			return args
		})
		if err != nil {
			return all, err
		}
		if all = append(all, shard); count > 1 {
			if err := all.admitLast(ctx, busPort, number*clusterSlots/count, (number+1)*clusterSlots/count-1); err != nil {
				return all, err
			}
		}
	}
	if count > 1 {
		return all, all.awaitCluster(ctx)
	}
	return all, nil
}

// admitLast gives the newest shard its slots, and introduces it to the others.
func (all shards) admitLast(ctx context.Context, busPort string, firstSlot, lastSlot int) error {
	newest := all[len(all)-1]
	host, port, _ := net.SplitHostPort(newest.address)
	_, err := command(ctx, newest, "CLUSTER", "ADDSLOTSRANGE", firstSlot, lastSlot)
	for _, earlier := range all[:len(all)-1] {
		_, failure := command(ctx, earlier, "CLUSTER", "MEET", host, port, busPort)
		err = errors.Join(err, failure)
	}
	return err
}

func (all shards) awaitCluster(ctx context.Context) error {
	for deadline := time.Now().Add(patience); len(all) > 0; {
		switch state, err := command(ctx, all[0], "CLUSTER", "INFO"); {
		case err != nil:
			return err
		case strings.Contains(state, "cluster_state:ok"):
			all = all[1:]
		case time.Now().After(deadline):
			return fmt.Errorf("the Redis cluster did not form within %v", patience)
		default:
			if err := sleep(ctx, 10*pollInterval); err != nil {
				return err
			}
		}
	}
	return nil
}

func command(ctx context.Context, shard *process, words ...any) (string, error) {
	client := redis.NewClient(&redis.Options{Addr: shard.address})
	defer func() { _ = client.Close() }()
	return client.Do(ctx, words...).Text()
}

func (all shards) url() string {
	if len(all) > 1 {
		return "redis+cluster://" + all[0].address
	}
	return "redis://" + all[0].address
}

func (all shards) stop() {
	for _, shard := range all {
		shard.stop()
	}
}
