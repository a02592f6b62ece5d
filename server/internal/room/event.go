package room

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/acesup/acesup/engine"
)

// Kind says what an event does, and so which of its fields are set.
type Kind string

// The kinds of event.
const (
	Snapshot   Kind = "snapshot"    // Room: the whole state, which begins every log
	Ticked     Kind = "ticked"      // nothing: its stamp shows that a deadline has passed
	Joined     Kind = "joined"      // Player, Name, Avatar, Node
	Left       Kind = "left"        // Player, Node
	Watched    Kind = "watched"     // Node, N: how many spectators that node has
	Learning   Kind = "learning"    // Player, Learning
	Configured Kind = "configured"  // Player, Change
	Started    Kind = "started"     // Player, Race, Game, Seed, Winnable, Searched, Scripts, Rivals, Opening, Change; from a guest it marks ready
	Moved      Kind = "moved"       // Player, Race, N, Move, RoundTrip
	Restarted  Kind = "restarted"   // Player, Race, N: in practice, undo every move
	Hinted     Kind = "hinted"      // Player, Race: in practice, a hint was asked for
	Resigned   Kind = "resigned"    // Player, Race
	Ended      Kind = "ended"       // Player, Race: the host stops waiting for absent racers
	EndingSoon Kind = "ending_soon" // Player, Race: the host gives those still playing a last few seconds
	Removed    Kind = "removed"     // Player, Target
	Readmitted Kind = "readmitted"  // Player, Target
	Renamed    Kind = "renamed"     // Player, Name, Avatar
	Deleted    Kind = "deleted"     // Player: they have deleted their data
	BotAdded   Kind = "bot_added"   // Player, Name: the strength as typed, Target: the bot's ID
	Locked     Kind = "locked"      // Player, Locked
	HandedOver Kind = "handed_over" // Player, Target
	Reacted    Kind = "reacted"     // Player, Name: one of the Reactions
	Recorded   Kind = "recorded"    // Game: a node has stored that finished game
	RolledBack Kind = "rolled_back" // nothing: a node found that the store had lost entries

	RoundEnded  Kind = "round_ended"  // Player, Race: the host stops the race now
	RoundVoided Kind = "round_voided" // Player, Race
	CupEnded    Kind = "cup_ended"    // Player, Race
	CupStored   Kind = "cup_stored"   // Target: a cup's ID, N: the version of it that a node has stored
	Masked      Kind = "masked"       // Player, Target, Name: a neutral name in place of the target's own

	GroupMade Kind = "group_made" // Player, Target: the link code of a group that they made for this room's players
	LeftGroup Kind = "left_group" // Player: they are no longer in the group whose room this is
)

// ErrUnknown means that a log holds a kind of event or a mode that a later release added.
// It is no refusal: a node that skipped the event would fold another room than its peers.
var ErrUnknown = errors.New("the room uses an event or a mode that this release does not know")

