package testkit

import (
	"net"
	"slices"
	"strings"
	"testing"
)

// ShardOf returns the master that holds an existing key.
func (g *RedisGroup) ShardOf(t testing.TB, key string) *Redis {
	t.Helper()
	return g.Servers[slices.IndexFunc(g.Servers, func(shard *Redis) bool { return strings.Contains(shard.Do(t, "KEYS", key), key) })]
}

// MoveKey gives a key's slot to the next shard, by the steps that redis-cli --cluster reshard takes.
func (g *RedisGroup) MoveKey(t testing.TB, key string) {
	t.Helper()
	from := g.ShardOf(t, key)
	to := g.Servers[(slices.Index(g.Servers, from)+1)%len(g.Servers)]
	slot, newOwner := from.Do(t, "CLUSTER", "KEYSLOT", key), to.Do(t, "CLUSTER", "MYID")
	to.Do(t, "CLUSTER", "SETSLOT", slot, "IMPORTING", from.Do(t, "CLUSTER", "MYID"))
	from.Do(t, "CLUSTER", "SETSLOT", slot, "MIGRATING", newOwner)
	host, port, _ := net.SplitHostPort(to.Address)
	from.Do(t, "MIGRATE", host, port, key, 0, Patience.Milliseconds())
	for _, shard := range append([]*Redis{to, from}, g.Servers...) {
		shard.Do(t, "CLUSTER", "SETSLOT", slot, "NODE", newOwner)
	}
}

// HandOver has the first shard's replica change places with its master, which stays up and keeps its connections.
func (g *RedisGroup) HandOver(t testing.TB) {
	t.Helper()
	for _, voter := range g.Servers {
		voter.await(t, "slave "+g.Servers[0].Do(t, "CLUSTER", "MYID"), "CLUSTER", "NODES")
	}
	g.replica.await(t, "master_link_status:up", "INFO", "replication")
	g.replica.Do(t, "CLUSTER", "FAILOVER")
	g.Servers[0].await(t, "role:slave", "INFO", "replication")
	g.Servers[0], g.replica = g.replica, g.Servers[0]
}
