// Package protocol holds the JSON that the server sends, as docs/api.md describes it.
//
// No type here has a field that could hold the order of a live game's stock.
// Times are Unix milliseconds, or milliseconds since the start of a race.
package protocol

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/room"
)

// Room describes a room's phase, seats and settings.
type Room struct {
	Type       string       `json:"type"`
	Mode       string       `json:"mode"`
	Date       room.Day     `json:"date,omitzero"`
	Audience   int          `json:"audience"`
	CountsOnly bool         `json:"counts_only,omitzero"`
	Race       int          `json:"race"`
	Phase      room.Phase   `json:"phase"`
	You        string       `json:"you,omitzero"`
	May        []string     `json:"may"`
	Host       string       `json:"host"`
	Level      engine.Level `json:"level"`
	Fair       bool         `json:"fair"`
	Public     bool         `json:"public"`
	KnownDeal  bool         `json:"known_deal"`
	Winnable   bool         `json:"winnable"`
	Relaxed    bool         `json:"relaxed"`
	Locked     bool         `json:"locked"`
	// Presenter means that whoever made the room runs it without playing. HostName is set with it,
	// since they are not among the Players.
	Presenter bool   `json:"presenter,omitzero"`
	HostName  string `json:"host_name,omitzero"`
	// Ending means that the race has been cut short, to EndsAt. EndingBy is "host" or "clear".
	Ending   bool   `json:"ending,omitzero"`
	EndingBy string `json:"ending_by,omitzero"`
	Cup      *Cup   `json:"cup,omitzero"`
	// RankedUntil is when a daily's own day ends.
	RankedUntil int64 `json:"ranked_until,omitzero"`
	// InGroup means that only a group's members can sit or watch here.
	InGroup bool `json:"in_group,omitzero"`
	// GroupLink is the code of a group that was made from this room. It is sent only to those with a seat.
	GroupLink string `json:"group_link,omitzero"`
	// Banned is sent only to the host.
	Banned     []Banned `json:"banned,omitzero"`
	Quick      bool     `json:"quick,omitzero"`
	Champion   string   `json:"champion,omitzero"`
	Now        int64    `json:"now"`
	StartsBy   int64    `json:"starts_by,omitzero"`
	StartsAt   int64    `json:"starts_at,omitzero"`
	EndsAt     int64    `json:"ends_at,omitzero"`
	Players    []Player `json:"players"`
	Next       Settings `json:"next"`
	Commitment string   `json:"commitment,omitzero"`
	// Seed is set once it is no secret, and Game once the race has finished.
	Seed string `json:"seed,omitzero"`
	Game string `json:"game,omitzero"`
}

// Banned is a removed player whom the host can let back in.
type Banned struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Settings are those of the next race. Spans are in seconds.
type Settings struct {
	Level     engine.Level `json:"level"`
	Countdown int          `json:"countdown"`
	TimeLimit int          `json:"time_limit"`
	KnownDeal bool         `json:"known_deal"`
	Winnable  bool         `json:"winnable"`
	Relaxed   bool         `json:"relaxed"`
	FirstTo   int          `json:"first_to"`
	Rounds    int          `json:"rounds"`

	FinishWithin int `json:"finish_within"`
}

// Standing is a player's count and status, and when that count was first reached.
type Standing struct {
	ID     string      `json:"id"`
	Left   int         `json:"left"`
	Status room.Status `json:"status"`
	// Time is net, and Credit is what was taken off it for the network.
	Time   int64 `json:"time"`
	Credit int64 `json:"credit"`
	// Row and Splits are left out until the player is dealt in, and from finished games.
	Row      int    `json:"row,omitzero"`
	Splits   Splits `json:"splits,omitzero"`
	Assisted bool   `json:"assisted,omitzero"`
	// Helped means that the player is assisted by more than a known deal.
	Helped bool `json:"helped,omitzero"`
	// StallsAt is set as a warning: the player will then be timed out unless they make progress.
	StallsAt int64 `json:"stalls_at,omitzero"`
}

// Splits holds a count for each row that a racer has dealt past, and then zeros. It is an array so
// that standings can be compared.
type Splits [room.Rows - 1]uint8

// MarshalJSON leaves out the zeros. No one deals on a count of 0, since that has won.
func (s Splits) MarshalJSON() ([]byte, error) { return make(object, 0, 3*len(s)+1).splits(s), nil }

