package ratings

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
)

const (
	// LargestCircle is the most players in a room who are taken to know each other.
	LargestCircle = 32
	// RivalRaces is how many of the latest races against people make up the records against them.
	RivalRaces = 200
	// A regular rival has been met at least this often.
	regularAfter = 3
	mostRivals   = 8
)

// outcomeOf counts a shared first place as a win, unless everyone shared it.
func outcomeOf(game *results.Game, player results.Player) outcome {
	switch {
	case !game.Mode.Rules().IsShared() || len(game.Players) < 2:
		return noRace
	case player.Place == 1 && slices.ContainsFunc(game.Players, func(other results.Player) bool { return other.Place > 1 }):
		return wonRace
	}
	return lostRace
}

func hasRivals(game *results.Game) bool {
	people := 0
	for _, player := range game.Players {
		if player.Kind == "" {
			people++
		}
	}
	return people > 1 && people <= LargestCircle
}

// Wins is how many of some contests a player won.
type Wins struct{ Won, Played int }

func (w *Wins) add(isWon bool) {
	w.Played++
	if isWon {
		w.Won++
	}
}

// RacesIn counts the races against people or bots.
func RacesIn(history results.History) (races Wins) {
	for _, played := range history {
		if outcome := noteOn(played).outcome; outcome != noRace {
			races.add(outcome == wonRace)
		}
	}
	return races
}

// Cups counts the cups that are over, and in which the player had a rival.
func (b *Book) Cups(ctx context.Context, player string) (wins Wins, err error) {
	cups, err := b.archive.CupsOf(ctx, player, math.MaxInt32)
	for _, cup := range cups {
		table := cup.Table()
		own := slices.IndexFunc(table, func(total *room.Total) bool { return total.ID == player })
		if cup.IsOver() && own >= 0 && len(table) > 1 {
			wins.add(table[own].Place == 1 && table[len(table)-1].Place > 1)
		}
	}
	return wins, err
}

// Rival is a person, with the races in which the player was placed above them, below them and level with them.
type Rival struct {
	players.Player
	Won, Lost, Tied int
}

func (r Rival) races() int { return r.Won + r.Lost + r.Tied }

// Rivals returns the people whom a player has raced regularly, most met first.
func (b *Book) Rivals(ctx context.Context, player string, history results.History) (rivals []Rival, err error) {
	races := slices.DeleteFunc(slices.Clone(history), func(played results.Played) bool { return !noteOn(played).hasRivals })
	games, err := b.archive.GamesIn(ctx, races[:min(len(races), RivalRaces)])
	if err != nil {
		return nil, err
	}
	met := recordsIn(games, player)
	maps.DeleteFunc(met, func(_ string, rival Rival) bool { return rival.races() < regularAfter })
	known, err := b.players.Find(ctx, slices.Collect(maps.Keys(met)))
	for id, person := range known {
		rival := met[id]
		rival.Player = person
		rivals = append(rivals, rival)
	}
	slices.SortFunc(rivals, func(a, b Rival) int { return cmp.Or(b.races()-a.races(), cmp.Compare(a.ID, b.ID)) })
	return rivals[:min(len(rivals), mostRivals)], err
}

// recordsIn leaves out a rival whose name the host replaced, since the record would show it.
func recordsIn(games []*results.Game, player string) map[string]Rival {
	met := map[string]Rival{}
	for _, game := range games {
		own := game.Player(player)
		for _, other := range game.Players {
			if own == nil || other.ID == player || other.Kind != "" || other.Masked {
				continue
			}
			rival := met[other.ID]
			switch {
			case own.Place < other.Place:
				rival.Won++
			case own.Place > other.Place:
				rival.Lost++
			default:
				rival.Tied++
			}
			met[other.ID] = rival
		}
	}
	return met
}
