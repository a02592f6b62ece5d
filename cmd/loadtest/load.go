package main

import (
	"fmt"
	"math"
	"time"
)

// moveInterval gives each racer two moves a second.
const moveInterval = 500 * time.Millisecond

// load is a number of rooms that are all alike. With no racers they stay in the lobby.
type load struct {
	rooms      int
	racers     int
	spectators int
	// endings is how many other games end together just before the run. Unrated ones are on a known deal.
	endings   int
	isUnrated bool
	// shards is set if Redis is to be a cluster.
	shards int
	// limit, if set, ends the run once the p99 of rivals' counts cannot be under it.
	limit time.Duration
}

var loads = map[string]load{
	"racers":   {rooms: 250, racers: 4},
	"audience": {rooms: 1, racers: 8, spectators: 5000},
	"idle":     {rooms: 100, spectators: 100},
	"ratings":  {rooms: 50, racers: 4, endings: 1000},
	"shards":   {rooms: 250, racers: 4, shards: 3},
}

// scaled changes the audience of a load that has one room, and otherwise the number of rooms.
func (l load) scaled(factor float64) load {
	times := func(count int) int { return max(1, int(math.Round(float64(count)*factor))) }
	if l.hasAudience() {
		l.spectators = times(l.spectators)
	} else {
		l.rooms = times(l.rooms)
	}
	if l.endings > 0 {
		l.endings = times(l.endings)
	}
	return l
}

func (l load) hasAudience() bool { return l.racers > 0 && l.spectators > 0 }

func (l load) sockets() int { return l.rooms * (l.racers + l.spectators) }

func (l load) String() string {
	switch {
	case l.racers == 0:
		return fmt.Sprintf("%d idle sockets", l.sockets())
	case l.endings > 0:
		return fmt.Sprintf("%d racers after %d games end", l.sockets(), l.endings)
	case l.shards > 0:
		return fmt.Sprintf("%d racers on %d shards", l.sockets(), l.shards)
	case l.hasAudience():
		return fmt.Sprintf("%d racers and %d spectators", l.racers, l.spectators)
	}
	return fmt.Sprintf("%d racers in rooms of %d", l.sockets(), l.racers)
}