// Player is one seat.
type Player struct {
	Standing
	Name      string `json:"name"`
	Avatar    string `json:"avatar"`
	Kind      string `json:"kind,omitzero"`
	Place     int    `json:"place,omitzero"`
	Connected bool   `json:"connected"`
	Ready     bool   `json:"ready"`
	Learning  bool   `json:"learning,omitzero"`
	Wins      int    `json:"wins"`
}

// Progress carries the standings that changed.
type Progress struct {
	Type    string     `json:"type"`
	Race    int        `json:"race"`
	Players []Standing `json:"players"`
}

// Board is one player's table after N moves.
type Board struct {
	Type     string           `json:"type"`
	Race     int              `json:"race"`
	Player   string           `json:"player"`
	N        int              `json:"n"`
	Piles    [4][]engine.Card `json:"piles"`
	Stock    int              `json:"stock"`
	Left     int              `json:"left"`
	Status   room.Status      `json:"status"`
	Undoable int              `json:"undoable"`
	Redo     engine.Move      `json:"redo,omitzero"`
	Held     bool             `json:"held,omitzero"`
	// Chance is that of the coach winning from here on a random shuffle of the unseen cards.
	Chance *float64 `json:"chance,omitzero"`
	// LastRow is of the row before this board's.
	LastRow RowChances `json:"last_row,omitzero"`
}

// Hint is the coach's move for the board after N moves.
type Hint struct {
	Type   string      `json:"type"`
	Race   int         `json:"race"`
	N      int         `json:"n"`
	Move   engine.Move `json:"move"`
	Reason string      `json:"reason"`
}

// Reaction passes on a player's emoji.
type Reaction struct {
	Type   string `json:"type"`
	Player string `json:"player"`
	Emoji  string `json:"emoji"`
}

// Error refuses a message. N is set when that was a move.
type Error struct {
	Type string `json:"type"`
	*fault.Error
	N *int `json:"n,omitzero"`
}

// Audience says how many are watching.
type Audience struct {
	Type     string `json:"type"`
	Audience int    `json:"audience"`
}

// Pong answers a ping.
type Pong struct {
	Type string `json:"type"`
	Now  int64  `json:"now"`
}

// Game is the record of a finished race.
type Game struct {
	ID         string       `json:"id"`
	Level      engine.Level `json:"level"`
	Mode       string       `json:"mode"`
	Date       room.Day     `json:"date,omitzero"`
	InGroup    bool         `json:"in_group,omitzero"`
	Seed       string       `json:"seed,omitzero"`
	Commitment string       `json:"commitment"`
	KnownDeal  bool         `json:"known_deal"`
	Winnable   bool         `json:"winnable"`
	Relaxed    bool         `json:"relaxed"`
	StartsAt   int64        `json:"starts_at"`
	TimeLimit  int          `json:"time_limit"`
	Cup        string       `json:"cup_id,omitzero"`
	// Rows holds the cards as far as anyone was dealt them.
	Rows    [][]engine.Card `json:"rows"`
	Players []Result        `json:"players"`
}

// Result is one player's part in a Game.
type Result struct {
	Standing
	Name      string      `json:"name"`
	Avatar    string      `json:"avatar"`
	Kind      string      `json:"kind,omitzero"`
	Place     int         `json:"place"`
	Removed   bool        `json:"removed,omitzero"`
	Automated bool        `json:"automated,omitzero"`
	StoppedAt int64       `json:"stopped_at"`
	Moves     []TimedMove `json:"moves"`
}

// TimedMove is a move and when the server stored it.
type TimedMove struct {
	Move engine.Move `json:"move"`
	At   int64       `json:"at"`
}

// Encode writes one of this package's types, none of which can fail to encode.
func Encode(message any) []byte {
	data, err := json.Marshal(message)
	if err != nil {
		panic(err)
	}
	return data
}

// Decode reads a client's JSON object, and says in plain words what is wrong with a bad one.
func Decode(data []byte, into any) error {
	err := json.Unmarshal(data, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		field := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:]
		return fault.New(fault.BadRequest, "the field %q cannot be a JSON %.30s", field, mismatch.Value)
	} else if err != nil {
		return fault.New(fault.BadRequest, "that is not a valid JSON object")
	}
	return nil
}
