package testkit

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	masterName   = "aces"
	clusterSlots = 16384
)

// RedisGroup is several real redis-server processes that act as one store.
type RedisGroup struct {
	// URL is the group's address as --redis takes it.
	URL string
	// Servers are the masters: every shard of a cluster, or the one that the Sentinels name.
	Servers   []*Redis
	Sentinels []*Redis
	replica   *Redis
}

// Emptied deletes every key, and returns a backend on the group.
func (g *RedisGroup) Emptied(t *testing.T) *Backend {
	t.Helper()
	for _, server := range g.Servers {
		server.Do(t, "FLUSHALL")
	}
	return &Backend{Group: g}
}

// StartCluster starts a Redis Cluster of three shards.
func StartCluster(t testing.TB) *RedisGroup {
	t.Helper()
	const shards = 3
	g := &RedisGroup{}
	for i := range shards {
		var busPort string
		shard := startRedis(t, func() []string {
			busPort = portOf(FreeAddress(t))
			return []string{"--cluster-enabled", "yes", "--cluster-port", busPort}
		})
		shard.Do(t, "CLUSTER", "ADDSLOTSRANGE", i*clusterSlots/shards, (i+1)*clusterSlots/shards-1)
		for _, earlier := range g.Servers {
			earlier.Do(t, "CLUSTER", "MEET", "127.0.0.1", portOf(shard.Address), busPort)
		}
		g.Servers = append(g.Servers, shard)
	}
	g.AwaitShards(t)
	g.URL = groupURL("cluster", g.Servers)
	return g
}

// AwaitShards waits until every shard of a cluster takes writes.
func (g *RedisGroup) AwaitShards(t testing.TB) {
	t.Helper()
	for _, shard := range g.Servers {
		shard.await(t, "cluster_state:ok", "CLUSTER", "INFO")
	}
}

// StartSentinels starts a master, its replica and three Sentinels.
func StartSentinels(t testing.TB) *RedisGroup {
	t.Helper()
	master := StartRedis(t)
	g := &RedisGroup{Servers: []*Redis{master}}
	g.replica = startRedis(t, func() []string { return []string{"--replicaof", "127.0.0.1", portOf(master.Address)} })
	g.replica.await(t, "master_link_status:up", "INFO", "replication")
	settings := fmt.Sprintf("sentinel monitor %[1]s 127.0.0.1 %[2]s 2\n"+
		"sentinel down-after-milliseconds %[1]s 2000\nsentinel failover-timeout %[1]s 3000\n", masterName, portOf(master.Address))
	for range 3 {
		g.Sentinels = append(g.Sentinels, startRedis(t, func() []string {
			file := filepath.Join(t.TempDir(), "sentinel.conf")
			Check(t, os.WriteFile(file, []byte(settings), 0o600))
			return []string{file, "--sentinel"}
		}))
	}
	g.URL = groupURL("sentinel", g.Sentinels) + "&master_name=" + masterName
	return g
}

// KillMaster kills the master once its replica has caught up, and waits for the Sentinels to promote that.
func (g *RedisGroup) KillMaster(t testing.TB) {
	t.Helper()
	for _, sentinel := range g.Sentinels {
		sentinel.await(t, "slaves=1,sentinels=3", "INFO", "sentinel")
	}
	g.Servers[0].Do(t, "SET", "the last write", 1)
	g.replica.await(t, "1", "EXISTS", "the last write")
	g.Servers[0].Kill()
	for _, sentinel := range g.Sentinels {
		sentinel.await(t, portOf(g.replica.Address), "SENTINEL", "GET-MASTER-ADDR-BY-NAME", masterName)
	}
	g.Servers[0] = g.replica
}

func (r *Redis) await(t testing.TB, text string, command ...any) {
	t.Helper()
	Eventually(t, fmt.Sprint(command, " says ", text), func() bool { return strings.Contains(r.Do(t, command...), text) })
}

func groupURL(mode string, servers []*Redis) string {
	return fmt.Sprintf("redis+%s://%s?addr=%s&addr=%s", mode, servers[0].Address, servers[1].Address, servers[2].Address)
}

func portOf(address string) string {
	_, port, _ := net.SplitHostPort(address)
	return port
}
