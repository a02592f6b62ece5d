package results

import (
	"context"
	"slices"

	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
)

// publicRaces holds the latest games of public rooms.
var publicRaces = shortList{"races/public", 8}

func (a *Archive) addToPublicRaces(ctx context.Context, game *Game) error {
	if !game.Public || game.FewestLeft() == room.StartingCount {
		return nil
	}
	return publicRaces.add(ctx, a.store, game)
}

// PublicRace is a finished race as anyone may watch it. It has only as many racers as a spectator can
// follow, and none whom the host removed.
type PublicRace struct {
	*Game
	Report protocol.Game
	// Field is how many raced.
	Field int
}

// RecentPublicRaces returns the latest races of public rooms, newest first, under their players' present names.
func (a *Archive) RecentPublicRaces(ctx context.Context) (races []PublicRace, err error) {
	games, err := publicRaces.games(ctx, a)
	if err != nil {
		return nil, err
	}
	for _, game := range games {
		race, err := a.present(ctx, game)
		if err != nil {
			return nil, err
		}
		if len(race.Players) > 0 {
			races = append(races, race)
		}
	}
	return races, nil
}

// Present describes a finished race without storing it.
func (a *Archive) Present(ctx context.Context, race *room.Race) (PublicRace, error) {
	return a.present(ctx, gameOf(race))
}

func (a *Archive) present(ctx context.Context, game *Game) (PublicRace, error) {
	shown := slices.DeleteFunc(slices.Clone(game.Players), func(player Player) bool { return player.Removed })
	// Seat order does not give the winner away, so it is kept where everyone fits.
	if len(shown) > room.MaxFollowed {
		slices.SortStableFunc(shown, func(a, b Player) int { return a.Place - b.Place })
		shown = shown[:room.MaxFollowed]
	}
	race := PublicRace{Game: &Game{Terms: game.Terms, Players: shown}, Field: len(game.Players)}
	var err error
	race.Report, err = a.Report(ctx, race.Game)
	return race, err
}
