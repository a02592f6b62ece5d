package main

import (
	"math"
	"math/rand/v2"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/network"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

const (
	// memorySize is how many recent lessons are drawn from, which breaks up the likeness of one game's boards.
	memorySize = 1 << 15
	// strayShare of the rows are played at random, since the coach must also judge other players' boards.
	strayShare = 0.06
	// dullInterest keeps some decided games going, for the sake of the count of cards left.
	dullInterest = 0.003
	// firstRate is the learning rate at the start. It falls evenly to zero.
	firstRate = 0.5
)

// A lesson is a board about to be dealt on, and the best outlook in reach after one random deal.
type lesson struct {
	board  table.Board
	target network.Outlook
}

// selfPlay teaches a network from its own games, by temporal differences. Every row is drawn
// afresh from the unseen cards, so no numbered deal is ever trained on.
type selfPlay struct {
	level engine.Level
	// rows is how many rows to deal in all, and dealt how many have been.
	rows, dealt int

	random  *rand.Rand
	learner *network.Learner
	reach   table.Reach
	endgame table.Endgame
	ends    []int
	memory  []lesson
}

func newSelfPlay(level engine.Level, rows int, seed uint64) *selfPlay {
	random := rand.New(rand.NewPCG(seed, uint64(level)))
	return &selfPlay{level: level, rows: rows, random: random, learner: network.NewLearner(random)}
}

func (s *selfPlay) done() bool { return s.dealt >= s.rows }

// playGame learns from one opening and the futures that branch from it.
func (s *selfPlay) playGame() {
	board := table.Board{Level: s.level, Unseen: table.WholeDeck}
	s.deal(&board)
	if next, outlook, over := s.playRow(&board); !over {
		s.playOn(next, interest(outlook))
	}
}

// playOn deals on a board and learns from the result. It goes on with more futures when the game has
// grown more interesting and with fewer when it is all but decided, to spend its time where choices matter.
func (s *selfPlay) playOn(board table.Board, before float64) {
	dealt := board
	s.deal(&dealt)
	next, outlook, over := s.playRow(&dealt)
	s.learn(lesson{board, outlook})
	if over {
		return
	}
	now := interest(outlook)
	for range int(now/before + s.random.Float64()) {
		if !s.done() {
			s.playOn(next, now)
		}
	}
}

func interest(outlook network.Outlook) float64 {
	return math.Sqrt(float64(outlook.Win*(1-outlook.Win)) + dullInterest)
}

func (s *selfPlay) deal(board *table.Board) {
	var room [52]table.Card
	cards := board.Unseen.AppendCards(room[:0])
	for i := range table.Piles {
		j := i + s.random.IntN(len(cards)-i)
		cards[i], cards[j] = cards[j], cards[i]
	}
	board.Deal([table.Piles]table.Card(cards))
}

// playRow returns the board to deal on next and the best outlook in reach, or that the game is over.
func (s *selfPlay) playRow(board *table.Board) (next table.Board, best network.Outlook, over bool) {
	if board.Unseen == 0 {
		return next, network.Final(s.endgame.FewestLeft(board)), true
	}
	s.reach.Explore(board)
	stops := s.reach.Stops
	if index, over := s.reach.Ending(); over {
		return next, network.Final(stops[index].Board.Left()), true
	}
	s.ends = s.ends[:0]
	chosen := -1
	for i := range stops {
		if !stops[i].Board.MayDeal() {
			continue
		}
		s.ends = append(s.ends, i)
		if outlook := s.learner.Judge(&stops[i].Board); chosen < 0 || outlook.Score() > best.Score() {
			chosen, best = i, outlook
		}
	}
	if s.random.Float64() < strayShare {
		chosen = s.ends[s.random.IntN(len(s.ends))]
	}
	return stops[chosen].Board, best, false
}

func (s *selfPlay) learn(latest lesson) {
	if len(s.memory) < memorySize {
		s.memory = append(s.memory, latest)
	} else {
		s.memory[s.dealt%memorySize] = latest
	}
	s.dealt++
	s.learner.Rate = firstRate * (1 - float32(s.dealt)/float32(s.rows))
	recalled := &s.memory[s.random.IntN(len(s.memory))]
	s.learner.Teach(&recalled.board, recalled.target)
}
