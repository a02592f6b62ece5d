package https

import (
	"strings"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestADomainIsReadAsPeopleTypeIt(t *testing.T) {
	for typed, origin := range map[string]string{
		" Cards.Example.com. ":       "https://cards.example.com",
		"https://cards.example.com/": "https://cards.example.com",
		"http://cards.example.com":   "https://cards.example.com",
		"cards.example.com:443":      "https://cards.example.com",
		"cards.example.com:8443":     "https://cards.example.com:8443",
		"bücher.example":             "https://xn--bcher-kva.example",
	} {
		Equal(t, Must(ParseDomain(typed)).Origin(), origin)
	}
	for typed, reason := range map[string]string{
		" ": "not one name", "localhost": "not one name", "*.example.com": "not one name", "a.example,b.example": "not one name",
		"a.example b.example": "not one name", "me@example.com": "not one name", "a..example": "not one name",
		"203.0.113.7": "is an address", "[2001:db8::1]": "is an address",
		"example.com:0": "port", "example.com:70000": "port", "example.com/aces": "--base-url",
	} {
		if _, err := ParseDomain(typed); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%q: got %v, want %q", typed, err, reason)
		}
	}
}
