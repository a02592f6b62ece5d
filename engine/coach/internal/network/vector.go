package network

import "math"

const (
	width = 64
	// lanes is how many sums are kept in registers at once, since the compiler neither vectorizes nor unrolls.
	lanes = 8
)

// vector is a row of weights or a layer of units.
//
// The network spends most of its time in the four loops below, so vector_amd64.s has them too. Both round after
// every product and add in the same order, so a game is played alike on any processor. Converting a product to
// float32 is what forbids the compiler to fuse it with the sum.
//
// The loops are hidden from the race detector, which would slow every test that plays a game many times
// over. They write only to one Evaluator's own layers, or to a network that is being taught.
type vector [width]float32

// addRowsPlain adds each chosen row, times its scale, to v.
//
//go:norace
func addRowsPlain(v *vector, rows []vector, chosen []uint16, scales []float32) {
	scales = scales[:len(chosen)]
	for at := 0; at <= width-lanes; at += lanes {
		out := (*[lanes]float32)(v[at:])
		a, b, c, d, e, f, g, h := out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7]
		for i, index := range chosen {
			row, scale := (*[lanes]float32)(rows[index][at:]), scales[i]
			a += float32(row[0] * scale)
			b += float32(row[1] * scale)
			c += float32(row[2] * scale)
			d += float32(row[3] * scale)
			e += float32(row[4] * scale)
			f += float32(row[5] * scale)
			g += float32(row[6] * scale)
			h += float32(row[7] * scale)
		}
		out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = a, b, c, d, e, f, g, h
	}
}

// addToRowsPlain adds v, times each chosen row's scale, to that row.
//
//go:norace
func addToRowsPlain(v *vector, rows []vector, chosen []uint16, scales []float32) {
	for i, index := range chosen {
		row, scale := &rows[index], scales[i]
		for at, unit := range v {
			row[at] += float32(unit * scale)
		}
	}
}

// dotPlain returns the sum of the products of two vectors' units.
//
//go:norace
func dotPlain(v, other *vector) float32 {
	var sums [lanes]float32
	for at, unit := range v {
		sums[at%lanes] += float32(unit * other[at])
	}
	return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

// keepActivePlain zeroes v wherever the layer is not above zero.
//
//go:norace
func keepActivePlain(v, layer *vector) {
	for at, unit := range layer {
		v[at] = math.Float32frombits(math.Float32bits(v[at]) & positiveMask(unit))
	}
}

// rectify sets the negative units to zero.
func rectify(v *vector) { keepActive(v, v) }

// positiveMask is all ones for x above zero, and otherwise zero. A branch here would be mispredicted half the time.
func positiveMask(x float32) uint32 {
	return uint32(-int64(int32(math.Float32bits(x))) >> 63)
}
