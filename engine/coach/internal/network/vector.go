package network

import "math"

const (
	width = 32
	// lanes is how many sums are kept in registers at once. The compiler neither vectorizes
	// nor unrolls, and training spends most of its time in these loops.
	lanes = 8
)

// vector is a row of weights or a layer of units. Products are converted to float32 before they are
// added, which forbids fused multiply-add, so that processors round them alike.
//
// The hottest loops are hidden from the race detector, which would slow every test that plays a game
// many times over. They write only to one Evaluator's own layers, or to a network that is being taught.
type vector [width]float32

// setSum sets v to the sum of the chosen rows.
//
//go:norace
func (v *vector) setSum(rows []vector, chosen []uint16) {
	for at := 0; at <= width-lanes; at += lanes {
		var a, b, c, d, e, f, g, h float32
		for _, index := range chosen {
			row := (*[lanes]float32)(rows[index][at:])
			a, b, c, d = a+row[0], b+row[1], c+row[2], d+row[3]
			e, f, g, h = e+row[4], f+row[5], g+row[6], h+row[7]
		}
		out := (*[lanes]float32)(v[at:])
		out[0], out[1], out[2], out[3] = a, b, c, d
		out[4], out[5], out[6], out[7] = e, f, g, h
	}
}

// addScaled adds scale × other to v.
//
//go:norace
func (v *vector) addScaled(other *vector, scale float32) {
	for at := 0; at <= width-lanes; at += lanes {
		to, from := (*[lanes]float32)(v[at:]), (*[lanes]float32)(other[at:])
		to[0] += float32(from[0] * scale)
		to[1] += float32(from[1] * scale)
		to[2] += float32(from[2] * scale)
		to[3] += float32(from[3] * scale)
		to[4] += float32(from[4] * scale)
		to[5] += float32(from[5] * scale)
		to[6] += float32(from[6] * scale)
		to[7] += float32(from[7] * scale)
	}
}

func (v *vector) dot(other *vector) float32 {
	var a, b, c, d float32
	for at := 0; at <= width-4; at += 4 {
		a += float32(v[at] * other[at])
		b += float32(v[at+1] * other[at+1])
		c += float32(v[at+2] * other[at+2])
		d += float32(v[at+3] * other[at+3])
	}
	return (a + b) + (c + d)
}

// rectify sets the negative units to zero.
//
//go:norace
func (v *vector) rectify() {
	for i, unit := range v {
		v[i] = math.Float32frombits(math.Float32bits(unit) & positiveMask(unit))
	}
}

// keepActive zeroes v wherever the rectified layer is zero.
func (v *vector) keepActive(layer *vector) {
	for i, unit := range layer {
		v[i] = math.Float32frombits(math.Float32bits(v[i]) & positiveMask(unit))
	}
}

// positiveMask is all ones for x above zero, and otherwise zero. A branch here would be mispredicted half the time.
func positiveMask(x float32) uint32 {
	return uint32(-int64(int32(math.Float32bits(x))) >> 63)
}
