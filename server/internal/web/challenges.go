package web

import (
	"context"
	"time"

	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/views"
)

// challengeNewsLife is how long the home page mentions that a ghost was raced.
const challengeNewsLife = 48 * time.Hour

// challengers returns who raced a sender's ghosts, newest first, leaving out the challenges that are not wanted.
func challengers(ctx context.Context, archive *results.Archive, sender string, wanted func(results.Challenge) bool) (shown []views.Challenger, err error) {
	if sender == "" {
		return nil, nil
	}
	challenges, err := archive.Challenges(ctx, sender)
	for _, challenge := range challenges {
		if racer, ghost := challenge.Racer, challenge.Ghost; wanted(challenge) {
			shown = append(shown, views.Challenger{
				Racer: views.Racer{Name: challenge.Name, Avatar: challenge.Avatar, Left: racer.Left, Time: racer.Time, Place: racer.Place},
				Game:  challenge.Game, GhostPlace: ghost.Place, IsRepeat: challenge.IsRepeat, At: challenge.StartsAt,
			})
		}
	}
	return shown, err
}

func anyChallenge(results.Challenge) bool { return true }

func (h home) latestChallengers(ctx context.Context, sender string) ([]views.Challenger, error) {
	return challengers(ctx, h.archive, sender, func(challenge results.Challenge) bool {
		return h.clock.Now().Sub(challenge.StartsAt) < challengeNewsLife
	})
}
