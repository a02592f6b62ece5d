package room

import (
	"fmt"
	"testing"
	"time"
)

func fullRace(b *testing.B) *Room {
	r := New(Friends, "player0", "player0", noon)
	r.Public, r.Fair, r.Next = true, true, Settings{TimeLimit: time.Hour}
	for i := range MaxSeats {
		_ = r.Apply(joining(fmt.Sprint("player", i)), noon)
	}
	_ = r.Apply(Event{Kind: Started, Player: "player0", Race: 1, Seed: testSeed}, noon)
	if len(r.Race.Racers) != MaxSeats {
		b.Fatalf("%d were dealt in", len(r.Race.Racers))
	}
	return r
}

func BenchmarkAMoveInAFullRace(b *testing.B) {
	var r *Room
	for i := 0; b.Loop(); i++ {
		turn := i / MaxSeats % Friends.Rules().MaxMoves
		if turn == 0 && i%MaxSeats == 0 {
			r = fullRace(b)
		}
		move := moving(r.Race.Racers[i%MaxSeats].ID, 1, turn+1, []string{"x2", "u"}[turn%2])
		if err := r.Apply(move, r.Now.Add(time.Microsecond)); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkSeatingAFullRace(b *testing.B) {
	for b.Loop() {
		fullRace(b)
	}
}
