package solver

import "slices"

// link says how a state was first reached.
type link struct {
	// parent is a place in the trail.
	parent uint32
	via    step
}

// stateStore keeps the states of one pass in the order found. Earlier rows cannot recur, so it keeps
// only their links, and the layouts and index stay small enough for the processor's cache.
type stateStore struct {
	// trail has a link for every state. It ends with those of the current row.
	trail []link
	// row and previousRow hold the layouts of the two latest rows.
	row, previousRow []layout
	// slots is an open-addressed index of row: a place plus one, or 0. Its length is a power of two.
	slots []uint32
	// budget is how many more states may be stored. Forgetting states gives none of it back.
	budget int
}

const (
	fewestSlots   = 64
	slotsPerState = 4
)

// reset forgets every state.
func (s *stateStore) reset() {
	s.trail, s.row = s.trail[:0], s.row[:0]
	s.reindex(0)
}

// rowStart returns the place in the trail where the current row begins.
func (s *stateStore) rowStart() int { return len(s.trail) - len(s.row) }

// startRow begins an empty row, and expects it to be as large as the one before.
func (s *stateStore) startRow() {
	s.row, s.previousRow = s.previousRow[:0], s.row
	s.reindex(len(s.previousRow))
}

// filterRow forgets the states of the current row that keep refuses. None may be a parent yet.
func (s *stateStore) filterRow(keep func(*layout) bool) {
	start, kept := s.rowStart(), 0
	for i := range s.row {
		if keep(&s.row[i]) {
			s.row[kept], s.trail[start+kept] = s.row[i], s.trail[start+i]
			kept++
		}
	}
	s.row, s.trail = s.row[:kept], s.trail[:start+kept]
	s.reindex(kept)
}

// add stores a state unless the row has its layout already. It returns false if the budget is spent.
func (s *stateStore) add(table *layout, from link) bool {
	slot := s.slotFor(table)
	if *slot != 0 {
		return true
	}
	if s.budget == 0 {
		return false
	}
	s.budget--
	makeRoom(&s.row)
	makeRoom(&s.trail)
	s.row = append(s.row, *table)
	s.trail = append(s.trail, from)
	*slot = uint32(len(s.row))
	if len(s.row)*slotsPerState > len(s.slots) {
		s.reindex(len(s.row))
	}
	return true
}

// slotFor returns the slot that holds the layout, or the free one where it belongs.
func (s *stateStore) slotFor(table *layout) *uint32 {
	mask := uint32(len(s.slots) - 1)
	for i := hash(table); ; i++ {
		slot := &s.slots[i&mask]
		if *slot == 0 || s.row[*slot-1] == *table {
			return slot
		}
	}
}

// reindex rebuilds the index with room for more than count states.
func (s *stateStore) reindex(count int) {
	size := fewestSlots
	for size <= count*slotsPerState {
		size *= 2
	}
	s.slots = slices.Grow(s.slots[:0], size)[:size]
	clear(s.slots)
	for i := range s.row {
		*s.slotFor(&s.row[i]) = uint32(i + 1)
	}
}

// hash multiplies each pile by its own odd constant and keeps the well-mixed upper half.
func hash(table *layout) uint32 {
	sum := uint64(table[0])*0x9e3779b97f4a7c15 +
		uint64(table[1])*0xc2b2ae3d27d4eb4f +
		uint64(table[2])*0xbf58476d1ce4e5b9 +
		uint64(table[3])*0x94d049bb133111eb
	return uint32(sum >> 32)
}

// makeRoom doubles a full slice. That copies less than append, which grows a long one by only a quarter.
func makeRoom[S ~[]T, T any](items *S) {
	if len(*items) == cap(*items) {
		*items = append(make(S, 0, max(2*len(*items), fewestSlots)), *items...)
	}
}
