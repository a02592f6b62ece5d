package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Site knows the app's public address, and which proxies to believe.
type Site struct {
	// origin is empty when it is taken from each request. path never ends in a slash.
	origin, path string
	proxies      []netip.Prefix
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
		// Browsers leave a default port out of the Origin header.
		host := strings.TrimSuffix(strings.ToLower(base.Host), map[string]string{"http": ":80", "https": ":443"}[base.Scheme])
		site.origin, site.path = base.Scheme+"://"+host, strings.TrimRight(base.Path, "/")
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

// BaseURL is the configured public URL, or empty.
func (s Site) BaseURL() string { return s.origin + s.path }

func (s Site) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(s.proxies, func(proxy netip.Prefix) bool { return proxy.Contains(address) })
}

func peer(r *http.Request) netip.Addr {
	address, _ := netip.ParseAddrPort(r.RemoteAddr)
	return address.Addr().Unmap()
}

// client returns the address that limits are counted against. One IPv6 user holds a whole /64.
func (s Site) client(r *http.Request) string {
	address := peer(r)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		forwarded, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !s.trusts(address) {
			break
		}
		address = forwarded.Unmap()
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
		if r.Header.Get("X-Forwarded-Proto") == "https" {
			scheme = "https"
		}
		host = cmp.Or(r.Header.Get("X-Forwarded-Host"), host)
	}
	return scheme + "://" + host
}

// portOf returns the port by which the client reached the app, which is empty if it is the usual one.
func (s Site) portOf(r *http.Request) string {
	if origin, err := url.Parse(s.originOf(r)); err == nil {
		return origin.Port()
	}
	return ""
}

// isLocalOnly reports whether links made for this request work on this computer alone.
func (s Site) isLocalOnly(r *http.Request) bool {
	origin, err := url.Parse(s.originOf(r))
	if err != nil {
		return false
	}
	address, _ := netip.ParseAddr(origin.Hostname())
	return origin.Hostname() == "localhost" || address.IsLoopback()
}
