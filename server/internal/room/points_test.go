package room

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPointsFollowTheExampleInTheRules(t *testing.T) {
	r := newCup(t, Friends, 1, "ann", "bob", "cat", "dan")
	r.round(map[string]int{"ann": 2, "bob": 1, "cat": 1, "dan": 0})
	r.wantTable("1 ann 100", "2 bob 63", "2 cat 63", "4 dan 25")
}

type plainTotal struct{ points, left int }

// plainRound scores a round straight from the words of docs/rules.md.
func plainRound(totals map[string]plainTotal, players []string, discards map[string]int) {
	for _, player := range players {
		total := totals[player]
		own, played := discards[player]
		share := 0.0
		for _, other := range discards {
			if other < own {
				share++
			} else if other == own {
				share += 0.5
			}
		}
		if played {
			// The share so far holds a half for being level with oneself.
			total.points += int(math.Floor(100*(share+0.5)/float64(len(discards)) + 0.5))
		}
		total.left += StartingCount - own
		totals[player] = total
	}
}

func TestTheTableAgreesWithAPlainComputation(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 2))
		var players []string
		for i := range pick(random, 1, 2, 3, 4, 8, 8, 40, 40, MaxSeats) {
			players = append(players, fmt.Sprint("player", i))
		}
		rounds := 1 + random.IntN(min(MaxRounds, 900/len(players)))
		r, totals, dealtIn := newCup(t, Presented, rounds, "presenter"), map[string]plainTotal{}, map[string]bool{}
		for range rounds {
			discards := map[string]int{}
			for i, player := range players {
				if i == 0 || random.IntN(4) > 0 {
					discards[player], dealtIn[player] = random.IntN(3), true
					_ = r.Apply(joining(player), r.Now)
				} else {
					_ = r.Apply(leaving(player), r.Now)
				}
			}
			r.round(discards)
			plainRound(totals, players, discards)
		}
		table := r.Cup.Table()
		equal(t, []any{len(table), r.Cup.IsOver()}, []any{len(dealtIn), true})
		equal(t, slices.IsSortedFunc(table, func(a, b *Total) int { return a.Place - b.Place }), true)
		for _, total := range table {
			own, place := totals[total.ID], 1
			for other := range dealtIn {
				if rival := totals[other]; rival.points > own.points || rival.points == own.points && rival.left < own.left {
					place++
				}
			}
			equal(t, []int{total.Points, total.Left, total.Place}, []int{own.points, own.left, place})
		}
	}
}
