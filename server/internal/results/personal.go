package results

import (
	"context"
	"slices"

	"github.com/acesup/acesup/server/internal/store"
)

// PlayedBy returns a player's part in the game as their history has it, or soon will.
func (g *Game) PlayedBy(player Player) Played {
	return Played{
		Game: g.ID, Level: g.Level, Result: player.Result, Assisted: player.Assisted, Day: g.Day, Group: g.Group, cursor: store.NewestFirst(g.StartsAt),
	}
}

// IsLate reports whether one of the site's dailies was started after its own day, and so is not ranked.
func (p Played) IsLate() bool { return p.cursor <= store.NewestFirst((p.Day + 1).Start()) }

// isBefore goes by when each count was reached, since a game of practice can stay open while others are played.
func (p Played) isBefore(other Played) bool {
	return p.cursor-p.Time.Microseconds() > other.cursor-other.Time.Microseconds()
}

// BestBeatenBy returns the personal best that a game beat when it was played. A first game beats none.
func (h History) BestBeatenBy(game Played) (old Played, found bool) {
	earlier := slices.DeleteFunc(slices.Clone(h), func(played Played) bool { return !played.isBefore(game) })
	old = earlier.Tally(game.Level).Best
	return old, old.Game != "" && append(earlier, game).Tally(game.Level).Best.Game == game.Game
}

// IsUnlisted reports whether the operator keeps a player off the leaderboards.
func (a *Archive) IsUnlisted(ctx context.Context, player string) (bool, error) {
	return store.Holds(ctx, a.store, unlistedSet, player)
}
