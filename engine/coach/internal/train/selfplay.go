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
	memorySize = 1 << 18
	// strayShare of the rows are played at random, since the coach must also judge other players' boards.
	strayShare = 0.06
	// dullInterest keeps some decided games going, for the sake of the count of cards left.
	dullInterest = 0.003
	// curiosity is the most that is added at random to a board's log odds when choosing where to play on,
	// so that the runners-up are learned too.
	curiosity = 0.15
	// lateRows is how many of the last rows get a course's lateFocus.
	lateRows = 4
	// A lesson is recalled only from the latest part of the training, since older targets came from a worse network.
	recentPart = 32
)

// A lesson is a board about to be dealt on, and the best outlook in reach after one random deal.
// Before the last deal the target is exact.
type lesson struct {
	board  table.Board
	target network.Outlook
}

// selfPlay teaches a network from its own games, by temporal differences. Every row is drawn
// afresh from the unseen cards, so no numbered deal is ever trained on.
type selfPlay struct {
	course
	level engine.Level
	// dealt counts the rows dealt so far.
	dealt int

	random  *rand.Rand
	learner *network.Learner
	reach   table.Reach
	endgame table.Endgame
	ends    []int
	memory  []lesson
}

func newSelfPlay(level engine.Level, c course, start *network.Network, seed uint64) *selfPlay {
	s := &selfPlay{course: c, level: level, random: rand.New(rand.NewPCG(seed, uint64(level)))}
	if start == nil {
		start = network.Random(s.random)
	}
	s.learner = network.NewLearner(start)
	return s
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
	if board.RowsToCome() == 1 {
		win, left := s.endgame.TryEveryLastRow(&board)
		s.learn(lesson{board, network.Outlook{Win: win, Left: left}})
		return
	}
	dealt := board
	s.deal(&dealt)
	next, outlook, over := s.playRow(&dealt)
	s.learn(lesson{board, outlook})
	if over {
		return
	}
	now := interest(outlook) * math.Pow(s.lateFocus, float64(max(0, lateRows+1-next.RowsToCome())))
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
	s.reach.Explore(board)
	stops := s.reach.Stops
	if index, over := s.reach.Ending(); over {
		return next, network.Final(stops[index].Board.Left()), true
	}
	s.ends = s.ends[:0]
	chosen, mostLiking, bestScore := -1, 0.0, 0.0
	for i := range stops {
		if !stops[i].Board.MayDeal() {
			continue
		}
		s.ends = append(s.ends, i)
		outlook := s.learner.Judge(&stops[i].Board)
		// A small change in log odds moves a chance by that much times win × (1 − win).
		doubt := outlook.Win * (1 - outlook.Win)
		score := outlook.Score() - s.clutterCost*float64(stops[i].Board.Showing.Count())*doubt
		if chosen < 0 || score > bestScore {
			best, bestScore = outlook, score
		}
		if liking := score + curiosity*s.random.Float64()*doubt; chosen < 0 || liking > mostLiking {
			chosen, mostLiking = i, liking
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
	s.learner.Rate = s.firstRate * (1 - float32(s.dealt)/float32(s.rows))
	for range s.replays {
		age := s.random.IntN(min(1+s.dealt/recentPart, memorySize))
		recalled := &s.memory[(s.dealt-1-age)%memorySize]
		s.learner.Teach(&recalled.board, recalled.target)
	}
}
