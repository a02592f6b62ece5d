package analysis

import (
	"context"
	"crypto/rand"
	mathrand "math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
)

// DefaultReserve is how many winnable deals of each level a node keeps ready at first.
const DefaultReserve = 4

// A level's reserve doubles whenever it runs low, up to this size.
const maxReserve = 256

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

// Deals finds secret deals that the coach wins without seeing the stock, and keeps some ready in
// memory. It is safe for concurrent use.
type Deals struct {
	pool     *Pool
	reserves [engine.Easiest + 1]reserve
	wake     chan struct{}
	stop     context.CancelFunc
	searches sync.WaitGroup
}

// reserve holds one level's deals. Its channels serve those who wait in the order that they came.
type reserve struct {
	// hurried has no buffer, so that an easier deal found for someone who waits goes to no one else.
	ready, hurried  chan engine.Seed
	wanted, waiting atomic.Int64
}

// NewDeals returns with one deal of each level ready, and finds the rest in the background.
// With a size of 0 it searches only while someone waits.
func NewDeals(ctx context.Context, pool *Pool, size int) *Deals {
	d := &Deals{pool: pool, wake: make(chan struct{}, cap(pool.free))}
	for level := range d.reserves {
		d.reserves[level].ready, d.reserves[level].hurried = make(chan engine.Seed, maxReserve), make(chan engine.Seed)
		d.reserves[level].wanted.Store(int64(size))
		for size > 0 && len(d.reserves[level].ready) == 0 && ctx.Err() == nil {
			d.try(engine.Level(level), normal)
		}
	}
	ctx, d.stop = context.WithCancel(context.WithoutCancel(ctx))
	for range cap(pool.free) {
		d.searches.Go(func() { d.search(ctx) })
	}
	return d
}

// Close stops the search.
func (d *Deals) Close() {
	d.stop()
	d.searches.Wait()
}

// Take returns a winnable deal if one is ready, and never waits.
func (d *Deals) Take(level engine.Level) (seed engine.Seed, found bool) {
	defer d.wakeSearch()
	r := &d.reserves[level]
	if wanted := r.wanted.Load(); int64(len(r.ready)) <= wanted/2 {
		r.wanted.Store(min(maxReserve, 2*wanted))
	}
	select {
	case seed = <-r.ready:
		return seed, true
	default:
		return seed, false
	}
}

// TakeSpare is like Take, but only from a full reserve that has another deal left for a race.
func (d *Deals) TakeSpare(level engine.Level) (seed engine.Seed, found bool) {
	if r := &d.reserves[level]; int64(len(r.ready)) < max(2, r.wanted.Load()) {
		return seed, false
	}
	return d.Take(level)
}

// Await is like Take, but waits for a deal until the context ends.
func (d *Deals) Await(ctx context.Context, level engine.Level) (engine.Seed, error) {
	if seed, found := d.Take(level); found {
		return seed, nil
	}
	r := &d.reserves[level]
	r.waiting.Add(1)
	defer r.waiting.Add(-1)
	d.wakeSearch()
	select {
	case seed := <-r.ready:
		return seed, nil
	case seed := <-r.hurried:
		return seed, nil
	case <-ctx.Done():
		return engine.Seed{}, ctx.Err()
	}
}

// Search is like Await, for a deal that many will play: if none is ready, it does not settle for an easier one.
func (d *Deals) Search(ctx context.Context, level engine.Level) (seed engine.Seed, err error) {
	seed, won := d.Take(level)
	for !won && err == nil {
		seed = SecretSeed()
		err = d.pool.do(ctx, urgent, func() { won = wins(seed, level, coach.Expert) })
	}
	return seed, err
}

func (d *Deals) wakeSearch() {
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

// search tries one shuffle for each turn in the pool, so that other work can come between.
func (d *Deals) search(ctx context.Context) {
	for ctx.Err() == nil {
		if level, priority, needed := d.mostNeeded(); needed {
			// The only error is the end of the context, which ends the loop too.
			_ = d.pool.do(ctx, priority, func() { d.try(level, priority) })
			continue
		}
		select {
		case <-d.wake:
		case <-ctx.Done():
		}
	}
}

// mostNeeded prefers a level that someone waits for, and otherwise the one with the fewest deals.
func (d *Deals) mostNeeded() (emptiest engine.Level, _ priority, needed bool) {
	fewest := int64(maxReserve)
	// The easier levels come first, since their deals are found at once.
	for step := range engine.Easiest + 1 {
		level := engine.Easiest - step
		r := &d.reserves[level]
		switch count := int64(len(r.ready)); {
		case count < r.waiting.Load():
			return level, urgent, true
		case count < min(fewest, r.wanted.Load()):
			emptiest, fewest, needed = level, count, true
		}
	}
	return emptiest, normal, needed
}

// candidate is any shuffle, unless someone is waiting. Then it is one that a novice wins, which takes
// about as long to find as one game of the coach's, and makes the search several times as fast.
// Such deals are easier than most that are winnable, so the reserve is not filled with them.
func candidate(level engine.Level, priority priority) engine.Seed {
	for {
		seed := SecretSeed()
		if priority == normal || wins(seed, level, coach.Novice) {
			return seed
		}
	}
}

func wins(seed engine.Seed, level engine.Level, strength coach.Strength) bool {
	_, left := coach.Play(seed, level, coach.Style{Strength: strength, Salt: secretSalt()})
	return left == 0
}

func (d *Deals) try(level engine.Level, priority priority) {
	found := d.reserves[level].ready
	if priority == urgent {
		found = d.reserves[level].hurried
	}
	if seed := candidate(level, priority); wins(seed, level, coach.Expert) {
		select {
		case found <- seed:
		default:
		}
	}
}
