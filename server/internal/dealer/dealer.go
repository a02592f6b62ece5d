// Package dealer makes what a race needs and the fold cannot: secret seeds, winnable deals and bots' games.
package dealer

import (
	"context"
	"crypto/rand"
	mathrand "math/rand/v2"
	"sync"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
)

// DefaultPoolSize is how many winnable deals of each level a node keeps at first.
const DefaultPoolSize = 4

// A level's pool doubles whenever it runs low, up to this size.
const maxPoolSize = 256

// SecretSeed draws a text seed of at least 128 random bits.
func SecretSeed() engine.Seed {
	for {
		// Random letters are refused only in the unheard-of case that they are all digits.
		if seed, err := engine.ParseSeed(rand.Text()); err == nil {
			return seed
		}
	}
}

// secretSalt makes the coach's choices unlike those of `acesup coach`.
func secretSalt() uint64 { return mathrand.Uint64() | 1 }

// Search returns a secret deal that the coach wins without seeing the stock.
func Search(ctx context.Context, level engine.Level) (engine.Seed, error) {
	for ctx.Err() == nil {
		seed := SecretSeed()
		if _, left := coach.Play(seed, level, coach.Style{Salt: secretSalt()}); left == 0 {
			return seed, nil
		}
	}
	return engine.Seed{}, ctx.Err()
}

// Pool keeps winnable deals ready, in memory only. It is safe for concurrent use.
type Pool struct {
	mu     sync.Mutex
	ready  [engine.Easiest + 1][]engine.Seed
	wanted [engine.Easiest + 1]int

	drawn  chan struct{}
	stop   context.CancelFunc
	filler sync.WaitGroup
}

// NewPool returns with one deal of each level ready, and finds the rest in the background.
// A pool of size 0 stays empty.
func NewPool(ctx context.Context, size int) *Pool {
	p := &Pool{drawn: make(chan struct{}, 1)}
	for level := range p.wanted {
		p.wanted[level] = size
	}
	for range p.wanted {
		p.addOne(ctx)
	}
	ctx, p.stop = context.WithCancel(context.WithoutCancel(ctx))
	p.filler.Go(func() { p.fill(ctx) })
	return p
}

// Close stops the search.
func (p *Pool) Close() {
	p.stop()
	p.filler.Wait()
}

// Draw never waits. If the pool has run dry it returns any shuffle, and says so.
func (p *Pool) Draw(level engine.Level) (seed engine.Seed, winnable bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.ready[level]) <= p.wanted[level]/2 {
		p.wanted[level] = min(maxPoolSize, 2*p.wanted[level])
	}
	select {
	case p.drawn <- struct{}{}:
	default:
	}
	if len(p.ready[level]) == 0 {
		return SecretSeed(), false
	}
	seed, p.ready[level] = p.ready[level][0], p.ready[level][1:]
	return seed, true
}

func (p *Pool) fill(ctx context.Context) {
	for ctx.Err() == nil {
		if !p.addOne(ctx) {
			select {
			case <-p.drawn:
			case <-ctx.Done():
			}
		}
	}
}

// addOne adds a deal to the level that has the fewest, and reports whether one was wanted.
func (p *Pool) addOne(ctx context.Context) bool {
	level, wanted := p.emptiest()
	if !wanted {
		return false
	}
	if seed, err := Search(ctx, level); err == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.ready[level] = append(p.ready[level], seed)
	}
	return true
}

func (p *Pool) emptiest() (emptiest engine.Level, found bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for level := range engine.Easiest + 1 {
		if count := len(p.ready[level]); count < p.wanted[level] && (!found || count <= len(p.ready[emptiest])) {
			emptiest, found = level, true
		}
	}
	return emptiest, found
}
