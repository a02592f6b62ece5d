package protocol

import "math"

// RowChances holds a racer's chance to clear as a row was dealt, and as they left it. No card was turned
// between the two, so the difference is down to their choices.
type RowChances struct {
	Row    int     `json:"row"`
	Before float64 `json:"before"`
	After  float64 `json:"after"`
}

// RowChancesOf rounds a row's two chances to the nearest thousandth.
func RowChancesOf(row int, chances [2]float64) RowChances {
	return RowChances{row, math.Round(1000*chances[0]) / 1000, math.Round(1000*chances[1]) / 1000}
}

// Recording is a race for a browser to play back.
type Recording struct {
	// Kind is rerun or exhibition.
	Kind string `json:"kind"`
	// Game holds only the leaders of a large race, and Racers is the size of the whole field.
	Game   Game `json:"record"`
	Racers int  `json:"racers"`
	// RowChances has a list for each of the game's players, in their order.
	RowChances [][]RowChances `json:"row_chances"`
}
