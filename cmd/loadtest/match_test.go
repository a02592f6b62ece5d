package main

import (
	"strings"
	"testing"
	"time"
)

func TestThePeerIsMatchedOrSaidNotToBe(t *testing.T) {
	const target = 200 * time.Millisecond
	for name, peer := range map[string]struct {
		staleness   func(span time.Duration) time.Duration
		least, most time.Duration
		matches     bool
	}{
		"fresher at first": {func(span time.Duration) time.Duration { return span }, target, target * 11 / 10, true},
		"staler at first":  {func(span time.Duration) time.Duration { return span + target/2 }, target, target * 11 / 10, true},
		"swamped":          {func(span time.Duration) time.Duration { return 3*target - span }, 2 * target, target * 12 / 5, false},
	} {
		got, err := match(target, func(span time.Duration) (result, error) {
			return result{latencies: latencies{staleness: samples{peer.staleness(span)}}}, nil
		})
		staleness := got.staleness.percentile(99)
		if err != nil || staleness < peer.least || staleness > peer.most || strings.Contains(got.name, "not matched") == peer.matches {
			t.Errorf("%s: got %q at %v, and error %v", name, got.name, staleness, err)
		}
	}
}
