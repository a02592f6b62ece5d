package solver

const (
	// A card weighs this much, and one more for each ace above it.
	cardBurden = 2
	// heaviestBurden is that of all 48 cards lying under all four aces.
	heaviestBurden = 48 * (cardBurden + suitCount)
)

// burden guesses how hard a layout is to clear. It only orders the search, and proves nothing.
func (s *search) burden(table *layout) int {
	burden := 0
	for _, p := range table {
		node := &s.piles[p.place()]
		burden += cardBurden*int(node.left) + int(node.underAces)
	}
	return burden
}

// narrow cuts the row down to the plan's width, keeping the least burdened states in their order.
func (s *search) narrow() {
	row := s.store.row
	if len(row) <= s.plan.width {
		return
	}
	s.narrowed = true
	// places counts the states of each burden, and then how many of them may stay.
	var places [heaviestBurden + 1]int
	for i := range row {
		places[s.burden(&row[i])]++
	}
	free := s.plan.width
	for burden, count := range places {
		places[burden] = min(count, free)
		free -= places[burden]
	}
	s.store.filterRow(func(table *layout) bool {
		burden := s.burden(table)
		places[burden]--
		return places[burden] >= 0
	})
}
