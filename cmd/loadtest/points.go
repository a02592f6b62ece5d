package main

import (
	"fmt"
	"math"
)

// This file scores a cup straight from docs/rules.md, and shares no code with the server.

// total is one row of a cup's table.
type total struct {
	ID     string `json:"id"`
	Points int    `json:"points"`
	Place  int    `json:"place"`
}

func countOf[T any](items []T, matches func(T) bool) (count int) {
	for _, item := range items {
		if matches(item) {
			count++
		}
	}
	return count
}

// checkPlaces allows either order within a millisecond, since the server breaks ties on a finer clock than it shows.
func checkPlaces(round []standing) error {
	for _, own := range round {
		ahead := countOf(round, func(other standing) bool {
			return other.Left < own.Left || other.Left == own.Left && other.Time < own.Time
		})
		level := countOf(round, func(other standing) bool { return other.Left == own.Left && other.Time == own.Time })
		placedAbove := countOf(round, func(other standing) bool { return other.Place < own.Place })
		if own.Place <= ahead || own.Place > ahead+level || own.Place != placedAbove+1 {
			return fmt.Errorf("%w: %s is in place %d, with %d ahead", errMismatch, own.ID, own.Place, ahead)
		}
	}
	return nil
}

// checkTable takes rounds in which everyone was dealt in.
func checkTable(table []total, rounds [][]standing) error {
	points, left := map[string]int{}, map[string]int{}
	for _, round := range rounds {
		for _, own := range round {
			beaten := countOf(round, func(other standing) bool { return other.Place > own.Place })
			tied := countOf(round, func(other standing) bool { return other.Place == own.Place }) - 1
			points[own.ID] += int(math.Floor(100*(1+float64(beaten)+float64(tied)/2)/float64(len(round)) + 0.5))
			left[own.ID] += own.Left
		}
	}
	if len(table) != len(points) {
		return fmt.Errorf("%w: want %d rows in the cup's table, not %d", errMismatch, len(points), len(table))
	}
	for i, row := range table {
		want := total{row.ID, points[row.ID], 1 + countOf(table, func(other total) bool {
			return points[other.ID] > points[row.ID] || points[other.ID] == points[row.ID] && left[other.ID] < left[row.ID]
		})}
		if row != want || i > 0 && row.Place < table[i-1].Place {
			return fmt.Errorf("%w: row %d of the cup's table is %+v, and should be %+v, best first", errMismatch, i+1, row, want)
		}
	}
	return nil
}
