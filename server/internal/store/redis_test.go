//go:build integration

package store_test

import (
	"strings"
	"testing"

	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/redisstore"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestConformanceOnACluster(t *testing.T) {
	t.Parallel()
	cluster := StartCluster(t)
	conform(t, cluster.Emptied)
	wantAdvice(t, cluster.Servers[0].URL(), "redis+cluster://")
}

func TestConformanceBeforeAndAfterASentinelFailover(t *testing.T) {
	t.Parallel()
	group := StartSentinels(t)
	t.Run("before", func(t *testing.T) { conform(t, group.Emptied) })

	s := group.Emptied(t).Open(t)
	defer func() { Check(t, s.Close()) }()
	first := Must(s.Restart(t.Context(), "log", 0, []byte("first")))
	entries, stop := s.Subscribe("log")
	defer stop()
	Equal(t, receive(t, entries), store.Entry{})
	group.KillMaster(t)
	Equal(t, receive(t, entries), store.Entry{})
	var second store.Entry
	Eventually(t, "the new master takes a write", func() bool {
		var err error
		second, err = s.Append(t.Context(), "log", []byte("second"))
		return err == nil
	})
	Equal(t, second.Prev, first.Stamp)
	Equal(t, receive(t, entries), second)

	t.Run("after", func(t *testing.T) { conform(t, group.Emptied) })
	wantAdvice(t, group.Sentinels[0].URL(), "redis+sentinel://")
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
			entries, stop := reader.Subscribe("log")
			defer stop()
			Equal(t, receive(t, entries), store.Entry{})

			fail(proxy)
			proxy.Restore()
			Equal(t, receive(t, entries), store.Entry{})
			written := Must(writer.Restart(t.Context(), "log", 0, []byte("x")))
			Equal(t, receive(t, entries), written)
		})
	}
}
