package network

import (
	"bytes"
	"embed"
	"encoding/binary"
	"fmt"
	"math"
	"sync"

	"github.com/acesup/acesup/engine"
)

//go:generate go run ../train -out weights

// A weights file is the header, then every row as little-endian 16-bit fixed-point numbers.
const (
	formatVersion = 2
	// unit is the stored value of a weight of 1.
	unit = 2048
)

func header() []byte {
	return fmt.Appendf(nil, "acesup coach weights, format %d, %d rows of %d\n", formatVersion, rowCount, width)
}

// Encode returns the network as a weights file.
func (n *Network) Encode() []byte {
	file := header()
	for _, row := range n.rows {
		for _, weight := range row {
			stored := min(max(math.Round(float64(weight)*unit), math.MinInt16), math.MaxInt16)
			file = binary.LittleEndian.AppendUint16(file, uint16(int16(stored)))
		}
	}
	return file
}

// Decode reads what Encode wrote, and refuses any other format.
func Decode(file []byte) (*Network, error) {
	body, ok := bytes.CutPrefix(file, header())
	if !ok || len(body) != rowCount*width*2 {
		return nil, fmt.Errorf("not a whole weights file of format %d: run go generate ./engine/coach/internal/network", formatVersion)
	}
	rows := make([]vector, rowCount)
	for index := range rows {
		for i := range rows[index] {
			rows[index][i] = float32(int16(binary.LittleEndian.Uint16(body))) / unit
			body = body[2:]
		}
	}
	return &Network{rows}, nil
}

// FileName returns the name of a level's weights file.
func FileName(level engine.Level) string { return level.String() + ".bin" }

//go:embed weights/*.bin
var embedded embed.FS

var trained = sync.OnceValue(func() (networks [engine.Easiest + 1]*Network) {
	for level := range engine.Easiest + 1 {
		file, err := embedded.ReadFile("weights/" + FileName(level))
		if err == nil {
			networks[level], err = Decode(file)
		}
		if err != nil {
			// The files are part of the program, so only a bad build can get here.
			panic(err)
		}
	}
	return networks
})

// Trained returns the embedded network for a level. As in the engine, a level past easiest plays like it.
func Trained(level engine.Level) *Network { return trained()[min(level, engine.Easiest)] }
