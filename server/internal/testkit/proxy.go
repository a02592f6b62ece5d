package testkit

import (
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// Proxy relays loopback TCP connections and can make them fail.
type Proxy struct {
	Address string

	mu    sync.Mutex
	links []*link
	dead  bool
}

type link struct {
	client, server net.Conn
	silent         atomic.Bool
}

// StartProxy relays to a loopback address for as long as the test runs.
func StartProxy(t testing.TB, target string) *Proxy {
	t.Helper()
	listener := Listen(t)
	p := &Proxy{Address: listener.Addr().String()}
	var accepting, relaying sync.WaitGroup
	accepting.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := new(net.Dialer).DialContext(t.Context(), "tcp", target)
			if err != nil {
				_ = client.Close()
				continue
			}
			l := p.add(client, server)
			relaying.Go(func() { l.relay(client, server) })
			relaying.Go(func() { l.relay(server, client) })
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		accepting.Wait()
		p.Cut()
		relaying.Wait()
	})
	return p
}

func (p *Proxy) add(client, server net.Conn) *link {
	p.mu.Lock()
	defer p.mu.Unlock()
	l := &link{client: client, server: server}
	l.silent.Store(p.dead)
	p.links = append(p.links, l)
	return l
}

func (l *link) relay(from, to net.Conn) {
	buffer := make([]byte, 32<<10)
	for {
		count, err := from.Read(buffer)
		if !l.silent.Load() {
			_, _ = to.Write(buffer[:count])
			if err != nil {
				_ = to.Close()
			}
		}
		if err != nil {
			return
		}
	}
}

// Silence makes every connection, open or new, swallow its traffic without closing.
func (p *Proxy) Silence() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dead = true
	for _, l := range p.links {
		l.silent.Store(true)
	}
}

// Restore lets new connections through. Silenced ones stay silent.
func (p *Proxy) Restore() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dead = false
}

// Cut closes every open connection.
func (p *Proxy) Cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, l := range p.links {
		_ = l.client.Close()
		_ = l.server.Close()
	}
	p.links = nil
}
