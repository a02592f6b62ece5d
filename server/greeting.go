package server

import (
	"fmt"
	"net"
	"net/netip"
	"strings"
)

// greeting says where the app is, and how friends can reach it.
func greeting(listening net.Addr, baseURL, storeName string) string {
	address, _ := netip.ParseAddrPort(listening.String())
	own := address
	if address.Addr().IsUnspecified() {
		own = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), address.Port())
	}
	lines := []string{"Aces Up is running at http://" + own.String(), "Games are kept in " + storeName}
	switch {
	case baseURL != "":
		lines = append(lines, "Its public address is "+baseURL)
	case address.Addr().IsLoopback():
		lines = append(lines, fmt.Sprintf("To let friends on your network in, start it with --addr :%d", address.Port()))
	case address.Addr().IsUnspecified():
		for _, ip := range networkAddresses() {
			lines = append(lines, fmt.Sprintf("To invite friends on your network, open http://%s:%d", ip, address.Port()))
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func networkAddresses() (ips []net.IP) {
	// Without the list the greeting is only shorter.
	addresses, _ := net.InterfaceAddrs()
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			ips = append(ips, network.IP)
		}
	}
	return ips
}
