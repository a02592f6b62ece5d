package https

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
)

const usualPort = 443

// Domain is a site's public name, in ASCII, and the port on which the world reaches its HTTPS.
type Domain struct {
	Name string
	Port int
}

// ParseDomain reads a name as it is typed or pasted from a browser, with an optional port.
func ParseDomain(typed string) (Domain, error) {
	refuse := func(reason string) (Domain, error) { return Domain{}, fmt.Errorf("--domain %q %s", typed, reason) }
	const notAName = "is not one name such as cards.example.com"
	text := strings.TrimSpace(typed)
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	address, err := url.Parse(text)
	if err != nil || address.User != nil {
		return refuse(notAName)
	}
	if _, err := netip.ParseAddr(address.Hostname()); err == nil {
		return refuse("is an address, and a certificate needs a name such as cards.example.com")
	}
	name, nameErr := idna.Lookup.ToASCII(strings.TrimSuffix(address.Hostname(), "."))
	port, portErr := strconv.ParseUint(cmp.Or(address.Port(), strconv.Itoa(usualPort)), 10, 16)
	switch {
	case nameErr != nil || !strings.Contains(name, ".") || strings.Contains("."+name+".", ".."):
		return refuse(notAName)
	case portErr != nil || port == 0:
		return refuse("has a port outside 1 to 65535")
	case strings.Trim(address.Path, "/") != "":
		return refuse("has a path: give only the name here, and the whole address as --base-url")
	}
	return Domain{name, int(port)}, nil
}

// Origin is the site's address without a path.
func (d Domain) Origin() string {
	if d.Port == usualPort {
		return "https://" + d.Name
	}
	return "https://" + net.JoinHostPort(d.Name, strconv.Itoa(d.Port))
}
