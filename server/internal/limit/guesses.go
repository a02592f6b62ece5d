package limit

import (
	"maps"
	"sync"
	"time"

	"github.com/acesup/acesup/server/internal/fault"
)

// provenFor outlasts an event, counted from the last time that an address used its code.
const provenFor = 12 * time.Hour

var errGuessing = fault.New(fault.RateLimited,
	"too many wrong codes have come from this network: check the code and try again, or scan the QR code")

// Guesses limits how many short codes an address can try. A code that an address has once got right
// costs it nothing from then on, so one guesser cannot shut out the class that shares their router.
// A nil Guesses allows everything.
type Guesses struct {
	tries *Rate

	mu        sync.Mutex
	proven    map[guess]time.Time
	forgotten time.Time
}

type guess struct{ address, code string }

// NewGuesses allows a burst of tries at once, and perSecond after that.
func NewGuesses(perSecond, burst int) *Guesses {
	return &Guesses{tries: NewRate("tries", perSecond, burst), proven: map[guess]time.Time{}}
}

// Take is called before a code is looked up, so that its refusal says nothing about the code.
func (g *Guesses) Take(address, code string) error {
	if g == nil {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if time.Since(g.proven[guess{address, code}]) > provenFor && g.tries.Take(address) != nil {
		return errGuessing
	}
	return nil
}

// Prove notes that an address knows a code.
func (g *Guesses) Prove(address, code string) {
	if g == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if time.Since(g.forgotten) > forgetInterval {
		maps.DeleteFunc(g.proven, func(_ guess, at time.Time) bool { return time.Since(at) > provenFor })
		g.forgotten = time.Now()
	}
	g.proven[guess{address, code}] = time.Now()
}
