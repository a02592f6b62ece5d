//go:build integration

package store_test

import (
	"testing"

	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/redisstore"
	. "github.com/acesup/acesup/server/internal/testkit"
)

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
