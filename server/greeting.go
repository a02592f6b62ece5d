package server

import (
	"fmt"
	"net/netip"
	"strings"
)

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
