package network

import "golang.org/x/sys/cpu"

// The assembly checks no bounds. Every chosen row comes from a grid, which cannot name one past its end.

func addRows(v *vector, rows []vector, chosen []uint16, scales []float32) {
	if !cpu.X86.HasAVX {
		addRowsPlain(v, rows, chosen, scales)
		return
	}
	addRowsAVX(v, &rows[0], chosen, scales[:len(chosen)])
}

func addToRows(v *vector, rows []vector, chosen []uint16, scales []float32) {
	if !cpu.X86.HasAVX {
		addToRowsPlain(v, rows, chosen, scales)
		return
	}
	addToRowsAVX(v, &rows[0], chosen, scales[:len(chosen)])
}

func dot(v, other *vector) float32 {
	if !cpu.X86.HasAVX {
		return dotPlain(v, other)
	}
	return dotAVX(v, other)
}

func keepActive(v, layer *vector) {
	if !cpu.X86.HasAVX {
		keepActivePlain(v, layer)
		return
	}
	keepActiveAVX(v, layer)
}

//go:noescape
func addRowsAVX(v, rows *vector, chosen []uint16, scales []float32)

//go:noescape
func addToRowsAVX(v, rows *vector, chosen []uint16, scales []float32)

//go:noescape
func dotAVX(v, other *vector) float32

//go:noescape
func keepActiveAVX(v, layer *vector)
