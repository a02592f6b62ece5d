package race

// Mode is what a room is for. Every mode but Friends seats one person.
type Mode string

// The modes.
const (
	Friends  Mode = "race"
	Daily    Mode = "daily"
	Practice Mode = "practice"
	Ghost    Mode = "ghost"
)

// isFixed reports whether the room holds one game, on a deal and settings that the player did not choose.
func (m Mode) isFixed() bool { return m == Daily || m == Ghost }

// maxMoves is the most that one player can make in one game. Practice has room for many restarts.
func (m Mode) maxMoves() int {
	if m == Practice {
		return 10_000
	}
	return 2000
}
