// Package limit keeps one address or player from crowding out the rest.
package limit

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/acesup/acesup/server/internal/fault"
)

const forgetInterval = time.Minute

// Limits are counted by each process. Those by address leave room for a full room of phones behind one router.
type Limits struct {
	Requests *Rate // by address: pages and API calls
	// Seats and Watchers count, by address, new sockets and the probes before them. They are apart from
	// Requests and from each other, so that no page left open can keep a player from their game.
	Seats, Watchers *Rate
	Players         *Rate // by address
	Rooms           *Rate // by address
	Messages        *Rate // by player, or by socket for an anonymous spectator
	Reactions       *Rate // by player
	// ChecksPace has a daily that was played at an inhuman pace marked as automated.
	ChecksPace bool
	// ShortCodes counts an address's tries at the codes of events.
	ShortCodes *Guesses
	// RecoveryCodes counts an address's wrong recovery codes, and Passkeys the prompts that it asks for.
	RecoveryCodes, Passkeys *Rate
}

// New returns the standard limits, or ones that allow everything.
func New(enabled bool) Limits {
	if !enabled {
		return Limits{}
	}
	return Limits{
		Requests:   NewRate("requests", 100, 5000),
		Seats:      NewRate("new sockets", 200, 3000),
		Watchers:   NewRate("new spectators", 100, 3000),
		Players:    NewRate("new players", 2, 700),
		Rooms:      NewRate("new rooms", 2, 200),
		Messages:   NewRate("messages", 50, 300),
		Reactions:  NewRate("reactions", 1, 3),
		ChecksPace: true,
		ShortCodes: NewGuesses(1, 600),

		RecoveryCodes: NewRate("wrong recovery codes from this network", 1, 20),
		Passkeys:      NewRate("requests for a passkey", 2, 700),
	}
}

// Rate is a token bucket for each key. A nil Rate allows everything.
type Rate struct {
	refusal   *fault.Error
	perSecond rate.Limit
	burst     int

	mu        sync.Mutex
	buckets   map[string]*rate.Limiter
	forgotten time.Time
}

// NewRate allows a burst at once, and perSecond after that.
func NewRate(what string, perSecond, burst int) *Rate {
	return &Rate{
		refusal:   fault.New(fault.RateLimited, "too many %s: the limit is %d a second, so wait a moment", what, perSecond),
		perSecond: rate.Limit(perSecond),
		burst:     burst,
		buckets:   map[string]*rate.Limiter{},
	}
}

// Take uses up one of the key's tokens, or returns the refusal.
func (r *Rate) Take(key string) error {
	if r == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Since(r.forgotten) > forgetInterval {
		// A full bucket is the same as none.
		maps.DeleteFunc(r.buckets, func(_ string, bucket *rate.Limiter) bool { return bucket.Tokens() >= float64(r.burst) })
		r.forgotten = time.Now()
	}
	if r.buckets[key] == nil {
		r.buckets[key] = rate.NewLimiter(r.perSecond, r.burst)
	}
	if !r.buckets[key].Allow() {
		return r.refusal
	}
	return nil
}

// Refund gives back a token that Take has just used, for a limit that counts only failures.
func (r *Rate) Refund(key string) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if bucket := r.buckets[key]; bucket != nil {
		bucket.AllowN(time.Now(), -1)
	}
}
