// Package pebble runs Let's Encrypt's test authority, and a DNS server for it, on loopback.
package pebble

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"

	"github.com/acesup/acesup/server/internal/testkit"
)

// Name is the only name that the DNS server knows.
const Name = "cards.example.test"

// Pebble has no other way to turn off its random pauses and refusals.
func init() {
	_ = os.Setenv("PEBBLE_VA_NOSLEEP", "1")
	_ = os.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
}

// Authority validates for real: it looks Name up, and connects to it.
type Authority struct {
	// Directory is its ACME URL, and RootsFile holds the certificate that it serves that with.
	Directory, RootsFile string
	// Resolver is the DNS server's address.
	Resolver string
	// Orders counts the certificates asked for.
	Orders atomic.Int64

	address atomic.Pointer[net.IP]
	roots   *x509.CertPool
}

// Start runs an authority that validates on the two ports, for as long as the test. Name leads to 127.0.0.1.
func Start(t testing.TB, plainPort, securePort int, validity time.Duration) *Authority {
	t.Helper()
	a := &Authority{roots: x509.NewCertPool()}
	a.PointName("127.0.0.1")
	// Pebble asks by TCP, and Go's resolver by UDP.
	tcp, udp := testkit.Listen(t), testkit.Must(new(net.ListenConfig).ListenPacket(t.Context(), "udp", "127.0.0.1:0"))
	a.serveDNS(t, &dns.Server{Listener: tcp})
	a.serveDNS(t, &dns.Server{PacketConn: udp})

	quiet, memory := log.New(io.Discard, "", 0), db.NewMemoryStore()
	signer := ca.New(quiet, memory, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: uint64(validity.Seconds())}})
	validator := va.New(quiet, plainPort, securePort, false, tcp.Addr().String(), memory)
	front := wfe.New(quiet, memory, validator, signer, []string{"pebble.test"}, false, false, 0, 0)
	handler := front.Handler()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/order-plz" {
			a.Orders.Add(1)
		}
		handler.ServeHTTP(w, r)
	}))
	server.Config.ErrorLog = quiet
	server.StartTLS()
	t.Cleanup(server.Close)
	a.Directory, a.RootsFile = server.URL+wfe.DirectoryPath, testkit.WritePEM(t, "CERTIFICATE", server.Certificate().Raw)
	a.Resolver = udp.LocalAddr().String()
	a.roots.AddCert(signer.GetRootCert(0).Cert)
	return a
}

// PointName gives Name an IPv4 address, or with "" none.
func (a *Authority) PointName(address string) { a.address.Store(new(net.ParseIP(address))) }

func (a *Authority) serveDNS(t testing.TB, server *dns.Server) {
	started := make(chan struct{})
	server.NotifyStartedFunc = func() { close(started) }
	server.Handler = dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) {
		reply, question, address := new(dns.Msg).SetReply(query), query.Question[0], *a.address.Load()
		reply.RecursionAvailable = true
		switch {
		case address == nil || question.Name != Name+".":
			reply.Rcode = dns.RcodeNameError
		case question.Qtype == dns.TypeA:
			reply.Answer = []dns.RR{&dns.A{Hdr: dns.RR_Header{Name: question.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}, A: address}}
		}
		_ = w.WriteMsg(reply)
	})
	go func() { _ = server.ActivateAndServe() }()
	<-started
	t.Cleanup(func() { _ = server.Shutdown() })
}

// Client trusts only this authority's certificates, and follows no redirect. It takes every host for 127.0.0.1.
func (a *Authority) Client() *http.Client {
	return &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DisableKeepAlives: true, ForceAttemptHTTP2: true, TLSClientConfig: &tls.Config{RootCAs: a.roots},
			DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
				_, port, _ := net.SplitHostPort(address)
				return new(net.Dialer).DialContext(ctx, network, "127.0.0.1:"+port)
			},
		},
	}
}
