// Package race is a room as a pure fold over its log: events in, state out, with no I/O or clock.
//
// Every node folds the same events into the same state. The exported fields of Event, Room
// and Race are stored as JSON, so their names are part of the stored format.
package race

import (
	"errors"
	"time"

	"github.com/acesup/acesup/engine"
)

// Kind says what an event does, and so which of its fields are set.
type Kind string

// The kinds of event.
const (
	Snapshot   Kind = "snapshot"    // Room: the whole state, which begins every log
	Ticked     Kind = "ticked"      // nothing: its stamp shows that a deadline has passed
	Joined     Kind = "joined"      // Player, Name, Node
	Left       Kind = "left"        // Player, Node
	Watched    Kind = "watched"     // Node, N: how many spectators that node has
	Configured Kind = "configured"  // Player, Change
	Started    Kind = "started"     // Player, Race, Game, Seed, Winnable, Scripts, Opening, Change; from a guest it marks ready
	Moved      Kind = "moved"       // Player, Race, N, Move
	Restarted  Kind = "restarted"   // Player, Race, N: in practice, undo every move
	Hinted     Kind = "hinted"      // Player, Race: in practice, a hint was asked for
	Resigned   Kind = "resigned"    // Player, Race
	Ended      Kind = "ended"       // Player, Race: the host stops waiting for absent racers
	Removed    Kind = "removed"     // Player, Target
	BotAdded   Kind = "bot_added"   // Player, Name: the strength as typed, Target: the bot's ID
	Locked     Kind = "locked"      // Player, Locked
	HandedOver Kind = "handed_over" // Player, Target
	Reacted    Kind = "reacted"     // Player, Name: one of the Reactions
	RolledBack Kind = "rolled_back" // nothing: a node found that the store had lost entries
)

// Event is one entry of a room's log.
type Event struct {
	Kind   Kind        `json:"kind"`
	Player string      `json:"player,omitzero"`
	Name   string      `json:"name,omitzero"`
	Node   string      `json:"node,omitzero"`
	Target string      `json:"target,omitzero"`
	Race   int         `json:"race,omitzero"`
	N      int         `json:"n,omitzero"`
	Move   engine.Move `json:"move,omitzero"`
	Game   string      `json:"game,omitzero"`
	Seed   engine.Seed `json:"seed,omitzero"`
	Change Change      `json:"change,omitzero"`
	Room   *Room       `json:"room,omitzero"`

	// ByRoom is set in place of Player when a self-starting room acts for itself.
	ByRoom   bool `json:"by_room,omitzero"`
	Locked   bool `json:"locked,omitzero"`
	Winnable bool `json:"winnable,omitzero"`
	// Scripts holds the bots' games by ID.
	Scripts map[string]*Script `json:"scripts,omitempty"`
	// Opening holds moves that a practice game begins with.
	Opening []engine.Move `json:"opening,omitempty"`
	// Recovered may be set on any kind. It is when an outage ended, from which idle timers start again.
	Recovered time.Time `json:"recovered,omitzero"`
}

// Reactions are all that players can say to each other.
var Reactions = []string{"👏", "😂", "😱", "🔥", "🤔", "🤝"}

// ErrNoChange is the verdict on a harmless event, such as one that came twice or too late to matter.
var ErrNoChange = errors.New("the event changes nothing")
