package https

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"time"
)

const probeTimeout = 5 * time.Second

// answer says who took a connection.
type answer int

const (
	nobody answer = iota
	anotherProgram
	thisServer
)

// portCheck is the result of connecting to one public port.
type portCheck struct {
	public    int
	listening netip.AddrPort
	answer    answer
}

// route is one of the name's addresses, and the checks of its HTTP and HTTPS ports.
type route struct {
	address netip.Addr
	ports   [2]portCheck
}

// prober connects to the site by its name. Each probe carries a random mark, which the listeners pass back.
type prober struct {
	options Options
	// underWay holds the marks that have yet to arrive.
	underWay sync.Map
}

func (p *prober) noteArrival(mark string) { p.underWay.Delete(mark) }

// faults returns a sentence on each thing that is wrong with DNS or a port.
func (p *prober) faults(ctx context.Context) []string {
	name := p.options.Domain.Name
	addresses, err := p.lookUp(ctx)
	if failure, _ := errors.AsType[*net.DNSError](err); failure != nil && failure.IsNotFound {
		return []string{"DNS is wrong: " + name + " has no address. Add an A record with this server's public address"}
	}
	if err != nil {
		return []string{fmt.Sprintf("DNS gives no answer for %s (%v). Check the domain's name servers", name, err)}
	}
	routes := make([]route, len(addresses))
	var probes sync.WaitGroup
	for i, address := range addresses {
		r := &routes[i]
		r.address = address.Unmap()
		r.ports[0] = portCheck{public: p.options.PublicPlainPort, listening: p.options.Plain}
		r.ports[1] = portCheck{public: p.options.Domain.Port, listening: p.options.Secure}
		for j, send := range []func(net.Conn, string){p.sendPlain, p.sendSecure} {
			probes.Go(func() { r.ports[j].answer = p.probe(ctx, r.address, r.ports[j].public, send) })
		}
	}
	probes.Wait()
	return judge(name, routes, ownAddresses())
}

func (p *prober) lookUp(ctx context.Context) ([]netip.Addr, error) {
	resolver := net.DefaultResolver
	if p.options.Resolver != "" {
		resolver = &net.Resolver{PreferGo: true, Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, p.options.Resolver)
		}}
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	// The final dot keeps the computer's search domains out of it.
	return resolver.LookupNetIP(ctx, "ip", p.options.Domain.Name+".")
}

func (p *prober) probe(ctx context.Context, address netip.Addr, port int, send func(net.Conn, string)) answer {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", netip.AddrPortFrom(address, uint16(port)).String())
	if err != nil {
		return nobody
	}
	// Cancelling closes the connection, both at the timeout and on return.
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	mark := rand.Text()
	p.underWay.Store(mark, nil)
	send(conn, mark)
	if _, lost := p.underWay.LoadAndDelete(mark); lost {
		return anotherProgram
	}
	return thisServer
}

func (p *prober) sendPlain(conn net.Conn, mark string) {
	_, _ = fmt.Fprintf(conn, "HEAD /?%s HTTP/1.0\r\nHost: %s\r\n\r\n", mark, p.options.Domain.Name)
	_, _ = conn.Read(make([]byte, 1))
}

// sendSecure offers the mark as a protocol, which arrives even while there is no certificate to finish the handshake with.
func (p *prober) sendSecure(conn net.Conn, mark string) {
	_ = tls.Client(conn, &tls.Config{ServerName: p.options.Domain.Name, NextProtos: []string{mark}}).HandshakeContext(context.Background())
}

func ownAddresses() (own []netip.Addr) {
	addresses, _ := net.InterfaceAddrs()
	for _, address := range addresses {
		if prefix, err := netip.ParsePrefix(address.String()); err == nil {
			own = append(own, prefix.Addr())
		}
	}
	return own
}
