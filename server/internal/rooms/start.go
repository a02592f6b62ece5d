package rooms

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"math"
	mathrand "math/rand/v2"
	"strconv"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/dealer"
	race "github.com/acesup/acesup/server/internal/room"
)

const gameIDLength = 16

// prepare adds to an event what the fold cannot choose for itself.
func (r *room) prepare(event *race.Event) (err error) {
	r.inspect(func(state *race.Room) {
		switch {
		case event.Kind == race.Started:
			event.Race = cmp.Or(event.Race, state.Race.Number+1)
			event.Game, event.Seed = rand.Text()[:gameIDLength], dealer.SecretSeed()
		case event.Kind == race.BotAdded && event.Target == "":
			event.Target, err = state.NextBotID(event.Name)
		}
	})
	return err
}

// clearTable ends an abandoned race before a start replaces it, so that viewers are told its result.
func (r *room) clearTable(ctx context.Context, start race.Event) error {
	racing := false
	r.inspect(func(state *race.Room) {
		racing = state.Mode.Rules().IsShared() && state.Phase == race.Racing && state.IsStartedBy(start)
	})
	if !racing {
		return nil
	}
	err := r.commit(ctx, race.Event{Kind: race.Ended, Player: start.Player, Race: start.Race - 1})
	if errors.Is(err, race.ErrNoChange) {
		return nil
	}
	return err
}

// deal gives a start that has passed its check a fitting deal, and the bots their games.
func (r *room) deal(event *race.Event) (err error) {
	var next race.Settings
	var mode race.Mode
	var bots map[string]string
	r.inspect(func(state *race.Room) {
		if state.IsStartedBy(*event) {
			mode, bots = state.Mode, state.Bots()
			next, err = state.SettingsFor(*event)
		}
	})
	if err != nil || mode == "" {
		return err
	}
	// Named in the event, so that a change of settings on its way cannot put the bots' games on another deal.
	event.Change.Level, event.Change.Seed = new(next.Level.String()), new(next.Seed.String())
	switch {
	case next.Seed != engine.Seed{}:
		event.Seed = next.Seed
	case next.Winnable:
		event.Seed, event.Winnable = r.hub.deals.Draw(next.Level)
	case mode.Rules().Casual:
		// A practice seed is no secret, and a number is easy to pass on.
		event.Seed, err = engine.ParseSeed(strconv.Itoa(1 + mathrand.IntN(math.MaxInt32)))
	}
	event.Scripts = map[string]*race.Script{}
	for id, strength := range bots {
		event.Scripts[id] = dealer.BotGame(event.Seed, next.Level, strength)
	}
	return err
}

// selfStart begins the race of a room that needs no host, with bots if no rival has come.
// Every node that has the room open sends the same events, and the fold takes each once.
func (r *room) selfStart(ctx context.Context) error {
	var events []race.Event
	r.inspect(func(state *race.Room) {
		at, alone, ok := state.SelfStart()
		if !ok || r.hub.Now().Before(at) {
			return
		}
		if alone {
			events = []race.Event{{Kind: race.BotAdded, Target: "bot-club-1"}, {Kind: race.BotAdded, Target: "bot-novice-1"}}
		}
		events = append(events, race.Event{Kind: race.Started, Race: state.Race.Number + 1})
	})
	for _, event := range events {
		event.ByRoom = true
		if err := r.commit(ctx, event); err != nil && !errors.Is(err, race.ErrNoChange) {
			return err
		}
	}
	return nil
}
