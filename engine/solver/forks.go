package solver

import "math/bits"

// fork names a layout that has a space, and so a choice of moves. Different layouts or rows have different
// names, and none is 0.
type fork uint64

// forkSet is an open-addressed set, at most half full. The zero value is empty.
type forkSet struct {
	slots []fork
	size  int
}

// add reports whether the fork is new.
func (s *forkSet) add(f fork) bool {
	if 2*s.size >= len(s.slots) {
		s.grow()
	}
	slot := s.slotFor(f)
	if *slot != 0 {
		return false
	}
	*slot = f
	s.size++
	return true
}

// slotFor returns the slot that holds the fork, or the free one where it belongs.
func (s *forkSet) slotFor(f fork) *fork {
	mask := uint64(len(s.slots) - 1)
	// The highest bits of the product are the best mixed.
	for i := uint64(f) * 0x9e3779b97f4a7c15 >> bits.LeadingZeros64(mask); ; i++ {
		if slot := &s.slots[i&mask]; *slot == 0 || *slot == f {
			return slot
		}
	}
}

// grow quadruples the slots, since moving the forks costs more than clearing room for them.
func (s *forkSet) grow() {
	const firstSlots = 4096
	old := s.slots
	s.slots = make([]fork, max(firstSlots, 4*len(old)))
	for _, f := range old {
		if f != 0 {
			*s.slotFor(f) = f
		}
	}
}
