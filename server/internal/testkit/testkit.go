// Package testkit holds what the server's tests share: real stores, a clock to skip, and a protocol client.
package testkit

import (
	"context"
	"net"
	"reflect"
	"sync/atomic"
	"testing"
	"time"
)

// Patience is how long a test waits for something before it fails.
const Patience = 30 * time.Second

// Check fails the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must returns the value of a call that a test expects to succeed.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Eventually polls until the condition holds.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Listen opens a free loopback port.
func Listen(t testing.TB) net.Listener {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	Check(t, err)
	return listener
}

// FreeAddress returns a loopback address that nothing listens on.
func FreeAddress(t testing.TB) string {
	t.Helper()
	listener := Listen(t)
	Check(t, listener.Close())
	return listener.Addr().String()
}

// Clock runs with real time and can be made to skip ahead.
type Clock struct{ skipped atomic.Int64 }

// Skip moves the clock forward.
func (c *Clock) Skip(span time.Duration) { c.skipped.Add(int64(span)) }

// SkipTo moves the clock to a moment given in RFC 3339.
func (c *Clock) SkipTo(moment string) {
	c.skipped.Store(int64(time.Until(Must(time.Parse(time.RFC3339, moment)))))
}

// Shift is the clock as a store takes it.
func (c *Clock) Shift() time.Duration { return time.Duration(c.skipped.Load()) }

// Equal fails the test unless the values are deeply equal.
func Equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}
