package testkit

import (
	"math/rand/v2"
	"net"
	"sync"
	"testing"
	"time"
)

// SlowLink describes a network that holds every byte back, in each direction.
type SlowLink struct {
	Delay time.Duration
	// Jitter is how far each delay may be from Delay, either way. Bytes keep their order.
	Jitter time.Duration
	Seed   uint64
}

// Start relays to a loopback address for as long as the test runs, and returns the URL to use in its place.
func (l SlowLink) Start(t testing.TB, target string) string {
	t.Helper()
	listener := Listen(t)
	var relaying sync.WaitGroup
	relaying.Go(func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			server, err := new(net.Dialer).DialContext(t.Context(), "tcp", target)
			if err != nil {
				_ = client.Close()
				continue
			}
			relaying.Go(func() { l.relay(client, server, rand.New(rand.NewPCG(l.Seed, 0))) })
			relaying.Go(func() { l.relay(server, client, rand.New(rand.NewPCG(l.Seed, 1))) })
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		relaying.Wait()
	})
	return "http://" + listener.Addr().String()
}

func (l SlowLink) relay(from, to net.Conn, random *rand.Rand) {
	type parcel struct {
		data []byte
		due  time.Time
	}
	parcels := make(chan parcel, 1024)
	go func() {
		defer close(parcels)
		for {
			data := make([]byte, 32<<10)
			count, err := from.Read(data)
			if err != nil {
				return
			}
			delay := l.Delay - l.Jitter + time.Duration(random.Int64N(int64(2*l.Jitter)+1))
			parcels <- parcel{data[:count], time.Now().Add(delay)}
		}
	}()
	for next := range parcels {
		time.Sleep(time.Until(next.due))
		_, _ = to.Write(next.data)
	}
	_ = to.Close()
}
