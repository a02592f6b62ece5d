package table

const firstSlotCount = 256

// layoutSet is an open-addressed set of hashes. Most searches are tiny and there are thousands
// to a game, so it is made to be emptied in constant time, which a Go map is not.
type layoutSet struct {
	slots []layoutSlot
	size  int
	// era marks the slots in use: those of earlier eras count as free.
	era uint64
}

type layoutSlot struct{ layout, era uint64 }

func (s *layoutSet) clear() {
	s.era++
	s.size = 0
}

// add reports whether the layout is new. The set must have been cleared once.
func (s *layoutSet) add(layout uint64) bool {
	if s.size*2 >= len(s.slots) {
		s.grow()
	}
	mask := uint64(len(s.slots) - 1)
	for i := layout & mask; ; i = (i + 1) & mask {
		switch slot := &s.slots[i]; {
		case slot.era != s.era:
			*slot = layoutSlot{layout, s.era}
			s.size++
			return true
		case slot.layout == layout:
			return false
		}
	}
}

func (s *layoutSet) grow() {
	old := s.slots
	s.slots, s.size = make([]layoutSlot, max(firstSlotCount, 2*len(old))), 0
	for _, slot := range old {
		if slot.era == s.era {
			s.add(slot.layout)
		}
	}
}
