package protocol

import (
	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
)

// Cup is a room's cup as it stands.
type Cup struct {
	ID     string `json:"id"`
	Rounds int    `json:"rounds"`
	// Round is the one that is on, or else the last that was counted.
	Round int      `json:"round"`
	Over  bool     `json:"over"`
	Table []CupRow `json:"table"`
}

// CupRow is one player's total.
type CupRow struct {
	ID     string `json:"id"`
	Points int    `json:"points"`
	Place  int    `json:"place"`
	// Gained is the points from the latest round that was counted, and Was the place before that round.
	Gained int `json:"gained"`
	Was    int `json:"was,omitzero"`
	Left   int `json:"left"`
	// Name and Avatar are set for someone who is not among the room's players.
	Name   string `json:"name,omitzero"`
	Avatar string `json:"avatar,omitzero"`
}

// cupOf returns nil if the room has no cup. The champion is empty until one player has won it.
func cupOf(state *room.Room) (view *Cup, champion string) {
	cup, round := state.ShownCup()
	if cup == nil {
		return nil, ""
	}
	table, was := cup.Table(), map[string]int{}
	if len(cup.Counted) > 1 {
		for _, total := range cup.WithoutLatestRound().Table() {
			was[total.ID] = total.Place
		}
	}
	view = &Cup{ID: cup.ID, Rounds: cup.Rounds, Round: round, Over: cup.IsOver(), Table: make([]CupRow, len(table))}
	for i, total := range table {
		row := CupRow{ID: total.ID, Points: total.Points, Place: total.Place, Left: total.Left, Was: was[total.ID]}
		row.Gained = total.ByRound[len(cup.Counted)-1].Points
		if seat := state.Departed[total.ID]; seat != nil {
			row.Name, row.Avatar = seat.Name, avatarOf(seat)
		}
		view.Table[i] = row
	}
	if view.Over {
		champion = room.Champion(table)
	}
	return view, champion
}

// CupReport is a cup's lasting result.
type CupReport struct {
	ID       string       `json:"id"`
	Level    engine.Level `json:"level"`
	StartsAt int64        `json:"starts_at"`
	Rounds   int          `json:"rounds"`
	Over     bool         `json:"over"`
	// Games holds the ID of each round that has been counted.
	Games []string    `json:"games"`
	Table []CupResult `json:"table"`
}

// CupResult is one player's part in a CupReport.
type CupResult struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Avatar string `json:"avatar"`
	Kind   string `json:"kind,omitzero"`
	Place  int    `json:"place"`
	Points int    `json:"points"`
	Left   int    `json:"left"`
	// ByRound holds the points from each of the Games, or null for one that the player missed.
	ByRound []*int `json:"by_round"`
}

// Story is what a big screen tells of a finished race.
type Story struct {
	Level   engine.Level    `json:"level"`
	Rows    [][]engine.Card `json:"rows"`
	Winner  Result          `json:"winner"`
	LostOn  [room.Rows]int  `json:"lost_on"`
	Cleared int             `json:"cleared"`
}
