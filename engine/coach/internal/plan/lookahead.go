package plan

import (
	"math/rand/v2"

	"github.com/acesup/acesup/engine/coach/internal/network"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

const sampleSize = 128

type row = [table.Piles]table.Card

// tryEveryLastRow is exact: it plays out all 24 orders of the last four cards.
func (j *judge) tryEveryLastRow(board *table.Board) network.Outlook {
	win, left := j.endgame.TryEveryLastRow(board)
	return network.Outlook{Win: win, Left: left}
}

// sampleNextRow averages the best outlook after imagined deals. To keep the noise down, rival boards
// meet the same rows, and each unseen card lands on each pile equally often.
func (j *judge) sampleNextRow(board table.Board) network.Outlook {
	cards := board.Unseen.AppendCards(nil)
	random := rand.New(rand.NewPCG(uint64(board.Unseen), 0))
	var mean meanOutlook
	for mean.count < sampleSize {
		random.Shuffle(len(cards), func(a, b int) { cards[a], cards[b] = cards[b], cards[a] })
		for at := 0; at < len(cards); at += table.Piles {
			next := row(cards[at:])
			for range table.Piles {
				dealt := board
				dealt.Deal(next)
				mean.add(j.bestGlance(&dealt))
				next = row{next[1], next[2], next[3], next[0]}
			}
		}
	}
	return mean.outlook()
}

// bestGlance returns the best outlook in reach, by the network alone.
func (j *judge) bestGlance(board *table.Board) network.Outlook {
	j.reach.Explore(board)
	if index, over := j.reach.Ending(); over {
		return network.Final(j.reach.Stops[index].Board.Left())
	}
	best := network.Outlook{Win: -1}
	for i := range j.reach.Stops {
		if stop := &j.reach.Stops[i].Board; stop.WorthDealing() {
			if outlook := j.glance(stop); outlook.Score() > best.Score() {
				best = outlook
			}
		}
	}
	return best
}

type meanOutlook struct{ win, left, count float64 }

func (m *meanOutlook) add(outlook network.Outlook) {
	m.win += outlook.Win
	m.left += outlook.Left
	m.count++
}

func (m *meanOutlook) outlook() network.Outlook {
	return network.Outlook{Win: m.win / m.count, Left: m.left / m.count}
}
