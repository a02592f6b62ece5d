package https

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"

	"github.com/mholt/acmez/v3/acme"
)

// causesOf says in plain words why an order failed.
func (k *Keeper) causesOf(ctx context.Context, failure error) []string {
	problem, answered := errors.AsType[acme.Problem](failure)
	if !answered {
		return []string{"The authority did not answer. Check that this server can reach " + k.issuer.CA}
	}
	if _, aboutTheSite := problem.Resource.(acme.Authorization); !aboutTheSite || problem.Type == acme.ProblemTypeCAA {
		return []string{"The authority refused: " + problem.Detail}
	}
	if faults := k.prober.faults(ctx); len(faults) > 0 {
		return faults
	}
	addresses, _ := k.prober.lookUp(ctx)
	return []string{outsideCause(k.options, problem, addresses)}
}

// outsideCause is for a site that answers itself, but not the authority.
func outsideCause(options Options, problem acme.Problem, addresses []netip.Addr) string {
	name := options.Domain.Name
	switch {
	case problem.Type == acme.ProblemTypeDNS:
		return "DNS is wrong for the authority, though it works here. A new record can take an hour to spread. It said: " + problem.Detail
	case options.Directory == "" && len(addresses) > 0 && !slices.ContainsFunc(addresses, isPublic):
		return fmt.Sprintf("DNS may be wrong: here %s leads to %s, a private address. Its A record must hold a public one, "+
			"with ports %d and %d open. The authority said: %s", name, addresses[0].Unmap(), options.PublicPlainPort, options.Domain.Port, problem.Detail)
	}
	return fmt.Sprintf("Ports %d and %d work from here, but not from outside. Open them in the firewall, and in your provider's or router's. "+
		"The authority said: %s", options.PublicPlainPort, options.Domain.Port, problem.Detail)
}

// sharedByCarriers is used inside providers' networks and by VPNs (RFC 6598).
var sharedByCarriers = netip.MustParsePrefix("100.64.0.0/10")

func isPublic(address netip.Addr) bool {
	return address.IsGlobalUnicast() && !address.IsPrivate() && !sharedByCarriers.Contains(address.Unmap())
}

func (r route) reaches(who answer) bool { return r.ports[0].answer == who || r.ports[1].answer == who }

// judge blames a port where the address is known to be this server's, and DNS where it is known not to be.
func judge(name string, routes []route, own []netip.Addr) (faults []string) {
	anotherWorks := slices.ContainsFunc(routes, func(r route) bool { return r.reaches(thisServer) })
	for _, r := range routes {
		record := "A"
		if r.address.Is6() {
			record = "AAAA"
		}
		leads := fmt.Sprintf("the %s record of %s leads to %s", record, name, r.address)
		public := slices.IndexFunc(own, func(a netip.Addr) bool { return isPublic(a) && a.Is6() == r.address.Is6() })
		switch {
		case r.reaches(thisServer) || slices.Contains(own, r.address):
			faults = append(faults, r.portFaults()...)
		case public >= 0:
			faults = append(faults, fmt.Sprintf("DNS is wrong: %s, but this server's address is %s", leads, own[public]))
		case anotherWorks:
			faults = append(faults, fmt.Sprintf("DNS is wrong: %s, which is not this server. Remove that record", leads))
		case r.reaches(anotherProgram):
			faults = append(faults, fmt.Sprintf("DNS is wrong: %s, where another server answers. Correct the record or, "+
				"if that is your router, forward ports %d and %d to this server", leads, r.ports[0].public, r.ports[1].public))
		default:
			// Behind a router or a cloud's gateway, a computer does not know its public address.
			faults = append(faults, fmt.Sprintf("Ports %d and %d are closed: %s, where nothing answers. If that is this server's public address, "+
				"open or forward them. If not, correct the record", r.ports[0].public, r.ports[1].public, leads))
		}
	}
	return faults
}

func (r route) portFaults() (faults []string) {
	for _, port := range r.ports {
		switch port.answer {
		case nobody:
			faults = append(faults, fmt.Sprintf("Port %d is closed at %s. Open it in the firewall, and see that it leads to %s, where this server listens",
				port.public, r.address, port.listening))
		case anotherProgram:
			faults = append(faults, fmt.Sprintf("Port %d at %s is answered by another program. It must lead to %s, where this server listens",
				port.public, r.address, port.listening))
		}
	}
	return faults
}
