package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"time"
)

// The peer's batching is tuned until its p99 staleness is the product's, or up to a tenth more.
const (
	stalenessSlack = 0.1
	maxPeerTrials  = 4
	minPeerDelay   = time.Millisecond
)

// suite runs the chosen loads one after another.
type suite struct {
	options
	folder           string
	report, progress io.Writer
}

func (s *suite) run(ctx context.Context) error {
	if s.Server == "" {
		s.say("building the server")
		s.Server = filepath.Join(s.folder, "acesup")
		build := exec.CommandContext(ctx, "go", "build", "-o", s.Server, "github.com/acesup/acesup/cmd/acesup")
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("cannot build the server: %w\n%sRun this in the source tree, or give --server", err, output)
		}
	}
	for _, name := range s.Loads {
		t, err := s.compare(ctx, loads[name].scaled(s.Scale))
		if err != nil {
			return err
		}
		if err := t.write(s.report); err != nil {
			return err
		}
	}
	return nil
}

// compare runs a load, and then each run that it is to be held against.
func (s *suite) compare(ctx context.Context, l load) (table, error) {
	acesup := contender{"acesup", s.Server, []string{"--rate-limit=false"}, func(address string) dialect { return product{address} }}
	subject, err := s.trial(ctx, acesup, l)
	if err != nil {
		return table{}, err
	}
	t := table{subject: subject}
	if s.Peer != "" {
		peer, err := s.peerTrial(ctx, subject)
		if err != nil {
			return t, err
		}
		t.others = append(t.others, peer)
	}
	type variant struct {
		name string
		load load
	}
	var variants []variant
	if l.hasAudience() {
		variants = append(variants, variant{"no audience", load{rooms: l.rooms, racers: l.racers}})
	}
	if s.Tenth {
		variants = append(variants, variant{"a tenth", l.scaled(0.1)})
	}
	for _, v := range variants {
		acesup.name = v.name
		other, err := s.trial(ctx, acesup, v.load)
		if err != nil {
			return t, err
		}
		t.others = append(t.others, other)
	}
	return t, nil
}

// peerTrial gives the peer the same load. With an audience it may batch, which trades staleness for CPU.
func (s *suite) peerTrial(ctx context.Context, ours result) (result, error) {
	peer := contender{name: "peer", program: s.Peer, dialect: func(address string) dialect { return relay{address} }}
	if !ours.load.hasAudience() {
		return s.trial(ctx, peer, ours.load)
	}
	target := ours.staleness.percentile(99)
	slack := time.Duration(stalenessSlack * float64(target))
	delay := cmp.Or(s.PeerBatch, target*3/4)
	for trials := 1; ; trials++ {
		delay = max(minPeerDelay, delay.Round(time.Millisecond))
		peer.name, peer.flags = fmt.Sprintf("peer (%v batches)", delay), []string{"--batch", delay.String()}
		theirs, err := s.trial(ctx, peer, ours.load)
		excess := theirs.staleness.percentile(99) - target
		if err != nil || s.PeerBatch != 0 || excess >= 0 && excess <= slack {
			return theirs, err
		}
		s.say("%s: p99 staleness is %v off the target, at %.3f cores", peer.name, excess.Round(time.Millisecond), theirs.serverCPU)
		if trials == maxPeerTrials || delay == minPeerDelay && excess > 0 {
			theirs.name += ", staleness not matched"
			return theirs, nil
		}
		delay += slack/2 - excess
	}
}

func (s *suite) say(format string, args ...any) { _, _ = fmt.Fprintf(s.progress, format+"\n", args...) }
