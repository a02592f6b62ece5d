package server

import (
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// adaptersOf reads connected adapters, written as "eth0=10.0.0.2 wg0=10.8.0.1".
func adaptersOf(text string) (adapters []adapter) {
	for each := range strings.FieldsSeq(text) {
		name, address, _ := strings.Cut(each, "=")
		adapters = append(adapters, adapter{name, net.FlagUp | net.FlagRunning, netip.MustParseAddr(address)})
	}
	return adapters
}

func TestTheLANIsPreferredToBridgesAndTunnels(t *testing.T) {
	for adapters, want := range map[string]string{
		"lo=127.0.0.1 docker0=172.17.0.1 wg0=10.8.0.2 wlan0=192.168.1.5": "192.168.1.5",
		"vEthernet(WSL)=172.20.0.1 Wi-Fi=10.0.0.7":                       "10.0.0.7",
		"br-12ab=172.18.0.1 br0=192.168.1.5":                             "192.168.1.5",
		"eth0=192.0.2.2 eth1=10.0.0.7 eth2=10.0.1.7":                     "10.0.0.7",
		"utun3=10.8.0.2 en0=192.0.2.2":                                   "192.0.2.2",
		"docker0=172.17.0.1 tailscale0=100.64.0.9":                       "100.64.0.9",
		"lo=127.0.0.1 docker0=172.17.0.1 eth0=169.254.0.9 eth0=fe80::1":  "invalid IP",
	} {
		Equal(t, nearestAddress(adaptersOf(adapters)).String(), want)
	}
	odd := adaptersOf("unplugged=10.0.0.1 office-vpn=10.0.0.2 eth0=10.0.0.3")
	odd[0].flags, odd[1].flags = net.FlagUp, odd[1].flags|net.FlagPointToPoint
	Equal(t, nearestAddress(odd).String(), "10.0.0.3")
}

func TestTheAddressFollowsAChangeOfNetwork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		present := "wlan0=192.168.1.5"
		reach := &network{listening: netip.MustParseAddrPort("[::]:8080"), adapters: func() []adapter { return adaptersOf(present) }}
		Equal(t, strings.Contains(greeting(reach, "", "a file"), "http://192.168.1.5:8080\n"), true)
		present = "wlan0=10.0.0.7"
		time.Sleep(networkRecheck)
		Equal(t, reach.address().String(), "10.0.0.7:8080")
		present = ""
		time.Sleep(networkRecheck)
		Equal(t, reach.address().IsValid(), false)
	})
}

func TestTheSystemsAdaptersAreRead(t *testing.T) {
	Equal(t, slices.ContainsFunc(systemAdapters(), func(a adapter) bool { return a.address.String() == "127.0.0.1" && a.flags&net.FlagUp != 0 }), true)
}

func TestAListenerOnOneAddressOffersNoOther(t *testing.T) {
	reach := &network{listening: netip.MustParseAddrPort("127.0.0.1:8080"), adapters: func() []adapter { return adaptersOf("eth0=10.0.0.7") }}
	Equal(t, reach.address().IsValid(), false)
}
