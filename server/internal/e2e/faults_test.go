//go:build integration

package e2e

import (
	"context"
	"flag"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
)

var (
	faultCount = flag.Int("faults", len(faults), "how many faults to inject; each round has every kind once")
	faultSeed  = flag.Uint64("fault-seed", 1, "decides the order, the targets and the lengths of the faults")
)

// rig is three nodes on one Redis, with a proxy on each side of each node.
type rig struct {
	t     *testing.T
	redis *Redis
	nodes []*program
	// doors lead from the clients to the nodes, and links from the nodes to Redis.
	doors, links []*Proxy
	traffic
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, redis: StartRedis(t)}
	for range 3 {
		link := StartProxy(t, r.redis.Address)
		// With the limits on, the guests would play too fast to be rated.
		node := serve(t, &Backend{Redis: &Redis{Address: link.Address}}, "--rate-limit=false")
		r.nodes, r.links, r.doors = append(r.nodes, node), append(r.links, link), append(r.doors, StartProxy(t, node.address()))
	}
	return r
}

// blow says where a fault strikes, and how long it lasts.
type blow struct {
	node  int
	links []*Proxy
	span  time.Duration
}

var faults = map[string]func(*rig, blow){
	"kill -9 a node": func(r *rig, b blow) {
		r.nodes[b.node].kill()
		time.Sleep(b.span)
		r.nodes[b.node].restart()
	},
	"freeze a node": func(r *rig, b blow) {
		Check(r.t, r.nodes[b.node].process.Process.Signal(syscall.SIGSTOP))
		time.Sleep(b.span)
		Check(r.t, r.nodes[b.node].process.Process.Signal(syscall.SIGCONT))
	},
	"restart the nodes in turn": func(r *rig, _ blow) {
		for _, node := range r.nodes {
			node.terminate()
			node.restart()
		}
	},
	"kill -9 Redis": func(r *rig, b blow) {
		r.redis.Kill()
		time.Sleep(b.span)
		r.redis.Restart(r.t)
	},
	"cut the link to Redis": func(_ *rig, b blow) {
		for _, link := range b.links {
			link.Cut()
		}
	},
	"silence the link to Redis": func(_ *rig, b blow) {
		for _, link := range b.links {
			link.Silence()
			defer link.Restore()
		}
		time.Sleep(b.span)
	},
	"stall the link to Redis, then deliver": func(_ *rig, b blow) {
		for _, link := range b.links {
			defer link.Stall()()
		}
		time.Sleep(b.span)
	},
	"drop the reply to a move":               func(r *rig, _ blow) { r.dropReply(`"kind":"moved"`) },
	"drop the reply to a result":             func(r *rig, _ blow) { r.dropReply("acesup:set:games/") },
	"drop the reply to a game":               func(r *rig, _ blow) { r.dropReply("acesup:record:game/") },
	"drop the reply to the news of a game":   func(r *rig, _ blow) { r.dropReply(`"kind":"recorded"`) },
	"drop the reply about a cup":             func(r *rig, _ blow) { r.dropReply("acesup:log:cup/") },
	"drop the reply about a group's results": func(r *rig, _ blow) { r.dropReply("acesup:set:groupresults/") },
	"drop the reply about a leaderboard":     func(r *rig, _ blow) { r.dropReply("acesup:set:leaderboard/") },
	"drop the reply about a rating":          func(r *rig, _ blow) { r.dropReply("acesup:record:ratings/") },
	"stall a node's clients": func(r *rig, b blow) {
		defer r.doors[b.node].Stall()()
		time.Sleep(b.span)
	},
}

func (r *rig) dropReply(request string) {
	var dropped atomic.Bool
	for _, link := range r.links {
		link.DropReply(request, func() { dropped.Store(true) })
	}
	Eventually(r.t, "a reply is dropped", dropped.Load)
}

// aim makes most faults brief, and one in eight outlast every timeout and lease.
func (r *rig) aim(random *rand.Rand) blow {
	b := blow{node: random.IntN(len(r.nodes)), links: r.links, span: time.Duration(100+random.IntN(1200)) * time.Millisecond}
	if random.IntN(2) == 0 {
		b.links = r.links[b.node : b.node+1]
	}
	if random.IntN(8) == 0 {
		b.span += 9 * time.Second
	}
	return b
}

func (r *rig) inject(random *rand.Rand) {
	kinds := slices.Sorted(maps.Keys(faults))
	for i := range *faultCount {
		if i%len(kinds) == 0 {
			random.Shuffle(len(kinds), func(a, b int) { kinds[a], kinds[b] = kinds[b], kinds[a] })
		}
		// Each fault lands on live play, while some guests are still recovering from the last.
		goal := r.moves.Load() + 100
		Eventually(r.t, "play goes on", func() bool { return r.moves.Load() >= goal })
		kind, b := kinds[i%len(kinds)], r.aim(random)
		r.t.Logf("fault %d: %s (node %d, %d links, %v)", i+1, kind, b.node+1, len(b.links), b.span)
		faults[kind](r, b)
	}
}

func TestRacesSurviveFaults(t *testing.T) {
	t.Parallel()
	r, random := newRig(t), rand.New(rand.NewPCG(*faultSeed, 0))
	ctx, stop := context.WithCancel(t.Context())
	var guests sync.WaitGroup
	defer guests.Wait()
	defer stop()
	tables := make([]*table, 6)
	for i := range tables {
		tables[i] = newTable(t, r.nodes[0].API, 3*(i%2), &r.traffic, random)
		for _, g := range tables[i].guests {
			guests.Go(func() { g.run(ctx, r.doors) })
		}
	}

	var clubsInTurn [2][]*club
	var isClosing atomic.Bool
	var doneWithClubs atomic.Int64
	for i := range clubsInTurn {
		random := rand.New(rand.NewPCG(random.Uint64(), 0))
		guests.Go(func() {
			defer doneWithClubs.Add(1)
			for !isClosing.Load() && ctx.Err() == nil {
				clubsInTurn[i] = append(clubsInTurn[i], r.playAsAClub(ctx, random))
			}
		})
	}

	r.inject(random)
	isClosing.Store(true)
	finishing := []func() bool{func() bool { return int(doneWithClubs.Load()) == len(clubsInTurn) }}
	for _, table := range tables {
		finishing = append(finishing, table.finish())
	}
	Eventually(t, "every table and club plays to its end", func() bool {
		finishing = slices.DeleteFunc(finishing, func(done func() bool) bool { return done() })
		return len(finishing) == 0
	})
	stop()
	guests.Wait()

	races, cups, clubs := 0, 0, slices.Concat(clubsInTurn[:]...)
	for _, node := range r.nodes {
		node.awaitReadiness(http.StatusOK)
		// A node finishes its own recording before it answers this.
		node.Get(t, stranger, "/me")
	}
	for i, table := range tables {
		cups += table.audit(t, r.nodes[i%len(r.nodes)].API)
		races += table.latest
	}
	for i, club := range clubs {
		club.audit(t, r.nodes[i%len(r.nodes)].API)
	}
	auditLeaderboards(t, r.nodes[0].API, clubs)
	t.Logf("%d faults, %d races, %d cups, %d groups, %d dailies, %d moves, %d connections",
		*faultCount, races, cups, len(clubs), 2*clubMembers*len(clubs), r.moves.Load(), r.connections.Load())
}
