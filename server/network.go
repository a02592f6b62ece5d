package server

import (
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"
)

// networkRecheck is how long an address is trusted. A laptop gets another when it changes networks.
const networkRecheck = 2 * time.Second

// These begin the names of interfaces, in lower case, on Linux, macOS and Windows.
var (
	// Only this computer's own containers and virtual machines can reach an internal bridge.
	internalBridges = []string{
		"docker", "br-", "veth", "virbr", "lxcbr", "lxdbr", "incusbr", "podman", "cni", "flannel", "cali",
		"vboxnet", "virtualbox", "vmnet", "vmware", "bridge1",
	}
	tunnels = []string{"tun", "tap", "utun", "wg", "tailscale", "zt", "zerotier", "ppp", "ipsec"}
)

// adapter is one address of a network interface.
type adapter struct {
	name    string
	flags   net.Flags
	address netip.Addr
}

func (a adapter) isAmong(kinds []string) bool {
	return slices.ContainsFunc(kinds, func(kind string) bool { return strings.HasPrefix(strings.ToLower(a.name), kind) })
}

func (a adapter) isReachable() bool {
	const connected = net.FlagUp | net.FlagRunning
	return a.flags&connected == connected && a.address.Is4() && a.address.IsGlobalUnicast() && !a.isAmong(internalBridges)
}

// distance is least for the address that someone in the same building is most likely to reach.
func (a adapter) distance() int {
	switch {
	case a.flags&net.FlagPointToPoint != 0 || a.isAmong(tunnels):
		return 2
	case !a.address.IsPrivate():
		return 1
	}
	return 0
}

// nearestAddress returns the address to give to others on the network, or the zero Addr if there is none.
func nearestAddress(adapters []adapter) netip.Addr {
	reachable := slices.DeleteFunc(slices.Clone(adapters), func(a adapter) bool { return !a.isReachable() })
	if len(reachable) == 0 {
		return netip.Addr{}
	}
	return slices.MinFunc(reachable, func(a, b adapter) int { return a.distance() - b.distance() }).address
}

// systemAdapters sends no packet. What it cannot list is left out, and links then keep the browser's own address.
func systemAdapters() (adapters []adapter) {
	interfaces, _ := net.Interfaces()
	for _, each := range interfaces {
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				adapters = append(adapters, adapter{each.Name, each.Flags, prefix.Addr()})
			}
		}
	}
	return adapters
}

// network follows where others can reach a listener. It is safe for concurrent use.
type network struct {
	listening netip.AddrPort
	adapters  func() []adapter

	mu      sync.Mutex
	nearest netip.Addr
	readAt  time.Time
}

func networkOf(listening net.Addr) *network {
	address, _ := netip.ParseAddrPort(listening.String())
	return &network{listening: address, adapters: systemAdapters}
}

// address is not valid unless the listener takes every interface, and one of them leads to other computers.
func (n *network) address() netip.AddrPort {
	if !n.listening.Addr().IsUnspecified() {
		return netip.AddrPort{}
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if time.Since(n.readAt) >= networkRecheck {
		n.nearest, n.readAt = nearestAddress(n.adapters()), time.Now()
	}
	return netip.AddrPortFrom(n.nearest, n.listening.Port())
}
