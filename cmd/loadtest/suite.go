package main

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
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
		if err := s.runLoad(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

func (s *suite) runLoad(ctx context.Context, name string) error {
	switch name {
	case "summary":
		return s.summarize(ctx)
	case "capacity":
		return s.findCapacities(ctx)
	case "cup":
		measured, err := s.cupTrial(ctx)
		if err != nil {
			return err
		}
		return measured.write(s.report)
	}
	t, err := s.compare(ctx, loads[name].scaled(s.Scale))
	if err != nil {
		return err
	}
	return t.write(s.report)
}

// compare runs a load, and then each run that it is to be held against.
func (s *suite) compare(ctx context.Context, l load) (table, error) {
	acesup := s.product()
	subject, err := s.trial(ctx, acesup, l)
	if err != nil {
		return table{}, err
	}
	t := table{subject: subject}
	if s.Peer != "" && l.endings == 0 && l.shards == 0 {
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
	switch {
	case l.endings > 0:
		unrated := l
		unrated.isUnrated = true
		variants = append(variants, variant{"unrated", unrated})
	case l.shards > 0:
		variants = append(variants, variant{"one Redis", load{rooms: l.rooms, racers: l.racers}})
	case s.Tenth:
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

func (s *suite) say(format string, args ...any) { _, _ = fmt.Fprintf(s.progress, format+"\n", args...) }