// kinds holds the judge of each kind of event. A quiet kind leaves the room's Revision as it is.
var kinds = map[Kind]struct {
	judge func(*Room, Event) (effect, error)
	quiet bool
}{
	Snapshot:   {judge: func(*Room, Event) (effect, error) { return nil, ErrNoChange }},
	Ticked:     {judge: func(*Room, Event) (effect, error) { return func() {}, nil }, quiet: true},
	Joined:     {judge: (*Room).join},
	Left:       {judge: (*Room).leave},
	Watched:    {judge: (*Room).watch, quiet: true},
	Learning:   {judge: (*Room).learn},
	Configured: {judge: (*Room).configure},
	Started:    {judge: (*Room).start},
	Moved:      {judge: byRacer((*Racer).move), quiet: true},
	Restarted:  {judge: byRacer((*Racer).restart), quiet: true},
	Hinted:     {judge: byRacer((*Racer).hint), quiet: true},
	Resigned:   {judge: byRacer((*Racer).resign)},
	Ended:      {judge: (*Room).end},
	EndingSoon: {judge: byManager("end a race early", (*Room).endSoon)},
	Removed:    {judge: byManager("remove a player", (*Room).remove)},
	Readmitted: {judge: byManager("let a player back in", (*Room).readmit)},
	Renamed:    {judge: (*Room).rename},
	Deleted:    {judge: (*Room).forget},
	BotAdded:   {judge: byManager("add a bot", (*Room).addBot)},
	Locked:     {judge: byManager("lock the room", (*Room).lock)},
	HandedOver: {judge: byManager("hand over the room", (*Room).handOver)},
	Reacted:    {judge: react, quiet: true},
	Recorded:   {judge: (*Room).noteRecorded},
	RolledBack: {judge: (*Room).noteRollback, quiet: true},

	RoundEnded:  {judge: byManager("end a round", (*Room).endRound)},
	RoundVoided: {judge: byManager("void a round", (*Room).voidRound)},
	CupEnded:    {judge: byManager("end a cup", (*Room).endCup)},
	CupStored:   {judge: (*Room).noteCupStored, quiet: true},
	Masked:      {judge: byManager("rename a player", (*Room).mask)},

	GroupMade: {judge: (*Room).noteGroupMade},
	LeftGroup: {judge: (*Room).noteLeftGroup},
}

// Event is one entry of a room's log.
type Event struct {
	Kind   Kind        `json:"kind"`
	Player string      `json:"player,omitzero"`
	Name   string      `json:"name,omitzero"`
	Avatar string      `json:"avatar,omitzero"`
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
	Learning bool `json:"learning,omitzero"`
	Winnable bool `json:"winnable,omitzero"`
	// Searched is how much of the countdown was spent on finding the deal, before the event was stored.
	Searched time.Duration `json:"searched,omitzero"`
	// RoundTrip is that of the socket which brought a move, or 0 if it has not been measured.
	RoundTrip time.Duration `json:"round_trip,omitzero"`
	// Scripts holds the bots' games by ID.
	Scripts map[string]*Script `json:"scripts,omitempty"`
	// Rivals holds the members whom an attempt at a group's daily is a race against.
	Rivals []Seat `json:"rivals,omitempty"`
	// Opening holds moves that a practice game begins with.
	Opening []engine.Move `json:"opening,omitempty"`
	// Recovered may be set on any kind. It is when an outage ended, from which idle timers start again.
	Recovered time.Time `json:"recovered,omitzero"`
	// IsFormat1 is set by whoever reads an event that was stored in format 1. Such an event is folded
	// by the rules of that release, or a room that was open during an upgrade would come out differently.
	IsFormat1 bool `json:"-"`
}

// MoveEvent is the part of an Event that a move uses. It has the same JSON, and is quicker to encode.
type MoveEvent struct {
	Kind      Kind          `json:"kind"`
	Player    string        `json:"player,omitzero"`
	Race      int           `json:"race,omitzero"`
	N         int           `json:"n,omitzero"`
	Move      engine.Move   `json:"move,omitzero"`
	RoundTrip time.Duration `json:"round_trip,omitzero"`
	Recovered time.Time     `json:"recovered,omitzero"`
}

// AsMove leaves out the fields that no move has.
func (e Event) AsMove() MoveEvent {
	return MoveEvent{e.Kind, e.Player, e.Race, e.N, e.Move, e.RoundTrip, e.Recovered}
}

// Event is the reverse of AsMove.
func (m MoveEvent) Event() Event {
	return Event{Kind: m.Kind, Player: m.Player, Race: m.Race, N: m.N, Move: m.Move, RoundTrip: m.RoundTrip, Recovered: m.Recovered}
}

// Reactions are all that players can say to each other.
var Reactions = []string{"👏", "😂", "😱", "🔥", "🤔", "🤝"}

func react(_ *Room, event Event) (effect, error) {
	if !slices.Contains(Reactions, event.Name) {
		return nil, refuse(badRequest, "a reaction is one of %s", strings.Join(Reactions, " "))
	}
	return func() {}, nil
}
