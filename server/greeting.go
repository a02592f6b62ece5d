package server

import (
	"fmt"
	"net/netip"
	"strings"
)

func (f *frontend) greeting(storeName string) string {
	switch {
	case f.keeper == nil:
		return greeting(f.reach, f.site.BaseURL(), storeName)
	case f.keeper.HasCertificate():
		return f.running() + "Games are kept in " + storeName + "\n"
	}
	return "Getting a certificate for " + f.site.BaseURL() + "\nGames are kept in " + storeName + "\n"
}

func (f *frontend) running() string { return "Aces Up is running at " + f.site.BaseURL() + "\n" }

// greeting says where the app is, and how friends can reach it.
func greeting(reach *network, baseURL, storeName string) string {
	own := reach.listening
	if own.Addr().IsUnspecified() {
		own = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), own.Port())
	}
	lines := []string{"Aces Up is running at http://" + own.String(), "Games are kept in " + storeName}
	switch shared := reach.address(); {
	case baseURL != "":
		lines = append(lines, "Its public address is "+baseURL)
	case reach.listening.Addr().IsLoopback():
		lines = append(lines, fmt.Sprintf("To let friends on your network in, start it with --addr :%d", own.Port()))
	case shared.IsValid():
		lines = append(lines, "Invites send friends on your network to http://"+shared.String())
	}
	return strings.Join(lines, "\n") + "\n"
}
