package main

import (
	"math"
	"slices"
	"time"
)

// samples keeps every measurement, so its percentiles are exact.
type samples []time.Duration

func (s *samples) add(sample time.Duration) { *s = append(*s, sample) }

// percentile needs the samples sorted. It is 0 if there are none.
func (s samples) percentile(percent float64) time.Duration {
	if len(s) == 0 {
		return 0
	}
	return s[int(math.Ceil(percent*float64(len(s))/100))-1]
}

func (s samples) milliseconds(percent float64) float64 {
	return float64(s.percentile(percent)) / float64(time.Millisecond)
}

// latencies all count from when a move was due, so a stall anywhere, even in this program, shows in them.
type latencies struct {
	// sending is this program's own share: until the move was about to be written.
	sending         samples
	acknowledgement samples
	rivalsCount     samples
	// staleness is until a spectator had a board that includes the move.
	staleness samples
}

func (l *latencies) merge(other latencies) {
	l.sending = append(l.sending, other.sending...)
	l.acknowledgement = append(l.acknowledgement, other.acknowledgement...)
	l.rivalsCount = append(l.rivalsCount, other.rivalsCount...)
	l.staleness = append(l.staleness, other.staleness...)
}

func (l *latencies) sort() {
	for _, s := range []samples{l.sending, l.acknowledgement, l.rivalsCount, l.staleness} {
		slices.Sort(s)
	}
}
