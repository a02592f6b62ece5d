package main

import (
	"fmt"
	"slices"
	"time"
)

// witness follows what one socket is told: that it comes in order, how late, and that it is complete.
type witness struct {
	room *room
	seat int
	// boards and counts hold the latest step that has been shown, by seat.
	boards, counts    []int
	greeted, finished bool
	latencies
}

func newWitness(r *room, seat int) *witness {
	return &witness{room: r, seat: seat, boards: slices.Repeat([]int{-1}, len(r.racers)), counts: make([]int, len(r.racers))}
}

// note takes a fact that arrived at the given time since the start of the run.
func (w *witness) note(f fact, at time.Duration) error {
	switch f.kind {
	case greeted:
		w.greeted = true
	case stored:
		w.acknowledge(f.step, at)
	case boardShown:
		return w.noteBoard(f, at)
	case countShown:
		return w.noteCount(f, at)
	case finished:
		if w.finished = true; !w.sawEveryEnd() {
			return fmt.Errorf("%w: the race ended before its last boards and counts came", errMismatch)
		}
	}
	return nil
}

func (w *witness) noteBoard(f fact, at time.Duration) error {
	seen := w.boards[f.seat]
	switch {
	case f.seat == w.seat && f.step > seen+1:
		return fmt.Errorf("%w: the racer's own board for step %d never came", errMismatch, seen+1)
	case f.seat == w.seat:
		w.acknowledge(f.step, at)
		return nil
	case f.step < seen:
		return fmt.Errorf("%w: the board for step %d came after that for step %d", errMismatch, f.step, seen)
	case w.seat == watching:
		// A move that was merged away stays unseen until the board that includes it.
		for i := max(1, seen+1); i <= f.step; i++ {
			w.staleness.add(at - w.room.racers[f.seat].script[i].due)
		}
	}
	w.boards[f.seat] = f.step
	return nil
}

func (w *witness) acknowledge(step int, at time.Duration) {
	for i := max(1, w.boards[w.seat]+1); i <= step; i++ {
		w.acknowledgement.add(at - w.room.racers[w.seat].script[i].due)
	}
	w.boards[w.seat] = max(w.boards[w.seat], step)
}

// noteCount credits the earliest step that fits, since a count does not name its move. That can
// only overstate the latency.
func (w *witness) noteCount(f fact, at time.Duration) error {
	steps := w.room.racers[f.seat].script
	// A deal is news of the row alone, and repeats the count.
	if shown := steps[w.counts[f.seat]]; shown.position.Left() == f.left && shown.status == f.status {
		return nil
	}
	for i := w.counts[f.seat] + 1; i < len(steps) && steps[i].due <= at; i++ {
		if !steps.changesCount(i) {
			continue
		}
		if w.seat != watching && f.seat != w.seat {
			w.rivalsCount.add(at - steps[i].due)
		}
		if steps[i].position.Left() == f.left && steps[i].status == f.status {
			w.counts[f.seat] = i
			return nil
		}
	}
	return fmt.Errorf("%w: no move so far leads to %s on %d", errMismatch, f.status, f.left)
}

// isDealtIn reports whether the socket has every board that it should have before the first move.
func (w *witness) isDealtIn() bool {
	if w.seat != watching {
		return w.boards[w.seat] >= 0
	}
	return w.greeted && !slices.Contains(w.boards, -1)
}

func (w *witness) sawEveryEnd() bool {
	for seat, racer := range w.room.racers {
		getsBoard := w.seat == watching || w.seat == seat
		if last := racer.script.last(); w.counts[seat] != last || getsBoard && w.boards[seat] != last {
			return false
		}
	}
	return true
}
