package results

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// challengesTo holds the latest games that others played against any of a sender's ghosts.
func challengesTo(sender string) shortList { return shortList{"challenges/" + sender, 30} }

// challenge returns the two sides of a race against someone else's ghost, if its sender is to be told of it.
func (g *Game) challenge() (racer, ghost Player, found bool) {
	for _, player := range g.Players {
		if player.Kind == room.GhostKind {
			ghost = player
		} else {
			racer = player
		}
	}
	return racer, ghost, g.TellsSender && ghost.ID != "" && racer.ID != ghost.Person()
}

func (a *Archive) addToChallenges(ctx context.Context, game *Game) error {
	_, ghost, found := game.challenge()
	if !found {
		return nil
	}
	sender := ghost.Person()
	if known, err := a.players.Find(ctx, []string{sender}); err != nil || known[sender].ID == "" {
		return err
	}
	return challengesTo(sender).add(ctx, a.store, game)
}

func (a *Archive) forgetChallenges(ctx context.Context, sender string) error {
	return store.Drain(ctx, a.store, challengesTo(sender).set, func(string) error { return nil })
}

// Challenge is one race against a ghost, as its sender is told of it.
type Challenge struct {
	Game         string
	Level        engine.Level
	StartsAt     time.Time
	Name, Avatar string
	Racer, Ghost Player
	// IsRepeat means that the racer had met this deal in an earlier challenge on the list.
	IsRepeat bool
	seed     engine.Seed
}

// IsTo reports whether the challenge was on a ghost's deal.
func (c Challenge) IsTo(ghost Ghost) bool {
	return c.seed == ghost.Game.Seed && c.Level == ghost.Game.Level
}

// Challenges returns the latest races against a sender's ghosts, newest first, under the racers' present names.
func (a *Archive) Challenges(ctx context.Context, sender string) (challenges []Challenge, err error) {
	games, err := challengesTo(sender).games(ctx, a)
	if err != nil || len(games) == 0 {
		return nil, err
	}
	var racers []string
	for _, game := range games {
		racer, ghost, _ := game.challenge()
		racers = append(racers, racer.ID)
		challenges = append(challenges, Challenge{Game: game.ID, Level: game.Level, StartsAt: game.StartsAt, Racer: racer, Ghost: ghost, seed: game.Seed})
	}
	known, err := a.players.Find(ctx, racers)
	for i := range challenges {
		c := &challenges[i]
		c.Name, c.Avatar = cmp.Or(known[c.Racer.ID].Name, room.Anonymous), known[c.Racer.ID].ShownAvatar()
		c.IsRepeat = slices.ContainsFunc(challenges[i+1:], func(earlier Challenge) bool { return earlier.Racer.ID == c.Racer.ID && earlier.seed == c.seed })
	}
	return challenges, err
}
