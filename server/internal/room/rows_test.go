package room

import (
	"testing"

	"github.com/acesup/acesup/engine"
)

func TestAFairRoomJudgesOnlyARowThatEveryPersonHasLeft(t *testing.T) {
	r := newTestRoom(t, Friends, "ann", "bob")
	r.Fair = true
	r.start()
	opening := r.Race.Racer("ann").Position()
	r.play("ann", "x2", "x4")
	left := r.Race.Racer("ann").Position()
	r.play("ann", "d")
	r.play("bob", "x2", "x4")
	for _, sight := range r.PublicSights() {
		equal(t, sight.LastRow, PlayedRow{})
	}
	r.play("bob", "d")
	equal(t, r.PublicSights()[0].LastRow, PlayedRow{1, opening, left})
	equal(t, r.Sights(Viewpoint{Player: "ann"})[0].LastRow, PlayedRow{})
	equal(t, r.Race.RowsPlayed(r.Race.Racer("ann").Moves), []PlayedRow{{1, opening, left}})
}

func TestOnlyPeopleHoldBoardsBack(t *testing.T) {
	var quick Script
	for _, text := range []string{"x2", "x4", "d", "x1", "x1", "x2", "m31", "x4", "d"} {
		move, _ := engine.ParseMove(text)
		quick.Moves, quick.StopsAt = append(quick.Moves, TimedMove{Move: move, At: 1}), testScript.StopsAt
	}
	r := newTestRoom(t, Friends, "ann")
	r.Fair = true
	r.AddGhost(Play{ID: "slow", Moves: testScript.Moves, StoppedAt: testScript.StopsAt}, "Slow", "")
	r.AddGhost(Play{ID: "quick", Moves: quick.Moves, StoppedAt: quick.StopsAt}, "Quick", "")
	r.start()
	r.play("ann", "x2", "x4", "d")
	var stocks []int
	for _, sight := range r.PublicSights() {
		stocks = append(stocks, sight.Position.Stock())
	}
	equal(t, r.Race.Racer("ghost-quick").Position().Stock(), 40)
	equal(t, stocks, []int{44, 48, 44})
}
