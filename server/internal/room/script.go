package room

import (
	"strings"
	"time"
)

// ScriptKind says what a racer that is no person is.
type ScriptKind string

// A ghost replays a person's recorded game, and a bot one that the coach played. A member replays their
// attempt at a group's daily, which is a game of its own and so is not stored again with this one.
const (
	MemberKind ScriptKind = "member"
	GhostKind  ScriptKind = "ghost"
	BotKind    ScriptKind = "bot"
)

const ghostPrefix = "ghost-"

// Script is a game fixed in advance, which the room's clock reveals move by move.
// It is in the log, so it needs no node to stay alive.
type Script struct {
	Moves []TimedMove `json:"moves"`
	// StopsAt is when the racer gives up, if the moves do not win.
	StopsAt time.Duration `json:"stops_at"`
}

// Replay returns a seat that plays a person's recorded game.
func Replay(kind ScriptKind, of Play, name, avatar string) Seat {
	script := &Script{Moves: of.Moves, StopsAt: of.StoppedAt}
	return Seat{ID: ghostPrefix + of.ID, Name: name, Avatar: avatar, Kind: kind, Script: script}
}

// AddGhost seats a recorded game as a rival.
func (s *Seating) AddGhost(of Play, name, avatar string) {
	s.add(new(Replay(GhostKind, of, name, avatar)))
}

// Person returns the ID of the player who made the racer's moves.
func (p Play) Person() string { return personOf(p.ID) }

func personOf(id string) string { return strings.TrimPrefix(id, ghostPrefix) }

// nextScriptedAt returns when the script next moves or gives up.
func (r *Racer) nextScriptedAt() time.Duration {
	if made := len(r.Moves); made < len(r.script.Moves) {
		return r.script.Moves[made].At
	}
	return r.script.StopsAt
}

func (r *Racer) followScript(until time.Duration) {
	for r.script != nil && r.IsPlaying() && r.nextScriptedAt() <= until {
		if made := len(r.Moves); made < len(r.script.Moves) {
			r.play(r.script.Moves[made])
		} else {
			r.giveUp(Resignation, r.script.StopsAt)
		}
	}
}

// RunScripts returns the finished race between seats that all have a script. It needs no room.
func RunScripts(terms Terms, seats []*Seat) *Race {
	race := &Race{Terms: terms}
	for _, seat := range seats {
		race.add(seat.ID, seat.Kind).script = seat.Script
	}
	race.finish(terms.TimeLimit)
	return race
}
