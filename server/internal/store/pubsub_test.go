//go:build integration

package store_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// follow subscribes to a log, and waits until that has taken effect.
func follow(t *testing.T, s store.Store, log string) <-chan store.Entry {
	t.Helper()
	entries, stop := s.Subscribe(log)
	t.Cleanup(stop)
	Equal(t, receive(t, entries), store.Entry{})
	return entries
}

func nextEntry(t *testing.T, entries <-chan store.Entry) (entry store.Entry) {
	t.Helper()
	for entry.Stamp == 0 {
		entry = receive(t, entries)
	}
	return entry
}

func TestAnEntryIsPublishedOnlyIfAnotherNodeListens(t *testing.T) {
	t.Parallel()
	server := StartRedis(t)
	writer, other := openRedis(t, server.URL()), openRedis(t, server.URL())
	sizeOfOutput := func() (size int) {
		Must(fmt.Sscanf(regexp.MustCompile(`total_net_output_bytes:\d+`).FindString(server.Do(t, "INFO", "stats")), "total_net_output_bytes:%d", &size))
		return size
	}
	data := []byte(strings.Repeat("x", 100_000))
	own := follow(t, writer, "log")
	first := Must(writer.Restart(t.Context(), "log", 0, data))
	Equal(t, nextEntry(t, own), first)
	Equal(t, sizeOfOutput() < len(data), true)

	others := follow(t, other, "log")
	for range 2 {
		written := Must(writer.Append(t.Context(), "log", data))
		Equal(t, nextEntry(t, own), written)
		Equal(t, nextEntry(t, others), written)
	}
}

func TestASubscriptionFollowsItsLogToAnotherShard(t *testing.T) {
	t.Parallel()
	group := StartCluster(t)
	writer, reader := openRedis(t, group.URL), openRedis(t, group.URL)
	entries := follow(t, reader, "log")
	first := Must(writer.Restart(t.Context(), "log", 0, []byte("first")))
	Equal(t, nextEntry(t, entries), first)
	for range 2 {
		group.MoveKey(t, "acesup:log:log")
		Equal(t, receive(t, entries), store.Entry{})
		written := Must(writer.Append(t.Context(), "log", []byte("later")))
		Equal(t, nextEntry(t, entries), written)
		for _, shard := range group.Servers {
			Equal(t, strings.Contains(shard.Do(t, "PUBSUB", "SHARDCHANNELS"), "log"), shard == group.ShardOf(t, "acesup:log:log"))
		}
	}
	Equal(t, len(Must(reader.Read(t.Context(), "log", 0))), 3)
}

func TestASubscriptionLeavesAMasterThatHasBecomeAReplica(t *testing.T) {
	t.Parallel()
	group := StartTLSCluster(t)
	writer, reader := openRedis(t, group.URL), openRedis(t, group.URL)
	var log string
	for i := 0; log == "" || group.ShardOf(t, "acesup:log:"+log) != group.Servers[0]; i++ {
		log = fmt.Sprint("log", i)
		Must(writer.Restart(t.Context(), log, 0, []byte("first")))
	}
	entries := follow(t, reader, log)
	group.HandOver(t)
	group.AwaitShards(t)
	Eventually(t, "the new master has the subscription", func() bool {
		return strings.Contains(group.Servers[0].Do(t, "PUBSUB", "SHARDCHANNELS"), log)
	})
	Equal(t, receive(t, entries), store.Entry{})
	written := Must(writer.Append(t.Context(), log, []byte("later")))
	Equal(t, nextEntry(t, entries), written)
}

func TestASubscriptionEndsWithItsLastSubscriber(t *testing.T) {
	t.Parallel()
	server := StartRedis(t)
	s := openRedis(t, server.URL())
	kept := follow(t, s, "kept")
	concurrently(50, func(i int) {
		entries, stop := s.Subscribe([]string{"kept", "left"}[i%2])
		if i%3 == 0 {
			<-entries
		}
		stop()
	})
	Eventually(t, "only one log is subscribed to", func() bool {
		channels := server.Do(t, "PUBSUB", "SHARDCHANNELS")
		return strings.Contains(channels, "kept") && !strings.Contains(channels, "left")
	})
	written := Must(openRedis(t, server.URL()).Restart(t.Context(), "kept", 0, []byte("x")))
	Equal(t, nextEntry(t, kept), written)
}

func TestASubscriberIsSparedOnlyTheEntriesThatItAppends(t *testing.T) {
	t.Parallel()
	s := openRedis(t, StartRedis(t).URL())
	Must(s.Restart(t.Context(), "log", 0, []byte("a")))
	writer, other := follow(t, s, "log"), follow(t, s, "log")
	own := Must(s.Append(store.AsSubscriber(t.Context(), writer), "log", []byte("b")))
	later := Must(s.Append(t.Context(), "log", []byte("c")))
	Equal(t, []store.Entry{nextEntry(t, other), nextEntry(t, other), nextEntry(t, writer)}, []store.Entry{own, later, later})
}
