package web

import (
	"net/http"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestForwardingHeadersAreBelievedOnlyFromTrustedProxies(t *testing.T) {
	site := Must(NewSite("", []string{" 10.0.0.0/8", "::1"}))
	for _, test := range []struct{ peer, forwardedFor, client, origin string }{
		{"192.0.2.1:9", "198.51.100.7", "192.0.2.1", "http://inner"},
		{"10.0.0.1:9", "198.51.100.7", "198.51.100.7", "https://outer"},
		{"10.0.0.1:9", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7", "https://outer"},
		{"10.0.0.1:9", "nonsense", "10.0.0.1", "https://outer"},
		{"[::1]:9", "2001:db8::1:2", "2001:db8::/64", "https://outer"},
	} {
		request := &http.Request{RemoteAddr: test.peer, Host: "inner", Header: Player{}.Header(
			"X-Forwarded-For", test.forwardedFor, "X-Forwarded-Proto", "https", "X-Forwarded-Host", "outer")}
		Equal(t, []string{site.client(request), site.originOf(request)}, []string{test.client, test.origin})
	}
}
