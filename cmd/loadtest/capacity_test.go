package main

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
)

func TestTheSearchBracketsTheLimitInFewRuns(t *testing.T) {
	for limit := range mostRooms + 100 {
		runs := 0
		found, err := search(firstRooms, mostRooms, func(rooms int) (result, bool, error) {
			runs++
			return result{load: load{rooms: rooms}}, rooms <= limit, nil
		})
		held, over := found.held.load.rooms, found.overRooms
		isBracketed := held <= limit && limit < over && over <= max(held+1, held*11/10)
		if limit >= mostRooms {
			isBracketed = held == mostRooms && over == 0
		}
		if err != nil || !isBracketed || limit >= firstRooms/2 && limit < 2*firstRooms && runs > 5 {
			t.Fatalf("a limit of %d: %d held and %d not after %d runs, with error %v", limit, held, over, runs, err)
		}
	}
}

func TestARunEndsOnceOverAHundredthOfItsCountsAreLate(t *testing.T) {
	r, err := newRoom(0, 4, engine.Easy, 30*time.Second)
	if err != nil {
		t.Fatal(err)
	}
	// A hundred rooms may have as many late counts as one has in all.
	counts := 0
	for _, who := range r.racers {
		for step := range who.script {
			if who.script.changesCount(step) {
				counts += 3
			}
		}
	}
	late := newLateness(latencyLimit, slices.Repeat([]*room{r}, 100))
	if err := late.note(slices.Repeat(samples{latencyLimit - 1, latencyLimit}, counts)); err != nil {
		t.Errorf("a hundredth gave %v", err)
	}
	if err := late.note(samples{latencyLimit}); !errors.Is(err, errTooLate) {
		t.Errorf("one more gave %v", err)
	}
}
