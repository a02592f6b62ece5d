package network

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomVectors(random *rand.Rand, count int) []vector {
	vectors := make([]vector, count)
	for i := range vectors {
		for at := range vectors[i] {
			// Sizes far apart make a sum depend on its order, and some units are zero as in a real layer.
			vectors[i][at] = float32(math.Ldexp(float64(random.IntN(5)-2)*random.Float64(), random.IntN(20)-10))
		}
	}
	return vectors
}

func sameBits(a, b vector) bool {
	return slices.EqualFunc(a[:], b[:], func(x, y float32) bool { return math.Float32bits(x) == math.Float32bits(y) })
}

func TestThisProcessorsLoopsMatchThePlainOnesBitForBit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for count := range width {
		rows := randomVectors(random, 20)
		v, layer, scales := rows[0], rows[1], rows[2]
		chosen := make([]uint16, count)
		for i := range chosen {
			chosen[i] = uint16(random.IntN(len(rows)))
		}

		got, want := v, v
		addRows(&got, rows, chosen, scales[:])
		addRowsPlain(&want, rows, chosen, scales[:])
		if !sameBits(got, want) {
			t.Errorf("the sum of %d rows is %v, want %v", count, got, want)
		}
		got, want = v, v
		keepActive(&got, &layer)
		keepActivePlain(&want, &layer)
		if !sameBits(got, want) {
			t.Errorf("kept %v, want %v", got, want)
		}
		if got, want := dot(&v, &layer), dotPlain(&v, &layer); math.Float32bits(got) != math.Float32bits(want) {
			t.Errorf("the dot product is %v, want %v", got, want)
		}
		plainRows := slices.Clone(rows)
		addToRows(&v, rows, chosen, scales[:])
		addToRowsPlain(&v, plainRows, chosen, scales[:])
		if !slices.EqualFunc(rows, plainRows, sameBits) {
			t.Errorf("adding to %d rows gave others than the plain loop's", count)
		}
	}
}
