package main

import (
	"context"
	"fmt"
	"time"
)

const (
	// The peer matches if its p99 staleness is the product's, or up to this much more.
	stalenessSlack = 0.1
	maxPeerTrials  = 4
)

// peerTrial gives the peer the same load. With an audience it batches, which trades staleness for CPU.
// The batching is tuned only the first time.
func (s *suite) peerTrial(ctx context.Context, ours result) (result, error) {
	peer := s.peer()
	if !ours.load.hasAudience() {
		return s.trial(ctx, peer, ours.load)
	}
	batching := func(span time.Duration) (result, error) {
		peer.name, peer.flags = fmt.Sprintf("peer, %v batches", span), []string{"--batch", span.String()}
		theirs, err := s.trial(ctx, peer, ours.load)
		if theirs.batch = span; err == nil {
			s.say("%s: p99 staleness %v at %.3f cores", peer.name, theirs.staleness.percentile(99).Round(time.Millisecond), theirs.serverCPU)
		}
		return theirs, err
	}
	if s.PeerBatch != 0 {
		return batching(s.PeerBatch)
	}
	theirs, err := match(ours.staleness.percentile(99), batching)
	s.PeerBatch = theirs.batch
	return theirs, err
}

// match looks for the batching that gives the target staleness. Failing that it returns the closest
// run, and says so: batches that are too short only swamp the peer.
func match(target time.Duration, batching func(time.Duration) (result, error)) (closest result, err error) {
	slack := time.Duration(stalenessSlack * float64(target))
	aim := target + slack/2
	miss := func(r result) time.Duration { return (r.staleness.percentile(99) - aim).Abs() }
	span := target * 2 / 3
	for trial := range maxPeerTrials {
		span = max(time.Millisecond, span.Round(time.Millisecond))
		theirs, err := batching(span)
		if err != nil || miss(theirs) <= slack/2 {
			return theirs, err
		}
		if trial == 0 || miss(theirs) < miss(closest) {
			closest = theirs
		}
		span = time.Duration(float64(span) * float64(aim) / float64(theirs.staleness.percentile(99)))
	}
	closest.name += ", not matched"
	return closest, nil
}
