package room

import (
	"time"

	"github.com/acesup/acesup/engine"
)

// Mode names a row in the table of modes. It is stored, so a mode's value never changes.
// Code asks a mode's Rules, and never compares its name.
type Mode string

// The modes.
const (
	Friends    Mode = "race"
	QuickMatch Mode = "quick"
	AgainstBot Mode = "bot"
	Daily      Mode = "daily"
	Practice   Mode = "practice"
	Ghost      Mode = "ghost"
	Presented  Mode = "event"
	GroupDaily Mode = "group"
	GroupRoom  Mode = "group_room"
)

const (
	// MaxSeats is the most players in any room. Spectators take no seat.
	MaxSeats = 300
	// DailyTimeLimit is how long an attempt at a daily may take.
	DailyTimeLimit = time.Hour
)

// Rules are all that differs between the modes.
type Rules struct {
	// Name is the mode as the API and the pages give it. Modes that look alike share one.
	Name string
	// Seats is how many people can play.
	Seats int
	// Settings, Public and Fair are what a new room begins with.
	Settings     Settings
	Public, Fair bool

	// StartsItself means that the first race begins once a player has a rival, without being asked.
	StartsItself bool
	// Matchmade means that the players are strangers, so none of them is in charge. A rematch needs them all.
	Matchmade bool
	// PlayedOnce means that there is no second race.
	PlayedOnce bool
	// HostChooses lets the host change the settings.
	HostChooses bool
	// HostManages lets the host add bots, remove players, lock the room and hand it over.
	HostManages bool
	// HostPresents means that whoever made the room runs it without playing, and takes none of its seats.
	HostPresents bool
	// OpenToMembers means that the group's owner decides who may sit, so the host cannot lock the room or remove a person.
	OpenToMembers bool
	// Cups lets the races be the rounds of a cup.
	Cups bool
	// MakesGroups lets a player turn the room's company into a group, once they have raced.
	MakesGroups bool

	// Undo is how far a person's undo reaches.
	Undo engine.UndoRule
	// MaxMoves is the most that one player can make in one game, undos included.
	MaxMoves int
	// Aids allows hints and restarts.
	Aids bool
	// Casual games start at once, show their seed, and can be given up for a new deal.
	// One with no move is not kept, and the operator may let their replays expire.
	Casual bool

	// Dated means that the deal is a day's winnable one. It is sealed until that day opens.
	Dated bool
	// Ranked means that a game which was started on its day goes on the site's leaderboard for that day.
	Ranked bool
	// RacesMembers means that members of the group who have already played the deal are the player's rivals.
	RacesMembers bool
	// TellsSender means that whoever shared the ghost is shown the game.
	TellsSender bool
}

var modes = map[Mode]Rules{
	Friends: {
		Name: "race", Seats: MaxSeats, Settings: raceSettings(3*time.Second, 5*time.Minute), MaxMoves: 2000,
		HostChooses: true, HostManages: true, Cups: true, MakesGroups: true,
	},
	Presented: {
		Name: "race", Seats: MaxSeats, Settings: raceSettings(3*time.Second, 5*time.Minute), MaxMoves: 2000,
		HostChooses: true, HostManages: true, Cups: true, MakesGroups: true, HostPresents: true,
	},
	GroupRoom: {
		Name: "race", Seats: MaxSeats, Settings: raceSettings(3*time.Second, 5*time.Minute), MaxMoves: 2000,
		HostChooses: true, HostManages: true, Cups: true, OpenToMembers: true,
	},
	// The countdown is long enough for a third and a fourth player to arrive.
	QuickMatch: {
		Name: "race", Seats: MaxSeats, Settings: raceSettings(5*time.Second, 5*time.Minute), MaxMoves: 2000,
		Public: true, Fair: true, StartsItself: true, Matchmade: true,
	},
	AgainstBot: {
		Name: "race", Seats: MaxSeats, Settings: raceSettings(3*time.Second, 5*time.Minute), MaxMoves: 2000,
		HostChooses: true, HostManages: true, Cups: true, StartsItself: true,
	},
	Daily: {
		Name: "daily", Seats: 1, Settings: Settings{TimeLimit: DailyTimeLimit}, MaxMoves: 2000,
		PlayedOnce: true, Dated: true, Ranked: true,
	},
	GroupDaily: {
		Name: "daily", Seats: 1, Settings: Settings{TimeLimit: DailyTimeLimit}, MaxMoves: 2000,
		PlayedOnce: true, Dated: true, RacesMembers: true,
	},
	// There are moves enough for many restarts. A game that is left for a week is recorded as it stood.
	Practice: {
		Name: "practice", Seats: 1, Settings: Settings{Level: DefaultLevel, TimeLimit: 7 * 24 * time.Hour}, MaxMoves: 10_000,
		HostChooses: true, Undo: engine.UndoFreely, Aids: true, Casual: true,
	},
	// The room is fair, or its watch page would show the ghost's cards ahead of the player's.
	Ghost: {
		Name: "ghost", Seats: 1, Settings: raceSettings(3*time.Second, time.Hour), MaxMoves: 2000,
		Fair: true, PlayedOnce: true, TellsSender: true,
	},
}

func raceSettings(countdown, timeLimit time.Duration) Settings {
	return Settings{Level: DefaultLevel, Countdown: countdown, TimeLimit: timeLimit, Winnable: true}
}

// Rules returns the mode's row of the table.
func (m Mode) Rules() Rules { return modes[m] }

// IsKnown is false of a mode that a later release added.
func (m Mode) IsKnown() bool { return m.Rules().Seats > 0 }

// IsShared reports whether several people can play. Otherwise the room is its owner's alone.
func (r Rules) IsShared() bool { return r.Seats > 1 }

// selfStartingMode gives a mode to the rooms that format 1 marked only as self-starting.
func selfStartingMode(public bool) Mode {
	if public {
		return QuickMatch
	}
	return AgainstBot
}
