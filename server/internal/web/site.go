package web

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Site knows the app's public address, and which proxies to believe.
type Site struct {
	// origin is empty when it is taken from each request. path never ends in a slash.
	origin, path string
	proxies      []netip.Prefix
	// networkAddress may be nil.
	networkAddress func() netip.AddrPort
	// BackupDays is how long the server keeps backups of its own, or 0 if it makes none.
	BackupDays int
}

// NewSite reads the values of --base-url and --trusted-proxies.
func NewSite(baseURL string, trustedProxies []string) (Site, error) {
	var site Site
	baseURL = strings.TrimSpace(baseURL)
	if baseURL != "" {
		base, err := url.Parse(baseURL)
		if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
			return Site{}, fmt.Errorf("--base-url %q is not a URL such as https://example.com/aces", baseURL)
		}
		site.origin, site.path = joinOrigin(base.Scheme, base.Host), strings.TrimRight(base.Path, "/")
	}
	for text := range strings.FieldsSeq(strings.Join(trustedProxies, " ")) {
		prefix, err := netip.ParsePrefix(text)
		if address, addressErr := netip.ParseAddr(text); addressErr == nil {
			prefix, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return Site{}, fmt.Errorf("--trusted-proxies: %q is not an address or a range such as 10.0.0.0/8", text)
		}
		site.proxies = append(site.proxies, prefix)
	}
	return site, nil
}

var defaultPorts = map[string]string{"http": ":80", "https": ":443"}

// joinOrigin writes an origin as browsers do in the Origin header: in lower case, and without a default port.
func joinOrigin(scheme, host string) string {
	return scheme + "://" + strings.TrimSuffix(strings.ToLower(host), defaultPorts[scheme])
}

// OnNetwork returns a Site whose links, when it is opened as localhost, lead to the address that others
// on the network can reach. That is asked for each time, and is not valid while there is none.
func (s Site) OnNetwork(address func() netip.AddrPort) Site {
	s.networkAddress = address
	return s
}

// BaseURL is the configured public URL, or empty.
func (s Site) BaseURL() string { return s.origin + s.path }

func (s Site) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(s.proxies, func(proxy netip.Prefix) bool { return proxy.Contains(address) })
}

func peer(r *http.Request) netip.Addr { return parseHop(r.RemoteAddr) }

// parseHop reads an address with or without a port or brackets. Anything else gives the zero Addr.
func parseHop(text string) netip.Addr {
	text = strings.TrimSpace(text)
	if host, _, err := net.SplitHostPort(text); err == nil {
		text = host
	}
	address, _ := netip.ParseAddr(strings.Trim(text, "[]"))
	return address.Unmap().WithZone("")
}

// outermost returns the first of a header's values. In a chain of proxies, each may add its own.
func outermost(r *http.Request, header string) string {
	first, _, _ := strings.Cut(r.Header.Get(header), ",")
	return strings.ToLower(strings.TrimSpace(first))
}

// client returns the address that limits are counted against. One IPv6 user holds a whole /64.
func (s Site) client(r *http.Request) string {
	address := peer(r)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		forwarded := parseHop(hop)
		if !forwarded.IsValid() || !s.trusts(address) {
			break
		}
		address = forwarded
	}
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// originOf returns the scheme and host by which the client reached the app.
func (s Site) originOf(r *http.Request) string {
	if s.origin != "" {
		return s.origin
	}
	scheme, host := "http", r.Host
	if s.trusts(peer(r)) {
		// Some proxies give a socket's scheme as wss.
		if proto := outermost(r, "X-Forwarded-Proto"); proto == "https" || proto == "wss" {
			scheme = "https"
		}
		host = cmp.Or(outermost(r, "X-Forwarded-Host"), host)
	}
	return joinOrigin(scheme, host)
}

// portOf returns the port by which the client reached the app, which is empty if it is the usual one.
func (s Site) portOf(r *http.Request) string {
	if origin, err := url.Parse(s.originOf(r)); err == nil {
		return origin.Port()
	}
	return ""
}

// linkOrigin returns the scheme and host for links that go to other people and devices.
func (s Site) linkOrigin(r *http.Request) string {
	origin := s.originOf(r)
	if s.origin != "" || s.networkAddress == nil || !isLocal(origin) || !isDirect(r) {
		return origin
	}
	// Another port than the listener's means a tunnel, whose far end may be on another network.
	if address := s.networkAddress(); address.IsValid() && strconv.Itoa(int(address.Port())) == cmp.Or(s.portOf(r), "80") {
		return "http://" + address.String()
	}
	return origin
}

// isDirect reports whether a request came from this computer, through no proxy. One that reaches a container
// by a published port comes from the container's gateway, so the container's own address is never given out.
func isDirect(r *http.Request) bool {
	forwarding := []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto"}
	return peer(r).IsLoopback() && !slices.ContainsFunc(forwarding, func(name string) bool { return r.Header.Get(name) != "" })
}

// isLocalOnly reports whether links made for this request work on this computer alone.
func (s Site) isLocalOnly(r *http.Request) bool { return isLocal(s.linkOrigin(r)) }

func isLocal(origin string) bool {
	parsed, err := url.Parse(origin)
	if err != nil {
		return false
	}
	address, _ := netip.ParseAddr(parsed.Hostname())
	return parsed.Hostname() == "localhost" || address.IsLoopback() || address.IsUnspecified()
}
