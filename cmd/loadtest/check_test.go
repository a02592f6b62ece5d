package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server"
)

// liar stands for a faulty server, by changing what a sound one says.
type liar struct {
	product
	change func(*message)
}

func (l liar) decode(line []byte) ([]message, error) {
	messages, err := l.product.decode(line)
	l.change(&messages[0])
	return messages, err
}

func serve(t *testing.T) product {
	greeting, out := io.Pipe()
	config := server.Config{Addr: "127.0.0.1:0", Data: t.TempDir(), NoRateLimit: true}
	var serving sync.WaitGroup
	serving.Go(func() { _ = out.CloseWithError(server.Serve(t.Context(), config, out)) })
	t.Cleanup(serving.Wait)
	lines := bufio.NewScanner(greeting)
	for lines.Scan() {
		if address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(lines.Text()); address != "" {
			go func() { _, _ = io.Copy(io.Discard, greeting) }()
			return product{address}
		}
	}
	t.Fatal("the server did not start:", lines.Err())
	return product{}
}

func playOneRoom(ctx context.Context, speech dialect) (measured latencies, err error) {
	const duration = 2 * time.Second
	r, err := newRoom(1, 2, engine.Easy, duration)
	if err != nil {
		return measured, err
	}
	all, ctx := newCrowd(ctx, speech)
	if err = all.gather(ctx, []*room{r}, 3); err == nil {
		err = all.play(ctx, duration)
	}
	return all.disperse(), err
}

func TestEveryFalsehoodFailsTheRun(t *testing.T) {
	honest := serve(t)
	lies := map[string]func(*message){
		"swapped piles": func(m *message) { m.Piles[0], m.Piles[1] = m.Piles[1], m.Piles[0] },
		"a wrong stock": func(m *message) { m.Stock += m.N },
		"a lost acknowledgement": func(m *message) {
			if m.N == 1 {
				m.Type = "unknown"
			}
		},
		"a wrong count": func(m *message) {
			if m.Type == "progress" {
				m.Players[0].Left = 99
			}
		},
		"a lost last count": func(m *message) {
			if m.Type == "progress" && m.Players[0].Status == resigned {
				m.Type = "unknown"
			}
		},
		"a wrong final count": func(m *message) {
			if m.Phase == "finished" {
				m.Players[0].Left--
			}
		},
		"a wrong place": func(m *message) {
			if m.Phase == "finished" {
				m.Players[0].Place = 3
			}
		},
	}
	var runs sync.WaitGroup
	for name, lie := range lies {
		runs.Go(func() {
			if _, err := playOneRoom(t.Context(), liar{honest, lie}); !errors.Is(err, errMismatch) {
				t.Errorf("%s: got %v, want a mismatch", name, err)
			}
		})
	}
	measured, err := playOneRoom(t.Context(), honest)
	runs.Wait()
	// Two racers take four steps each, and three spectators see them all.
	if acks, seen := len(measured.acknowledgement), len(measured.staleness); err != nil || acks != 8 || seen != 24 {
		t.Errorf("the truth gave %d acknowledgements, %d sightings and error %v", acks, seen, err)
	}
}

func TestAScriptFillsItsTimeAndEndsItsGame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for level := range engine.Easiest + 1 {
		for _, duration := range []time.Duration{time.Second, 30 * time.Second, maxDuration} {
			for number := range 20 {
				r, err := newRoom(number, 0, level, duration)
				if err != nil {
					t.Fatal(err)
				}
				steps := newScript(r.seed, level, duration, random)
				if last := steps[steps.last()]; last.status == "playing" || last.due >= duration || last.due < duration-2*moveInterval {
					t.Fatalf("%v at %v for %v ends %s at %v", r.seed, level, duration, last.status, last.due)
				}
			}
		}
	}
}

func TestAPercentileIsTheSampleAtItsRank(t *testing.T) {
	var s samples
	for sample := range time.Duration(200) {
		s.add(sample + 1)
	}
	if got := [...]time.Duration{s.percentile(50), s.percentile(99), s[:1].percentile(99)}; got != [...]time.Duration{100, 198, 1} {
		t.Fatalf("got %d", got)
	}
}
