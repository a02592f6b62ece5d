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
		"another format": bytes.Replace(file, []byte("format 1"), []byte("format 9"), 1),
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
	learner := NewLearner(rand.New(rand.NewPCG(1, 2)))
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
