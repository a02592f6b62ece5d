//go:build integration

package e2e

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// export holds the parts of a player's export that the feed's readers make.
type export struct {
	Games      []struct{ ID string }
	Accuracies map[string]int
	Ratings    map[string]rating
	Cups       []struct {
		ID    string
		Games []string
		Table []CupRow
	}
}

type rating struct{ Rating, Games int }

func exportOf(t *testing.T, server API, player Player) (file export) {
	server.Get(t, player, "/me/export").Want(t, http.StatusOK).Into(t, &file)
	return file
}

// historyOf returns a player's games, oldest first. Their page must count so many, and each must have been graded.
func historyOf(t *testing.T, server API, player Player, count int) (games []string) {
	server.Get(t, player, "/me").Want(t, http.StatusOK, fmt.Sprintf("Hardest</th><td>%d</td>", count))
	file := exportOf(t, server, player)
	for _, game := range slices.Backward(file.Games) {
		games = append(games, game.ID)
	}
	Equal(t, len(file.Accuracies), count)
	return games
}

// wantRating waits for the rating that a room shows, which must then be the one that the whole history gives.
// Call it before asking for the player's own pages, since those rate any game that the reader has missed.
func wantRating(t *testing.T, server API, player Player, room string, games int) {
	var shown struct{ Ratings map[string]rating }
	Eventually(t, fmt.Sprintf("the reader has rated the %d games of %s", games, player.Name), func() bool {
		server.Get(t, player, "/api/v1/rooms/"+room+"/ratings").Want(t, http.StatusOK).Into(t, &shown)
		return shown.Ratings[player.ID].Games >= games
	})
	Equal(t, shown.Ratings[player.ID].Games, games)
	Equal(t, exportOf(t, server, player).Ratings["hardest"], shown.Ratings[player.ID])
}

// pointsFor scores a round of a cup, or a group's day, as docs/rules.md has it.
func pointsFor(places map[string]Seat) map[string]int {
	points := map[string]int{}
	for id, own := range places {
		share := 1.0
		for other, seat := range places {
			if seat.Place > own.Place {
				share++
			} else if seat.Place == own.Place && other != id {
				share += 0.5
			}
		}
		points[id] = int(math.Round(100 * share / float64(len(places))))
	}
	return points
}

// cupScore is what a cup's rounds add up to.
type cupScore struct {
	games  []string
	points map[string]int
}

func (s *cupScore) add(round ending) {
	s.games = append(s.games, round.game)
	for id, points := range pointsFor(round.places) {
		s.points[id] += points
	}
}

func pointsIn(table []CupRow) map[string]int {
	points := map[string]int{}
	for _, row := range table {
		points[row.ID] = row.Points
	}
	return points
}

// wantCups wants a player's stored cups to be those in which they have points, each with every round once.
func wantCups(t *testing.T, server API, player Player, played map[string]*cupScore) {
	stored, own := exportOf(t, server, player).Cups, 0
	for _, score := range played {
		own += min(1, score.points[player.ID])
	}
	Equal(t, len(stored), own)
	for _, cup := range stored {
		Equal(t, &cupScore{cup.Games, pointsIn(cup.Table)}, played[cup.ID])
	}
}
