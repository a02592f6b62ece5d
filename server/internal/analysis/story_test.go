package analysis

import "testing"

func TestADealIsLostOnTheRowOfTheFurthestFall(t *testing.T) {
	for _, test := range []struct {
		chances []float64
		row     int
		isLost  bool
	}{
		{[]float64{0.8, 0.7, 0.9, 0.3, 0}, 2, true},
		{[]float64{0.8, 0.1, 0.2, 0}, 0, true},
		{[]float64{0.8, 0.9, 0.6}, 1, false},
		{[]float64{0.8, 0.8}, 0, false},
	} {
		if row, isLost := furthestFall(test.chances); row != test.row || isLost != test.isLost {
			t.Errorf("%v gives row %d and %v", test.chances, row, isLost)
		}
	}
}
