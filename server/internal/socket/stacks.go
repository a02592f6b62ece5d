package socket

import "iter"

// keptStacks is more than a busy node has messages under way at once.
const keptStacks = 32

// stacks lends out deep stacks, and is safe for concurrent use.
//
// A goroutine keeps the stack of its deepest call, which for a move is several times what a socket needs
// for waiting. So messages are handled on coroutines that all sockets share. Unlike a worker behind a
// channel, a coroutine runs at once on its caller's thread, and wakes no other.
type stacks chan *coroutine

type coroutine struct {
	work   func()
	resume func() (struct{}, bool)
	stop   func()
}

func newCoroutine() *coroutine {
	c := new(coroutine)
	c.resume, c.stop = iter.Pull(func(yield func(struct{}) bool) {
		for isWanted := true; isWanted; isWanted = yield(struct{}{}) {
			c.work()
		}
	})
	return c
}

// run returns when the work is done. It never waits for other work.
func (idle stacks) run(work func()) {
	var c *coroutine
	select {
	case c = <-idle:
	default:
		c = newCoroutine()
	}
	c.work = work
	c.resume()
	c.work = nil
	select {
	case idle <- c:
	default:
		c.stop()
	}
}

// stop ends the idle coroutines. No call of run may be under way.
func (idle stacks) stop() {
	for len(idle) > 0 {
		(<-idle).stop()
	}
}
