package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// A load is held if the p99 from a move to a rival's having its count is under latencyLimit.
	latencyLimit = 50 * time.Millisecond
	// The search begins at firstRooms and goes no higher than mostRooms, both times the scale.
	firstRooms, mostRooms = 500, 4000
	// It ends once the least that was not held is within a tenth of the most that was.
	closeEnough = 1.1
)

var errTooLate = fmt.Errorf("over 1%% of the counts took %v or more", latencyLimit)

// capacity is the run at the most racers that were held, and the fewest rooms that were not, if there were any such.
type capacity struct {
	held      result
	overRooms int
}

// findCapacities reports the product's even if the peer's search fails.
func (s *suite) findCapacities(ctx context.Context) error {
	contenders := []contender{s.product()}
	if s.Peer != "" {
		contenders = append(contenders, s.peer())
	}
	lines := [][]string{{
		"Server", "Most racers held", "Fewest not held", "p99, ms", "Server CPU, cores", "Redis CPU, cores",
		"Redis CPU for each move, µs", "Load test's CPU, cores", "Stolen by the host, cores",
	}}
	defer func() { _, _ = fmt.Fprintln(s.report, markdown(lines)) }()
	for _, who := range contenders {
		scaled := func(rooms float64) int { return max(1, int(rooms*s.Scale)) }
		found, err := search(scaled(firstRooms), scaled(mostRooms), func(rooms int) (result, bool, error) { return s.tryToHold(ctx, who, rooms) })
		if err != nil {
			return err
		}
		lines = append(lines, append([]string{who.name}, found.cells()...))
	}
	return nil
}

// tryToHold takes a refusal or a dropped socket for overload. Only the product must stay correct under it.
func (s *suite) tryToHold(ctx context.Context, who contender, rooms int) (measured result, isHeld bool, err error) {
	l := load{rooms: rooms, racers: loads["racers"].racers, limit: latencyLimit}
	measured, err = s.trial(ctx, who, l)
	if ctx.Err() != nil || errors.Is(err, errMismatch) && who.program == s.Server {
		return measured, false, err
	}
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		s.say("not held: %s", cause)
		return measured, false, nil
	}
	s.say("%s, %v: p99 %.1f ms", who.name, l, measured.rivalsCount.milliseconds(99))
	return measured, measured.rivalsCount.percentile(99) < latencyLimit, nil
}

// search steps up or down by a factor of √2 until it has passed the limit, and then halves the gap.
func search(rooms, most int, try func(rooms int) (result, bool, error)) (found capacity, err error) {
	for {
		measured, isHeld, err := try(rooms)
		if err != nil {
			return found, err
		}
		if isHeld {
			found.held = measured
		} else {
			found.overRooms = rooms
		}
		low, high := float64(found.held.load.rooms), float64(found.overRooms)
		switch {
		case high == 0 && rooms >= most, high > 0 && high <= max(low+1, low*closeEnough):
			return found, nil
		case high == 0:
			rooms = min(most, int(math.Ceil(low*math.Sqrt2)))
		case low == 0:
			rooms = int(high / math.Sqrt2)
		default:
			rooms = max(int(low)+1, int(math.Sqrt(low*high)))
		}
	}
}

func (c capacity) cells() []string {
	r, over := c.held, "none tried"
	if c.overRooms > 0 {
		over = fmt.Sprint(c.overRooms * loads["racers"].racers)
	}
	cores := func(value float64) string { return fmt.Sprintf("%.2f", value) }
	return []string{
		fmt.Sprint(r.load.sockets()), over, fmt.Sprintf("%.0f", r.rivalsCount.milliseconds(99)), cores(r.serverCPU), cores(r.redisCPU),
		fmt.Sprintf("%.0f", r.forEachMove(r.redisCPU)), cores(r.ownCPU), cores(r.stolenCPU),
	}
}

// lateness ends a run as soon as its p99 can no longer be under the limit, which saves most of an overloaded run.
type lateness struct {
	limit time.Duration
	// allowed is how many more counts may come late.
	allowed atomic.Int64
}

// newLateness returns nil, which allows anything, if there is no limit.
func newLateness(limit time.Duration, rooms []*room) *lateness {
	if limit == 0 {
		return nil
	}
	counts := 0
	for _, r := range rooms {
		for _, who := range r.racers {
			for step := range who.script {
				if who.script.changesCount(step) {
					counts += len(r.racers) - 1
				}
			}
		}
	}
	l := &lateness{limit: limit}
	l.allowed.Store(int64(counts / 100))
	return l
}

func (l *lateness) note(counts samples) error {
	for _, sample := range counts {
		if l != nil && sample >= l.limit && l.allowed.Add(-1) < 0 {
			return errTooLate
		}
	}
	return nil
}
