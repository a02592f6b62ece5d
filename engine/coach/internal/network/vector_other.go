//go:build !amd64

package network

func addRows(v *vector, rows []vector, chosen []uint16, scales []float32) {
	addRowsPlain(v, rows, chosen, scales)
}

func addToRows(v *vector, rows []vector, chosen []uint16, scales []float32) {
	addToRowsPlain(v, rows, chosen, scales)
}

func dot(v, other *vector) float32 { return dotPlain(v, other) }

func keepActive(v, layer *vector) { keepActivePlain(v, layer) }
