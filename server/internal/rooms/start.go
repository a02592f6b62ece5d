package rooms

import (
	"cmp"
	"crypto/rand"
	"math"
	mathrand "math/rand/v2"
	"strconv"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/race"
)

const gameIDLength = 16

// SecretSeed draws a text seed of at least 128 random bits.
func SecretSeed() (engine.Seed, error) { return engine.ParseSeed(rand.Text()) }

// prepareStart adds the randomness that the fold cannot make for itself.
func (r *room) prepareStart(event *race.Event) (err error) {
	practice := false
	r.inspect(func(state *race.Room) {
		event.Race, practice = cmp.Or(event.Race, state.Race.Number+1), state.Mode == race.Practice
	})
	event.Game = rand.Text()[:gameIDLength]
	if practice {
		// A practice seed is no secret, and a number is easy to pass on.
		event.Seed, err = engine.ParseSeed(strconv.Itoa(1 + mathrand.IntN(math.MaxInt32)))
	} else {
		event.Seed, err = SecretSeed()
	}
	return err
}
