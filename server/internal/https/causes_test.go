package https

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/mholt/acmez/v3/acme"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func addresses(text string) (all []netip.Addr) {
	for each := range strings.FieldsSeq(text) {
		all = append(all, netip.MustParseAddr(each))
	}
	return all
}

func TestDNSIsToldFromPorts(t *testing.T) {
	to := func(address string, plain, secure answer) route {
		return route{netip.MustParseAddr(address), [2]portCheck{{public: 80, answer: plain}, {public: 443, answer: secure}}}
	}
	const here, there, private = "203.0.113.7", "198.51.100.1", "10.0.0.2 100.64.0.9 fe80::1"
	for name, test := range map[string]struct {
		own    string
		routes []route
		want   []string
	}{
		"all is well behind a router": {private, []route{to(here, thisServer, thisServer)}, nil},
		"one port is not forwarded":   {private, []route{to(here, thisServer, nobody)}, []string{"Port 443 is closed"}},
		"a firewall":                  {here, []route{to(here, nobody, nobody)}, []string{"Port 80 is closed", "Port 443 is closed"}},
		"a mistyped address":          {here, []route{to(there, nobody, nobody)}, []string{"but this server's address is " + here}},
		"the old server":              {private, []route{to(there, anotherProgram, nobody)}, []string{"where another server answers"}},
		"either":                      {private, []route{to(there, nobody, nobody)}, []string{"If not, correct the record"}},
		"a stray record": {here, []route{to(here, thisServer, thisServer), to("2001:db8::1", nobody, nobody)},
			[]string{"the AAAA record of cards.example.com leads to 2001:db8::1, which is not this server"}},
	} {
		t.Run(name, func(t *testing.T) {
			faults := judge("cards.example.com", test.routes, addresses(test.own))
			Equal(t, len(faults), len(test.want))
			for i, want := range test.want {
				if !strings.Contains(faults[i], want) {
					t.Errorf("got %q, want %q", faults[i], want)
				}
			}
		})
	}
}

func TestASiteThatAnswersOnlyItselfIsExplained(t *testing.T) {
	for _, test := range []struct{ problem, address, want string }{
		{acme.ProblemTypeDNS, "203.0.113.7", "DNS is wrong for the authority"},
		{acme.ProblemTypeConnection, "192.168.1.5", "192.168.1.5, a private address"},
		{acme.ProblemTypeConnection, "203.0.113.7", "not from outside"},
	} {
		if got := outsideCause(Options{}, acme.Problem{Type: test.problem}, addresses(test.address)); !strings.Contains(got, test.want) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
