package network

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

func TestWeightsFilesRoundTripAndOthersAreRefused(t *testing.T) {
	file, err := embedded.ReadFile("weights/" + FileName(engine.Easy))
	if err != nil || !bytes.Equal(Trained(engine.Easy).Encode(), file) {
		t.Fatalf("the file did not survive decoding and encoding: %v", err)
	}
	for name, bad := range map[string][]byte{
		"empty":          nil,
		"cut short":      file[:len(file)-1],
		"another format": bytes.Replace(file, []byte("format 2"), []byte("format 9"), 1),
	} {
		if _, err := Decode(bad); err == nil {
			t.Errorf("a file that is %s was accepted", name)
		}
	}
}

func TestALearnerTellsTwoBoardsApart(t *testing.T) {
	targets := map[int]Outlook{table.Two: {Win: 0.1, Left: 9}, table.Ace: {Win: 0.8, Left: 2}}
	boardOf := func(rank int) *table.Board {
		board := table.Board{Unseen: table.WholeDeck}
		board.Deal([4]table.Card{table.NewCard(rank, 0), table.NewCard(rank, 1), table.NewCard(9, 2), table.NewCard(9, 3)})
		return &board
	}
	learner := NewLearner(Random(rand.New(rand.NewPCG(1, 2))))
	learner.Rate = 0.1
	for range 1000 {
		for _, rank := range []int{table.Two, table.Ace} {
			learner.Teach(boardOf(rank), targets[rank])
		}
	}
	for rank, want := range targets {
		if got := learner.Judge(boardOf(rank)); math.Abs(got.Win-want.Win) > 0.02 || math.Abs(got.Left-want.Left) > 0.5 {
			t.Errorf("learned %+v, want %+v", got, want)
		}
	}
}

func TestLogisticFollowsTheTrueCurve(t *testing.T) {
	for logOdds := -40.0; logOdds <= 40; logOdds += 0.125 {
		if got, want := logistic(logOdds), 1/(1+math.Exp(-logOdds)); math.Abs(got-want) > 1e-7 || got <= 0 || got >= 1 {
			t.Errorf("logistic(%v) = %v, want %v", logOdds, got, want)
		}
	}
}

// Bots, reviews and ratings must come out the same on every node, so this holds on any processor.
// New weights need a new digest.
func TestOutlooksAreTheSameToTheLastBitEverywhere(t *testing.T) {
	const want uint64 = 0x91ee56095d0ec3db
	var digest uint64
	var reach table.Reach
	for level := range engine.Easiest + 1 {
		evaluator := Evaluator{Network: Trained(level)}
		for range 10 {
			board := table.Board{Level: level, Unseen: table.WholeDeck}
			for board.RowsToCome() > 1 {
				cards := board.Unseen.AppendCards(nil)
				rand.New(rand.NewPCG(digest, 0)).Shuffle(len(cards), func(a, b int) { cards[a], cards[b] = cards[b], cards[a] })
				board.Deal([table.Piles]table.Card(cards))
				reach.Explore(&board)
				board = reach.Stops[len(reach.Stops)-1].Board
				outlook := evaluator.Judge(&board)
				digest = table.Scramble(table.Scramble(digest^math.Float64bits(outlook.Win)) ^ math.Float64bits(outlook.Left))
			}
		}
	}
	if digest != want {
		t.Errorf("the digest is %#x, want %#x", digest, want)
	}
}
