//go:build integration

package e2e

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
	"github.com/acesup/acesup/server/internal/testkit/pebble"
)

// publicSite is a program with --domain, and an authority and a DNS server of its own.
type publicSite struct {
	program
	authority     *pebble.Authority
	plain, secure netip.AddrPort
}

func newPublicSite(t *testing.T, validity time.Duration) *publicSite {
	s := &publicSite{plain: netip.MustParseAddrPort(FreeAddress(t)), secure: netip.MustParseAddrPort(FreeAddress(t))}
	s.authority = pebble.Start(t, int(s.plain.Port()), int(s.secure.Port()), validity)
	domain := fmt.Sprint(pebble.Name, ":", s.secure.Port())
	s.t, s.API = t, API{URL: "https://" + domain, HTTP: s.authority.Client()}
	s.flags = []string{
		"--domain", domain, "--addr", s.plain.String(), "--https-addr", s.secure.String(), "--data", t.TempDir(),
		"--acme-directory", s.authority.Directory, "--acme-ca", s.authority.RootsFile,
		"--acme-resolver", s.authority.Resolver, "--acme-http-port", fmt.Sprint(s.plain.Port()),
	}
	return s
}

// start runs a binary until it prints or logs a line with the text.
func (s *publicSite) start(path, text string) {
	s.t.Helper()
	process := command(s.t, s.flags...)
	output := Must(process.StdoutPipe())
	process.Path, process.Stderr, s.process = path, process.Stdout, process
	Check(s.t, process.Start())
	defer time.AfterFunc(Patience, func() { _ = process.Process.Kill() }).Stop()
	var said []string
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if said = append(said, lines.Text()); strings.Contains(lines.Text(), text) {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return
		}
	}
	s.t.Fatalf("no %q in:\n%s", text, strings.Join(said, "\n"))
}

// unpackRelease runs `make dist` for this machine alone, and returns the archive's folder.
func unpackRelease(t *testing.T) string {
	folder, name := t.TempDir(), "acesup-v9.9.9-"+runtime.GOOS+"-"+runtime.GOARCH
	for _, args := range [][]string{
		{"make", "-C", "../../..", "dist", "VERSION=v9.9.9", "DIST=" + folder, "TARGETS=" + runtime.GOOS + "/" + runtime.GOARCH},
		{"tar", "-xzf", filepath.Join(folder, name+".tar.gz"), "-C", folder},
	} {
		if output, err := exec.CommandContext(t.Context(), args[0], args[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", args, err, output)
		}
	}
	sum := sha256.Sum256(Must(os.ReadFile(filepath.Join(folder, name+".tar.gz"))))
	Equal(t, string(Must(os.ReadFile(filepath.Join(folder, "SHA256SUMS")))), fmt.Sprintf("%x  %s.tar.gz\n", sum, name))
	return filepath.Join(folder, name)
}

func TestAReleaseRacesOverHTTPSAndKeepsItsCertificate(t *testing.T) {
	t.Parallel()
	folder := unpackRelease(t)
	release := filepath.Join(folder, "acesup")
	Equal(t, strings.Fields(string(Must(exec.CommandContext(t.Context(), release, "--version").Output())))[:2], []string{"acesup", "v9.9.9"})
	for file, texts := range map[string][]string{
		"THIRD-PARTY-LICENSES.txt": {"LICENSE-DejaVu", "Bitstream Vera", "certmagic", "Apache License", "standard library"},
		"acesup.service":           {"ExecStart="},
		"docs/deployment.md":       {"acesup.service"},
	} {
		for _, text := range texts {
			if !strings.Contains(string(Must(os.ReadFile(filepath.Join(folder, file)))), text) {
				t.Errorf("no %q in %s", text, file)
			}
		}
	}

	site := newPublicSite(t, 90*24*time.Hour)
	site.start(release, "running at "+site.URL)
	room, ann, bob := duel(t, site.API, site.API)
	invite := "/r/" + room.Code
	redirect := API{URL: "http://" + site.plain.String()}.Get(t, stranger, invite).Want(t, http.StatusPermanentRedirect)
	Equal(t, redirect.Header.Get("Location"), site.URL+invite)
	site.Get(t, ann.Player, invite).Want(t, http.StatusOK, site.URL+invite)
	cookie := site.Submit(t, stranger, "/rooms", "name=Cat").Header.Get("Set-Cookie")
	Equal(t, Must(http.ParseSetCookie(cookie)).Secure, true)
	ann.Play(1, 1, winning[:20]...)

	site.terminate()
	site.start(release, "running at "+site.URL)
	finishDuel(t, site.API, site.Sit(t, ann.Player, room.Code), site.Sit(t, bob.Player, room.Code), 20)
	site.terminate()
	Equal(t, site.authority.Orders.Load(), 1)
}

func TestACertificateNearItsEndIsRenewedAtStart(t *testing.T) {
	t.Parallel()
	site := newPublicSite(t, 10*time.Minute)
	site.start(binary, "running at")
	site.terminate()
	site.start(binary, "renewal=true")
	site.Get(t, stranger, "/readyz").Want(t, http.StatusOK)
}

func TestANameThatLeadsToAnotherServerIsBlamedOnDNS(t *testing.T) {
	t.Parallel()
	site := newPublicSite(t, time.Hour)
	const elsewhere = "127.0.0.2"
	other := &http.Server{Handler: http.NotFoundHandler()}
	defer func() { _ = other.Close() }()
	for _, port := range []uint16{site.plain.Port(), site.secure.Port()} {
		listener := Must(new(net.ListenConfig).Listen(t.Context(), "tcp", fmt.Sprint(elsewhere, ":", port)))
		go func() { _ = other.Serve(listener) }()
	}
	site.authority.PointName(elsewhere)
	site.start(binary, "DNS is wrong: the A record of "+pebble.Name+" leads to "+elsewhere)
	site.terminate()

	site.authority.PointName("127.0.0.1")
	site.start(binary, "running at")
	site.Get(t, stranger, "/").Want(t, http.StatusOK)
}

func TestMistakesInTheHTTPSFlagsAreNamed(t *testing.T) {
	t.Parallel()
	site, taken := newPublicSite(t, time.Hour), Listen(t)
	defer func() { _ = taken.Close() }()
	for advice, flag := range map[string]string{
		"is an address":                  "--domain=203.0.113.7",
		"need --domain":                  "--domain=",
		"--base-url must begin https://": "--base-url=https://other.test",
		"another port with --https-addr": "--https-addr=" + taken.Addr().String(),
		"--acme-ca: open":                "--acme-ca=missing.pem",
		"is not a URL":                   "--acme-directory=127.0.0.1:no port",
	} {
		operate(t, false, advice, append(site.flags, flag)...)
	}
}
