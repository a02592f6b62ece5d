package testkit

import (
	"bytes"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// Proxy relays loopback TCP connections and can make them fail.
type Proxy struct {
	Address string

	mu    sync.Mutex
	links map[*link]struct{}
	dead  bool
	// stalled is held for writing while no traffic may pass.
	stalled sync.RWMutex
	trap    atomic.Pointer[trap]
	rewrite atomic.Pointer[strings.Replacer]
}

type link struct {
	client, server net.Conn
	silent         atomic.Bool
	// sprung is set once the link has carried the request whose reply is to be dropped.
	sprung atomic.Pointer[trap]
}

type trap struct {
	request []byte
	dropped func()
}

// StartProxy relays to a loopback address for as long as the test runs.
func StartProxy(t testing.TB, target string) *Proxy {
	t.Helper()
	listener := Listen(t)
	p := &Proxy{Address: listener.Addr().String(), links: map[*link]struct{}{}}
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
			relaying.Go(func() { p.relay(l, client, server) })
			relaying.Go(func() { p.relay(l, server, client) })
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
	p.links[l] = struct{}{}
	return l
}

func (p *Proxy) relay(l *link, from, to net.Conn) {
	buffer := make([]byte, 32<<10)
	for {
		count, err := from.Read(buffer)
		if from == l.client {
			p.spring(l, buffer[:count])
		} else if sprung := l.sprung.Swap(nil); sprung != nil {
			l.close()
			sprung.dropped()
			return
		}
		p.pass(l, to, buffer[:count], err != nil)
		if err != nil {
			return
		}
	}
}

func (p *Proxy) spring(l *link, request []byte) {
	if set := p.trap.Load(); set != nil && bytes.Contains(request, set.request) && p.trap.CompareAndSwap(set, nil) {
		l.sprung.Store(set)
	}
}

func (p *Proxy) pass(l *link, to net.Conn, data []byte, last bool) {
	p.stalled.RLock()
	silent := l.silent.Load()
	p.stalled.RUnlock()
	if silent {
		return
	}
	if rewrite := p.rewrite.Load(); rewrite != nil {
		data = []byte(rewrite.Replace(string(data)))
	}
	if _, _ = to.Write(data); last {
		_ = to.Close()
	}
}

func (l *link) close() { _, _ = l.client.Close(), l.server.Close() }

// Silence makes every connection, open or new, swallow its traffic without closing.
func (p *Proxy) Silence() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dead = true
	for l := range p.links {
		l.silent.Store(true)
	}
}

// Restore lets new connections through. Silenced ones stay silent.
func (p *Proxy) Restore() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dead = false
}

// Stall holds all traffic until resume is called. It then arrives late, even if its sender has given up.
func (p *Proxy) Stall() (resume func()) {
	p.stalled.Lock()
	return p.stalled.Unlock
}

// DropReply lets the next request that holds the text reach the server, then cuts its
// connection in place of the reply, and calls dropped. It replaces any earlier such order.
func (p *Proxy) DropReply(text string, dropped func()) { p.trap.Store(&trap{[]byte(text), dropped}) }

// Rewrite replaces a text in all later traffic, where it comes in one piece.
func (p *Proxy) Rewrite(text, with string) { p.rewrite.Store(strings.NewReplacer(text, with)) }

// Cut closes every open connection.
func (p *Proxy) Cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for l := range p.links {
		l.close()
	}
	clear(p.links)
}
