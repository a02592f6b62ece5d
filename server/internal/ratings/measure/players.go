package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/ratings"
	"github.com/acesup/acesup/server/internal/room"
)

// player is a simulated player after their games.
type player struct {
	// number is shared by the players of each strength who had the same deals.
	number       int
	rating, left float64
}

func byRating(p player) float64 { return p.rating }
func byCards(p player) float64  { return -p.left }

// field is the simulated players of one strength.
type field struct {
	games []game
	// lucky had the kinder half of the deals, and unlucky the rest.
	players, lucky, unlucky []player
}

// simulate gives every strength the same deals, and each of its players some of their own. A deal's kindness
// is judged by the cards that the other two strengths left on it, so a player's own choices do not enter it.
func simulate(level engine.Level, players, games int) []field {
	fields, leftByAll := make([]field, len(strengths)), make([]int, players*games)
	for i, strength := range strengths {
		fields[i].games = playDeals(bot(strength), level, 0, players*games)
		for deal, g := range fields[i].games {
			leftByAll[deal] += g.left
		}
	}
	for i := range fields {
		f := &fields[i]
		deals := make([]int, players*games)
		for deal := range deals {
			deals[deal] = deal
		}
		f.players = f.rate(level, deals, games)
		slices.SortStableFunc(deals, func(a, b int) int { return cmp.Compare(leftByAll[a]-f.games[a].left, leftByAll[b]-f.games[b].left) })
		sorted := f.rate(level, deals, games)
		f.lucky, f.unlucky = sorted[:players/2], sorted[players/2:]
	}
	return fields
}

// rate hands out the deals in order, so many to each player.
func (f *field) rate(level engine.Level, deals []int, games int) (players []player) {
	for own := range slices.Chunk(deals, games) {
		average := ratings.NewAverage(level)
		for _, deal := range own {
			average.Add(f.games[deal].grade)
		}
		left := mean(own, func(deal int) float64 { return float64(f.games[deal].left) })
		players = append(players, player{len(players), float64(average.Rating().Rating), left})
	}
	return players
}

// percentOrdered goes through all pairs who had different deals, and counts a tie as half right.
func percentOrdered(weaker, stronger []player, by func(player) float64) float64 {
	var right, pairs float64
	for _, weak := range weaker {
		for _, strong := range stronger {
			if weak.number != strong.number {
				right += float64(1+cmp.Compare(by(strong), by(weak))) / 2
				pairs++
			}
		}
	}
	return 100 * right / pairs
}

func playersTable(level engine.Level, players, games int) string {
	text := fmt.Sprintf("\n%v: %d players of each strength, after %d games\n", level, players, games) +
		"| Bot | Accuracy | Rating | Deviation | Above the weaker bot by rating | By cards left | Rating, lucky / unlucky | Cards left, lucky / unlucky |\n" +
		"|---|---|---|---|---|---|---|---|\n"
	fields := simulate(level, players, games)
	for i, f := range fields {
		rating, ordered := mean(f.players, byRating), "| | "
		deviation := math.Sqrt(mean(f.players, func(p player) float64 { return (p.rating - rating) * (p.rating - rating) }))
		if i > 0 {
			weaker := fields[i-1].players
			ordered = fmt.Sprintf("| %.1f%% | %.1f%% ", percentOrdered(weaker, f.players, byRating), percentOrdered(weaker, f.players, byCards))
		}
		text += fmt.Sprintf("| %s | %.1f | %.0f | %.0f %s| %.0f / %.0f | %.1f / %.1f |\n", room.BotStrengths[i].Name, meanAccuracy(f.games), rating, deviation, ordered,
			mean(f.lucky, byRating), mean(f.unlucky, byRating), -mean(f.lucky, byCards), -mean(f.unlucky, byCards))
	}
	return text
}
