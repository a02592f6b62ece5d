package table

import "slices"

// Stop is a board that can be reached without dealing.
type Stop struct {
	Board Board
	// Distance counts the steps from the start, by the shortest way.
	Distance int32
	parent   int32
	step     Step
}

// Reach lists the boards that can be reached before the next deal. It keeps its memory from one
// search to the next. The zero value is ready to use.
//
// The search is breadth first and tries steps in a fixed order. So the rest of a line is the very
// line that a search from partway along it would give, which makes single hints agree with whole plans.
type Reach struct {
	// Stops holds the start first, then the others by distance. A won board ends the list.
	Stops []Stop
	known layoutSet
	steps []Step
}

// Explore replaces the stops with those in reach of start.
func (r *Reach) Explore(start *Board) {
	r.begin(start)
	for next := 0; next < len(r.Stops); next++ {
		if r.Stops[next].Board.Left() == 0 {
			r.Stops = r.Stops[:next+1]
			return
		}
		r.expand(next)
	}
}

// NearestRemoval returns the shortest line that ends in a removal, or nil. It replaces the stops.
func (r *Reach) NearestRemoval(start *Board) []Step {
	r.begin(start)
	for next := 0; next < len(r.Stops); next++ {
		r.steps = r.Stops[next].Board.AppendSteps(r.steps[:0])
		if len(r.steps) > 0 && r.steps[0].Kind != Shift {
			return append(r.Line(next), r.steps[0])
		}
		r.expand(next)
	}
	return nil
}

func (r *Reach) begin(start *Board) {
	r.Stops = append(r.Stops[:0], Stop{Board: *start})
	r.known.clear()
	r.known.add(start.layout)
}

func (r *Reach) expand(index int) {
	r.steps = r.Stops[index].Board.appendWorthwhile(r.steps[:0])
	for _, step := range r.steps {
		if !r.known.add(r.Stops[index].Board.layoutAfter(step)) {
			continue
		}
		r.Stops = append(r.Stops, r.Stops[index])
		stop := &r.Stops[len(r.Stops)-1]
		stop.Board.Apply(step)
		stop.Distance++
		stop.parent, stop.step = int32(index), step
	}
}

// Line returns the steps from the start to a stop.
func (r *Reach) Line(index int) []Step {
	var line []Step
	for ; index > 0; index = int(r.Stops[index].parent) {
		line = append(line, r.Stops[index].step)
	}
	slices.Reverse(line)
	return line
}

// Ending reports whether the game ends in this row, by a win or for want of stock.
// If so it returns the nearest stop among those with the fewest cards left.
func (r *Reach) Ending() (index int, over bool) {
	last := len(r.Stops) - 1
	switch {
	case r.Stops[last].Board.Left() == 0:
		return last, true
	case r.Stops[0].Board.Unseen != 0:
		return 0, false
	}
	fewest := r.Stops[0].Board.Left()
	for i := range r.Stops {
		if left := r.Stops[i].Board.Left(); left < fewest {
			index, fewest = i, left
		}
	}
	return index, true
}
