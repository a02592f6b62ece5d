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

// machines gives a group's servers their places, by number.
type machines func(int) machine

func onePlainMachine(int) machine { return plainMachine }

// tlsMachines have a loopback address each, and a certificate for it. The certificate of the first
// is for a name instead, though Sentinels and shards give only its address.
func tlsMachines(t testing.TB) machines {
	authority := NewAuthority(t)
	return func(i int) machine {
		host := fmt.Sprint("127.0.0.", i+1)
		if i == 0 {
			return machine{host, "localhost", authority}
		}
		return machine{host, host, authority}
	}
}

// StartCluster starts a Redis Cluster of three shards.
func StartCluster(t testing.TB) *RedisGroup {
	t.Helper()
	return startCluster(t, onePlainMachine, 0)
}

// StartTLSCluster starts three shards and a replica of the first, each with a certificate of its own.
func StartTLSCluster(t testing.TB) *RedisGroup {
	t.Helper()
	return startCluster(t, tlsMachines(t), 1)
}

func startCluster(t testing.TB, on machines, replicas int) *RedisGroup {
	t.Helper()
	const shards = 3
	var all []*Redis
	for i := range shards + replicas {
		var busPort string
		server := on(i).startRedis(t, func() []string {
			busPort = portOf(FreeAddress(t))
			return []string{"--cluster-enabled", "yes", "--cluster-port", busPort}
		})
		if i < shards {
			server.Do(t, "CLUSTER", "ADDSLOTSRANGE", i*clusterSlots/shards, (i+1)*clusterSlots/shards-1)
		}
		for _, earlier := range all {
			earlier.Do(t, "CLUSTER", "MEET", on(i).host, portOf(server.Address), busPort)
		}
		all = append(all, server)
	}
	g := &RedisGroup{Servers: all[:shards], URL: groupURL("cluster", on, all[:shards])}
	g.AwaitShards(t)
	for _, g.replica = range all[shards:] {
		first := all[0].Do(t, "CLUSTER", "MYID")
		g.replica.await(t, first, "CLUSTER", "NODES")
		g.replica.Do(t, "CLUSTER", "REPLICATE", first)
	}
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
	return startSentinels(t, onePlainMachine)
}

// StartTLSSentinels is StartSentinels with a certificate for each host.
func StartTLSSentinels(t testing.TB) *RedisGroup {
	t.Helper()
	return startSentinels(t, tlsMachines(t))
}

func startSentinels(t testing.TB, on machines) *RedisGroup {
	t.Helper()
	master := on(0).startRedis(t, noFlags)
	g := &RedisGroup{Servers: []*Redis{master}}
	g.replica = on(3).startRedis(t, func() []string { return []string{"--replicaof", "127.0.0.1", portOf(master.Address)} })
	g.replica.await(t, "master_link_status:up", "INFO", "replication")
	settings := fmt.Sprintf("sentinel monitor %[1]s 127.0.0.1 %[2]s 2\n"+
		"sentinel down-after-milliseconds %[1]s 2000\nsentinel failover-timeout %[1]s 3000\n", masterName, portOf(master.Address))
	for i := range 3 {
		g.Sentinels = append(g.Sentinels, on(i).startRedis(t, func() []string {
			file := filepath.Join(t.TempDir(), "sentinel.conf")
			Check(t, os.WriteFile(file, []byte(settings), 0o600))
			return []string{file, "--sentinel"}
		}))
	}
	g.URL = groupURL("sentinel", on, g.Sentinels) + "&master_name=" + masterName
	return g
}

// KillMaster kills the first master once its replica has caught up, and waits until that is promoted.
func (g *RedisGroup) KillMaster(t testing.TB) {
	t.Helper()
	if g.Sentinels == nil {
		g.killShard(t)
		return
	}
	for _, sentinel := range g.Sentinels {
		sentinel.await(t, "slaves=1,sentinels=3", "INFO", "sentinel")
	}
	g.killOnceCopied(t)
	for _, sentinel := range g.Sentinels {
		sentinel.await(t, portOf(g.replica.Address), "SENTINEL", "GET-MASTER-ADDR-BY-NAME", masterName)
	}
}

func (g *RedisGroup) killShard(t testing.TB) {
	t.Helper()
	first := g.Servers[0].Do(t, "CLUSTER", "MYID")
	for _, voter := range g.Servers[1:] {
		voter.await(t, "slave "+first, "CLUSTER", "NODES")
	}
	g.killOnceCopied(t)
	// A short timeout at any other time would let a busy machine fail the shards that are well.
	setTimeout := func(milliseconds int) {
		for _, server := range g.Servers {
			server.Do(t, "CONFIG", "SET", "cluster-node-timeout", milliseconds)
		}
	}
	setTimeout(1000)
	g.replica.await(t, "role:master", "INFO", "replication")
	setTimeout(15000)
	g.AwaitShards(t)
}

func (g *RedisGroup) killOnceCopied(t testing.TB) {
	t.Helper()
	// The braces put the key on a cluster's first shard.
	g.Servers[0].Do(t, "SET", "the last write {b}", 1)
	g.replica.await(t, "the last write", "KEYS", "the last write*")
	g.Servers[0].Kill()
	g.Servers[0] = g.replica
}

func (r *Redis) await(t testing.TB, text string, command ...any) {
	t.Helper()
	Eventually(t, fmt.Sprint(command, " says ", text), func() bool { return strings.Contains(r.Do(t, command...), text) })
}

func groupURL(mode string, on machines, servers []*Redis) string {
	others := fmt.Sprintf("?addr=%s&addr=%s", servers[1].Address, servers[2].Address)
	if first := on(0); first.authority != nil {
		return fmt.Sprintf("rediss+%s://%s:%s%s&%s", mode, first.name, portOf(servers[0].Address), others, first.authority.RedisOptions)
	}
	return fmt.Sprintf("redis+%s://%s%s", mode, servers[0].Address, others)
}

func portOf(address string) string {
	_, port, _ := net.SplitHostPort(address)
	return port
}
