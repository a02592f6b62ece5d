package main

import (
	"errors"
	"slices"
	"testing"
)

func TestWrongPlacesAndTotalsAreCaught(t *testing.T) {
	round := []standing{
		{ID: "ann", Left: 0, Time: 900, Place: 1}, {ID: "bob", Left: 5, Time: 100, Place: 2},
		{ID: "cat", Left: 5, Time: 100, Place: 2}, {ID: "dan", Left: 5, Time: 101, Place: 4},
	}
	rounds, table := [][]standing{round, round}, []total{{"ann", 200, 1}, {"bob", 126, 2}, {"cat", 126, 2}, {"dan", 50, 4}}
	if err := errors.Join(checkPlaces(round), checkTable(table, rounds)); err != nil {
		t.Fatal(err)
	}
	for _, place := range []int{2, 3} {
		wrong := slices.Clone(round)
		if wrong[3].Place = place; checkPlaces(wrong) == nil {
			t.Errorf("the slowest passed in place %d", place)
		}
	}
	for name, wrong := range map[string][]total{
		"a half rounded down": {table[0], {"bob", 124, 2}, table[2], table[3]},
		"a tie broken":        {table[0], table[1], {"cat", 126, 3}, table[3]},
		"the wrong order":     {table[3], table[1], table[2], table[0]},
		"a missing row":       table[:3],
	} {
		if checkTable(wrong, rounds) == nil {
			t.Errorf("%s passed", name)
		}
	}
}
