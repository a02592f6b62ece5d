package web

import (
	"net/http"
	"net/netip"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestForwardingHeadersAreBelievedOnlyFromTrustedProxies(t *testing.T) {
	site := Must(NewSite("", []string{" 10.0.0.0/8", "::1"}))
	for _, test := range []struct{ peer, forwardedFor, client, origin string }{
		{"192.0.2.1:9", "198.51.100.7", "192.0.2.1", "http://inner"},
		{"10.0.0.1:9", "198.51.100.7", "198.51.100.7", "https://outer"},
		{"10.0.0.1:9", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7", "https://outer"},
		{"10.0.0.1:9", "203.0.113.7:4711", "203.0.113.7", "https://outer"},
		{"10.0.0.1:9", "198.51.100.7:1,203.0.113.7:4711, 10.0.0.2:80", "203.0.113.7", "https://outer"},
		{"10.0.0.1:9", "[2001:db8::1]:4711", "2001:db8::/64", "https://outer"},
		{"10.0.0.1:9", "[2001:db8::1]", "2001:db8::/64", "https://outer"},
		{"10.0.0.1:9", "::ffff:203.0.113.7", "203.0.113.7", "https://outer"},
		{"10.0.0.1:9", "nonsense", "10.0.0.1", "https://outer"},
		{"[::1]:9", "2001:db8::1:2", "2001:db8::/64", "https://outer"},
	} {
		request := &http.Request{RemoteAddr: test.peer, Host: "inner", Header: Player{}.Header(
			"X-Forwarded-For", test.forwardedFor, "X-Forwarded-Proto", "https", "X-Forwarded-Host", "outer")}
		Equal(t, []string{site.client(request), site.originOf(request)}, []string{test.client, test.origin})
	}
}

func TestTheOriginIsReadHoweverAProxyWritesIt(t *testing.T) {
	site := Must(NewSite("", []string{"10.0.0.1"}))
	for proto, host := range map[string]string{"HTTPS": "Outer", "wss": "outer:443", "https, http": "outer, middle:8080"} {
		request := &http.Request{RemoteAddr: "10.0.0.1:9", Header: Player{}.Header("X-Forwarded-Proto", proto, "X-Forwarded-Host", host)}
		Equal(t, site.originOf(request), "https://outer")
	}
}

func TestLinksMadeOnLocalhostLeadToTheNetworkAddress(t *testing.T) {
	const lan, here = "192.168.1.5:8080", "127.0.0.1:9"
	for name, test := range map[string]struct {
		base, network, peer, host, header, want string
		isLocalOnly                             bool
	}{
		"localhost":       {network: lan, peer: here, host: "localhost:8080", want: lan},
		"IPv6 loopback":   {network: lan, peer: "[::1]:9", host: "[::1]:8080", want: lan},
		"all interfaces":  {network: lan, peer: here, host: "0.0.0.0:8080", want: lan},
		"a host name":     {network: lan, peer: here, host: "den.local:8080", want: "den.local:8080"},
		"a base URL":      {base: "http://localhost:8080", network: lan, peer: here, host: "localhost:8080", want: "localhost:8080", isLocalOnly: true},
		"no network":      {peer: here, host: "localhost:8080", want: "localhost:8080", isLocalOnly: true},
		"a proxy":         {network: lan, peer: here, host: "localhost:8080", header: "X-Forwarded-For", want: "localhost:8080", isLocalOnly: true},
		"a tunnel":        {network: lan, peer: here, host: "localhost:9000", want: "localhost:9000", isLocalOnly: true},
		"published ports": {network: "172.17.0.2:8080", peer: "172.17.0.1:9", host: "localhost:8080", want: "localhost:8080", isLocalOnly: true},
	} {
		t.Run(name, func(t *testing.T) {
			address, _ := netip.ParseAddrPort(test.network)
			site := Must(NewSite(test.base, nil)).OnNetwork(func() netip.AddrPort { return address })
			request := &http.Request{RemoteAddr: test.peer, Host: test.host, Header: http.Header{test.header: {"198.51.100.7"}}}
			Equal(t, site.linkOrigin(request), "http://"+test.want)
			Equal(t, site.isLocalOnly(request), test.isLocalOnly)
			Equal(t, site.originOf(request), "http://"+test.host)
		})
	}
}
