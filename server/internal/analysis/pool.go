// Package analysis does all of the server's heavy work: winnable deals, bots' games, hints, win
// chances, reviews and grades. It shares one Pool, so that none of it can crowd out the moves.
package analysis

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/recent"
	"github.com/acesup/acesup/server/internal/room"
)

const (
	// More moves than this being stored at once mean that the machine or the store is falling behind.
	maxCalmMoves = 12
	// delayFactor bounds how long work waits for such moves, as a multiple of how long the last work took.
	delayFactor        = 9
	longestUrgentDelay = 25 * time.Millisecond
	delayStep          = time.Millisecond
	// While there has been a move within playedLately, background work rests for restFactor times as long as it ran.
	playedLately = time.Second
	restFactor   = 3
	// A rest is not worth its cost after less than shortestSpell. A spell that began before anyone played counts as longestSpell.
	shortestSpell, longestSpell = 300 * time.Microsecond, 20 * time.Millisecond
)

var errBusy = fault.New(fault.Unavailable, "the server has too many games to work out just now: try again in a moment")

// priority says who gets the next free processor.
type priority bool

const (
	// urgent work is what a player cannot play on without.
	urgent priority = true
	normal priority = false
)

// Pool lends out at most half of the processors, so that a move always finds one free.
// It is safe for concurrent use.
type Pool struct {
	// free holds a token for each idle processor. handOver passes one straight to urgent work.
	free, handOver chan struct{}
	// backgroundTurn is held by the one piece of background work that may wait for a processor, run or rest.
	backgroundTurn *semaphore.Weighted
	movesUnderWay  atomic.Int64
	// lastMove is in Unix nanoseconds.
	lastMove atomic.Int64
	// pendingDelay is the longest that the next work will wait for moves, in nanoseconds.
	pendingDelay atomic.Int64
	// assessors holds one for each processor, but for those that are in use or resting.
	assessors chan *coach.Assessor
	stories   *recent.Results[[room.Rows]int]
	reviews   reviews
	grades    *recent.Results[coach.Grade]
}

// NewPool returns an idle pool.
func NewPool() *Pool { return newPool(max(1, runtime.GOMAXPROCS(0)/2)) }

func newPool(processors int) *Pool {
	p := &Pool{free: make(chan struct{}, processors), handOver: make(chan struct{}), stories: recent.New[[room.Rows]int](storiesKept)}
	p.reviews, p.assessors = newReviews(), make(chan *coach.Assessor, processors)
	p.backgroundTurn, p.grades = semaphore.NewWeighted(1), recent.New[coach.Grade](gradesKept)
	for range processors {
		p.free <- struct{}{}
		p.assessors <- new(coach.Assessor)
	}
	return p
}

// GiveWayTo runs the storing of a move. While several are under way, new work is held back.
func (p *Pool) GiveWayTo(storeMove func()) {
	p.lastMove.Store(time.Now().UnixNano())
	p.movesUnderWay.Add(1)
	defer p.movesUnderWay.Add(-1)
	storeMove()
}

// do runs work on the caller's goroutine once a processor is free, unless the context ends first.
func (p *Pool) do(ctx context.Context, priority priority, work func()) error {
	// With a processor free too, the select would choose at random.
	if ctx.Err() != nil {
		return errBusy
	}
	var handOver chan struct{}
	if priority == urgent {
		handOver = p.handOver
	}
	select {
	case <-p.free:
	case <-handOver:
	case <-ctx.Done():
		return errBusy
	}
	defer p.release()
	delay := time.Duration(p.pendingDelay.Swap(0))
	if priority == urgent {
		delay = min(delay, longestUrgentDelay)
	}
	latest := time.Now().Add(delay)
	for p.movesUnderWay.Load() > maxCalmMoves && time.Now().Before(latest) && ctx.Err() == nil {
		time.Sleep(delayStep)
	}
	began := time.Now()
	work()
	p.pendingDelay.Add(delayFactor * int64(time.Since(began)))
	return nil
}

// doInBackground is do for work that no one waits for. The work calls giveWay often. While anyone is playing,
// that hands the processor back for a rest, so the work takes a small share of it and only in short spells.
func (p *Pool) doInBackground(ctx context.Context, work func(giveWay func())) error {
	if p.backgroundTurn.Acquire(ctx, 1) != nil {
		return errBusy
	}
	defer p.backgroundTurn.Release(1)
	select {
	case <-p.free:
	case <-ctx.Done():
		return errBusy
	}
	defer p.release()
	began := time.Now()
	work(func() {
		if spell := time.Since(began); spell > shortestSpell && time.Since(time.Unix(0, p.lastMove.Load())) < playedLately {
			p.release()
			time.Sleep(restFactor * min(spell, longestSpell))
			<-p.free
			began = time.Now()
		}
	})
	return nil
}

func (p *Pool) release() {
	select {
	case p.handOver <- struct{}{}:
	default:
		p.free <- struct{}{}
	}
}

// Hint returns the coach's move, if the position has one.
func (p *Pool) Hint(ctx context.Context, position engine.Position) (advice coach.Advice, found bool, err error) {
	err = p.do(ctx, urgent, func() { advice, found = coach.Hint(position) })
	return advice, found, err
}
