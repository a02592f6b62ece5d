//go:build integration

package store_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/redisstore"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestConformanceOverTLSAfterAFailover(t *testing.T) {
	t.Parallel()
	for mode, start := range map[string]func(testing.TB) *RedisGroup{"cluster": StartTLSCluster, "sentinel": StartTLSSentinels} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			group := start(t)
			logsOutliveTheirMaster(t, group)
			// The URL still lists the dead master, which each new store would dial five times.
			group.URL += "&dialer_retries=1"
			conform(t, group.Emptied)
			wantAdvice(t, append(group.Sentinels, group.Servers...)[1].URL(), "redis+"+mode+"://")
		})
	}
}

// logsOutliveTheirMaster uses a store for each of several logs, so that on a cluster some
// of the logs and some of the subscriptions are on the master that dies.
func logsOutliveTheirMaster(t *testing.T, group *RedisGroup) {
	backend := group.Emptied(t)
	writer := openRedis(t, group.URL)
	var checks []func()
	for i := range 6 {
		log, s := fmt.Sprint("log", i), backend.Open(t)
		t.Cleanup(func() { Check(t, s.Close()) })
		first := Must(s.Restart(t.Context(), log, 0, []byte("first")))
		entries, stop := s.Subscribe(log)
		t.Cleanup(stop)
		Equal(t, receive(t, entries), store.Entry{})
		checks = append(checks, func() {
			Eventually(t, "a write is taken and heard", func() bool {
				_, err := writer.Append(t.Context(), log, []byte("later"))
				return err == nil && receive(t, entries).Stamp != 0
			})
			Equal(t, Must(s.Read(t.Context(), log, 0))[0], first)
			Check(t, s.Ping(t.Context()))
		})
	}
	group.KillMaster(t)
	for _, check := range checks {
		check()
	}
}

func wantAdvice(t *testing.T, url, advice string) {
	t.Helper()
	_, err := redisstore.Open(t.Context(), url, store.RealTime)
	if err == nil || !strings.Contains(err.Error(), advice) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("%s: got %v, want %q and no password", url, err, advice)
	}
}

func TestABadURLIsExplainedWithoutItsPassword(t *testing.T) {
	t.Parallel()
	host := ":hunter2@" + FreeAddress(t)
	for url, advice := range map[string]string{
		host:                       "such as redis://",
		"redis://:hunter2/" + host: "percent-encoded",
		"redis+ring://" + host:     "redis+cluster",
		"redis+sentinel://" + host: "master_name is missing",
		"redis+cluster://" + host + "?read_only=true":                     "replicas",
		"redis+sentinel://" + host + "?master_name=m&route_randomly=true": "replicas",
	} {
		wantAdvice(t, url, advice)
	}
}

func TestASubscriptionIsRenewedAfterItsLinkFails(t *testing.T) {
	t.Parallel()
	for name, fail := range map[string]func(*Proxy){"cut": (*Proxy).Cut, "silent": (*Proxy).Silence} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			backend := NewBackend(t, "redis")
			proxy := StartProxy(t, backend.Redis.Address)
			reader := Must(redisstore.Open(t.Context(), "redis://"+proxy.Address, store.RealTime))
			writer := backend.Open(t)
			defer func() { _, _ = reader.Close(), writer.Close() }()
			entries := follow(t, reader, "log")
			// This passes over a second confirmation, which would be taken for the renewal.
			first := Must(writer.Restart(t.Context(), "log", 0, []byte("first")))
			Equal(t, nextEntry(t, entries), first)

			fail(proxy)
			proxy.Restore()
			Equal(t, receive(t, entries), store.Entry{})
			written := Must(writer.Append(t.Context(), "log", []byte("later")))
			Equal(t, nextEntry(t, entries), written)
		})
	}
}
