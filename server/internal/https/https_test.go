package https

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
	"github.com/acesup/acesup/server/internal/testkit/pebble"
)

const longValidity = 90 * 24 * time.Hour

// The library keeps its open challenges by name for the whole process, so these tests take turns.

// site is two listeners and an authority of their own.
type site struct {
	*pebble.Authority
	t             *testing.T
	options       Options
	plain, secure net.Listener

	mu   sync.Mutex
	said strings.Builder
}

func addressOf(listener net.Listener) netip.AddrPort {
	return netip.MustParseAddrPort(listener.Addr().String())
}

// newSite lets the test change the public ports, which at first are those listened on.
func newSite(t *testing.T, validity time.Duration, change func(*Options)) *site {
	s := &site{t: t, plain: Listen(t), secure: Listen(t)}
	t.Cleanup(func() { _, _ = s.plain.Close(), s.secure.Close() })
	o := &s.options
	o.Plain, o.Secure, o.Folder, o.Log = addressOf(s.plain), addressOf(s.secure), t.TempDir(), slog.New(slog.NewTextHandler(s, nil))
	o.Domain, o.PublicPlainPort = Domain{pebble.Name, int(o.Secure.Port())}, int(o.Plain.Port())
	change(o)
	s.Authority = pebble.Start(t, o.PublicPlainPort, o.Domain.Port, validity)
	o.Directory, o.RootsFile, o.Resolver = s.Directory, s.RootsFile, s.Resolver
	return s
}

func (s *site) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.said.Write(line)
}

func (s *site) logged() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.said.String()
}

// serve returns a channel that is closed once the keeper has nothing left to say about its start.
func (s *site) serve() <-chan struct{} {
	keeper := Must(New(s.t.Context(), s.options))
	app := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "the app") })
	serveOn(s.t, s.plain, keeper.Redirect(app))
	serveOn(s.t, tls.NewListener(s.secure, keeper.TLS()), app)
	started := make(chan struct{})
	go func() {
		defer close(started)
		if keeper.Obtain(s.t.Context()) == nil {
			keeper.WarnIfUnreachable(s.t.Context())
		}
	}()
	s.t.Cleanup(func() {
		<-started
		keeper.Close()
	})
	return started
}

func serveOn(t *testing.T, listener net.Listener, handler http.Handler) {
	server := &http.Server{Handler: handler, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
}

func (s *site) wantLog(texts ...string) {
	s.t.Helper()
	Eventually(s.t, "something is logged", func() bool { return strings.Contains(s.logged(), texts[0]) })
	for _, text := range texts {
		if !strings.Contains(s.logged(), text) {
			s.t.Errorf("no %q in %s", text, s.logged())
		}
	}
}

func (s *site) overHTTP() API { return API{URL: "http://" + s.options.Plain.String()} }

// serial returns the number of the certificate that a visitor gets, or "" if they do not trust it.
func (s *site) serial() string {
	response, err := s.Client().Do(Must(http.NewRequestWithContext(s.t.Context(), http.MethodGet, s.options.Domain.Origin(), nil)))
	if err != nil {
		return ""
	}
	defer func() { _ = response.Body.Close() }()
	return response.TLS.PeerCertificates[0].SerialNumber.String()
}

func closedPort(t *testing.T) int { return int(netip.MustParseAddrPort(FreeAddress(t)).Port()) }

func TestACertificateIsRenewedWhileTheSiteRuns(t *testing.T) {
	s := newSite(t, 4*time.Second, func(o *Options) { o.CheckEvery = 100 * time.Millisecond })
	<-s.serve()
	serials := map[string]bool{"": true}
	Eventually(t, "a second certificate is served", func() bool {
		serials[s.serial()] = true
		return len(serials) > 2
	})
	s.wantLog("renewal=true")
	if strings.Contains(s.logged(), "WARN") {
		t.Error(s.logged())
	}
}

func TestHTTPLeadsToTheDomainWhateverHostIsAsked(t *testing.T) {
	s := newSite(t, longValidity, func(*Options) {})
	<-s.serve()
	for _, path := range []string{"/", "/r/ABC?watch=1", "//other.example/a%2Fb"} {
		answer := s.overHTTP().Post(t, Player{}, path, "{}").Want(t, http.StatusPermanentRedirect)
		Equal(t, answer.Header.Get("Location"), s.options.Domain.Origin()+path)
	}
	s.overHTTP().Get(t, Player{}, "/readyz").Want(t, http.StatusOK, "the app")
}

func TestANameWithNoAddressIsBlamedOnDNS(t *testing.T) {
	s := newSite(t, longValidity, func(*Options) {})
	s.PointName("")
	s.serve()
	s.wantLog("cannot get a certificate", "DNS is wrong: "+pebble.Name+" has no address")
	s.overHTTP().Get(t, Player{}, "/").Want(t, http.StatusServiceUnavailable, "still getting its certificate")
	s.overHTTP().Get(t, Player{}, "/readyz").Want(t, http.StatusServiceUnavailable)
	s.overHTTP().Get(t, Player{}, "/healthz").Want(t, http.StatusOK)
}

func TestEachWrongPortIsNamed(t *testing.T) {
	other := Listen(t)
	serveOn(t, other, http.NotFoundHandler())
	s := newSite(t, longValidity, func(o *Options) { o.PublicPlainPort, o.Domain.Port = int(addressOf(other).Port()), closedPort(t) })
	s.serve()
	s.wantLog(fmt.Sprintf("Port %d is closed at 127.0.0.1", s.options.Domain.Port),
		fmt.Sprintf("Port %d at 127.0.0.1 is answered by another program", s.options.PublicPlainPort), "cannot get a certificate")
}

func TestEitherPortGetsACertificateAndTheOtherIsWarnedOf(t *testing.T) {
	for _, portOf := range []func(*Options) *int{
		func(o *Options) *int { return &o.PublicPlainPort }, func(o *Options) *int { return &o.Domain.Port },
	} {
		s := newSite(t, longValidity, func(o *Options) { *portOf(o) = closedPort(t) })
		<-s.serve()
		s.wantLog("got a certificate", fmt.Sprintf("Port %d is closed", *portOf(&s.options)))
		Equal(t, strings.Count(s.logged(), "WARN"), 1)
	}
}

func TestPortsThatOnlyTheAuthorityCannotReachAreBlamedOnAFirewall(t *testing.T) {
	s := newSite(t, longValidity, func(*Options) {})
	outside := pebble.Start(t, closedPort(t), closedPort(t), longValidity)
	s.options.Directory, s.options.RootsFile = outside.Directory, outside.RootsFile
	s.serve()
	s.wantLog("cannot get a certificate", "work from here, but not from outside")
}

func TestAnAuthorityThatIsAwayIsNotBlamedOnTheSite(t *testing.T) {
	s := newSite(t, longValidity, func(*Options) {})
	s.options.Directory = "https://" + FreeAddress(t) + "/dir"
	s.serve()
	s.wantLog("cannot get a certificate", "Check that this server can reach "+s.options.Directory)
}

func TestADamagedCertificateIsRefusedWithTheCure(t *testing.T) {
	s := newSite(t, longValidity, func(*Options) {})
	<-s.serve()
	key := Must(filepath.Glob(filepath.Join(s.options.Folder, "certificates", "*", "*", "*.key")))[0]
	Check(t, os.WriteFile(key, []byte("damaged"), 0o600))
	if _, err := New(context.Background(), s.options); err == nil || !strings.Contains(err.Error(), "delete that folder") {
		t.Fatalf("got %v", err)
	}
}
