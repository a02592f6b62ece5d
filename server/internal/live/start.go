package live

import (
	"cmp"
	"context"
	"crypto/rand"
	"math"
	mathrand "math/rand/v2"
	"strconv"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/room"
)

const (
	gameIDLength = 16
	// longestSearch leaves time to store the start within cluster.StoreTimeout.
	longestSearch = 4 * time.Second
)

// start adds to a start what the fold cannot choose for itself: the game's ID, its deal and the
// games of its bots and rivals. A start of race 0 means the next race.
func (r *openRoom) start(ctx context.Context, event room.Event) error {
	r.replica.Inspect(func(state *room.Room) { event.Race = cmp.Or(event.Race, state.Race.Number+1) })
	if err := r.replica.Check(ctx, event); err != nil {
		return err
	}
	var next room.Settings
	var rules room.Rules
	var bots map[string]string
	var begins, replaces, public bool
	r.replica.Inspect(func(state *room.Room) {
		// Settings that are wrong have failed the check.
		next, _ = state.SettingsFor(event)
		rules, bots, public = state.Mode.Rules(), state.Bots(), state.Public
		begins, replaces = state.IsStartedBy(event), state.Phase == room.Racing
	})
	if !begins {
		return r.commit(ctx, event)
	}
	if replaces && rules.IsShared() {
		// The abandoned race is ended by an event of its own, so that viewers are told its result.
		if err := r.act(ctx, room.Event{Kind: room.Ended, Player: event.Player, Race: event.Race - 1}); room.UnlessNoChange(err) != nil {
			return err
		}
	}
	if err := r.deal(ctx, &event, next, rules, bots); err != nil {
		return err
	}
	if rules.RacesMembers {
		if err := r.addRivals(ctx, &event); err != nil {
			return err
		}
	}
	if public {
		// It is listed first, so that whoever hears that it has begun finds it on /watch.
		if err := r.setAlarm(ctx, event.Race, r.Store.Now().Add(r.Node.Lease), public); err != nil {
			return err
		}
	}
	return r.commit(ctx, event)
}

func (r *openRoom) deal(ctx context.Context, event *room.Event, next room.Settings, rules room.Rules, bots map[string]string) (err error) {
	event.Game, event.Seed, event.Scripts = rand.Text()[:gameIDLength], analysis.SecretSeed(), map[string]*room.Script{}
	// These are named in the event, so that a change of settings on its way cannot put the bots' games on another deal.
	event.Change.Level, event.Change.Seed = new(next.Level.String()), new(next.Seed.String())
	switch {
	case next.HasSeed():
		event.Seed = next.Seed
	case next.Winnable:
		r.findWinnable(ctx, event, next)
	case rules.Casual:
		// The seed is no secret, and a number is easy to pass on.
		event.Seed, err = engine.ParseSeed(strconv.Itoa(1 + mathrand.IntN(math.MaxInt32)))
	}
	for id, strength := range bots {
		if err == nil {
			event.Scripts[id], err = r.Analysis.BotGame(ctx, event.Seed, next.Level, strength)
		}
	}
	return err
}

// findWinnable spends the countdown on the search if no deal is ready. It does so before the
// countdown is announced, since that announcement commits to the seed. If it finds none, any shuffle is played.
func (r *openRoom) findWinnable(ctx context.Context, event *room.Event, next room.Settings) {
	ctx, cancel := context.WithTimeout(ctx, min(next.Countdown, longestSearch))
	defer cancel()
	began := time.Now()
	if seed, err := r.Deals.Await(ctx, next.Level); err == nil {
		event.Seed, event.Winnable = seed, true
	}
	event.Searched = time.Since(began).Truncate(time.Millisecond)
}

func (r *openRoom) addBot(ctx context.Context, event room.Event) (err error) {
	r.replica.Inspect(func(state *room.Room) { event.Target, err = state.NextBotID(event.Name) })
	if err != nil {
		return err
	}
	return r.commit(ctx, event)
}

// selfStart begins the race of a room that needs no host, with bots if no rival has come.
// Every node that has the room open sends the same events, and the fold takes each once.
func (r *openRoom) selfStart(ctx context.Context) error {
	var at time.Time
	var alone, ok bool
	var waiter string
	var level engine.Level
	start := room.Event{Kind: room.Started, ByRoom: true}
	r.replica.Inspect(func(state *room.Room) {
		at, alone, ok = state.SelfStart()
		start.Race, waiter, level = state.Race.Number+1, state.Waiter(), state.Next.Level
	})
	if !ok || r.Store.Now().Before(at) {
		return nil
	}
	if alone {
		rating, err := r.Ratings.RatingAt(ctx, level, waiter)
		if err != nil {
			return err
		}
		for _, bot := range room.BotsNear(rating) {
			if err := r.commit(ctx, room.Event{Kind: room.BotAdded, ByRoom: true, Target: bot}); room.UnlessNoChange(err) != nil {
				return err
			}
		}
	}
	return room.UnlessNoChange(r.start(ctx, start))
}
