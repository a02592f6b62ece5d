// Package room is a room as a pure fold over its log: events in, state out, with no I/O or clock.
// It also decides what each viewer may see and do. Of the project it imports only the engine.
//
// Every node folds the same events into the same state. The exported fields of Event, Room
// and Race are stored as JSON, so their names are part of the stored format.
package room

import (
	"encoding/json"
	"errors"
	"time"
)

// Phase is where a room is between one race and the next.
type Phase string

// The phases, in order. After Finished comes the next race's Countdown.
const (
	Lobby     Phase = "lobby"
	Countdown Phase = "countdown"
	Racing    Phase = "racing"
	Finished  Phase = "finished"
)

// Room is the state that a log folds to. It is not safe for concurrent use.
type Room struct {
	// Invite is the code that takes a seat.
	Invite string `json:"invite"`
	// ShortCode leads to the invite while the room is an open event.
	ShortCode string `json:"short_code,omitzero"`
	// FoundBy is the key of a record that leads to the room and expires with it, if there is one.
	FoundBy string `json:"found_by,omitzero"`
	Mode    Mode   `json:"mode"`
	// Group is the ID of the group whose members alone may sit or watch here, if there is one.
	Group string `json:"group,omitzero"`
	// GroupLink is the link code of a group that was made from this room. Everyone with a seat is invited.
	GroupLink string `json:"group_link,omitzero"`
	// Day and Shift are those of the Challenge, if the mode is Dated.
	Day    Day           `json:"day,omitzero"`
	Shift  time.Duration `json:"shift,omitzero"`
	Public bool          `json:"public"`
	Fair   bool          `json:"fair"`

	Seating
	Crowds Crowds   `json:"crowds,omitempty"`
	Series Series   `json:"series,omitzero"`
	Next   Settings `json:"next"`
	Phase  Phase    `json:"phase"`
	// Race is the latest race. Its Number is 0 before the first start.
	Race *Race `json:"race"`
	// Unrecorded holds the finished races that no node is yet known to have stored. They never change.
	Unrecorded []*Race `json:"unrecorded,omitempty"`

	// Cup is the cup that is on, or the one that is over until another race begins. It is replaced, never changed.
	Cup         *Cup `json:"cup,omitzero"`
	IsCupStored bool `json:"cup_stored,omitzero"`
	// PastCups holds earlier cups until a node is known to have stored them.
	PastCups []*Cup `json:"past_cups,omitempty"`

	// Now is the stamp of the latest event: the only clock that a room has.
	Now time.Time `json:"now"`
	// InLobbySince is when the room last went back to its lobby.
	InLobbySince time.Time `json:"in_lobby_since,omitzero"`
	// Recovered is the end of the latest outage. No one counts as idle before it.
	Recovered    time.Time `json:"recovered,omitzero"`
	RolledBackAt time.Time `json:"rolled_back_at,omitzero"`

	revision    int
	waysToEnd   [3]bool
	hasOldNames bool
	// inFormat1 is Event.IsFormat1 of the event that is being folded.
	inFormat1 bool
}

// New makes a lobby on the mode's own settings, with a seat held for its creator.
func New(mode Mode, owner, name string, now time.Time) *Room {
	rules := mode.Rules()
	r := &Room{
		Mode:    mode,
		Public:  rules.Public,
		Fair:    rules.Fair,
		Seating: Seating{Host: owner, Owner: owner},
		Next:    rules.Settings,
		Phase:   Lobby,
		Race:    &Race{},
		Now:     now,
	}
	r.add(&Seat{ID: owner, Name: name, AwaySince: now, Presents: rules.HostPresents})
	return r
}

// Revision grows whenever the phase, seats, settings or permissions change. Moves alone leave it as it is.
func (r *Room) Revision() int { return r.revision }

// Check returns the verdict on an event at the given time, and changes nothing.
// Deadlines that no event has yet passed are not taken into account.
func (r *Room) Check(event Event, at time.Time) error {
	defer func(was time.Time) { r.Now = was }(r.Now)
	r.Now = at
	_, err := r.judge(event)
	return err
}

// Apply folds in an event stamped at the given time. Deadlines up to then take effect
// even if the event itself is refused.
func (r *Room) Apply(event Event, at time.Time) error {
	r.Now, r.inFormat1 = at, event.IsFormat1
	defer func() { r.inFormat1 = false }()
	r.hasOldNames = r.hasOldNames && event.Kind != Snapshot
	if event.Recovered.After(r.Recovered) {
		r.Recovered = event.Recovered
	}
	r.advance()
	change, err := r.judge(event)
	if err != nil {
		return err
	}
	change()
	if !kinds[event.Kind].quiet {
		r.revision++
	}
	r.advance()
	return nil
}

// effect is what an accepted event does. A judge returns it without doing it, so that one body
// of rules serves both Check and Apply.
type effect func()

func (r *Room) judge(event Event) (effect, error) {
	kind, known := kinds[event.Kind]
	if !known {
		return nil, ErrUnknown
	}
	return kind.judge(r, event)
}

// UnmarshalJSON reads a snapshot, and gives each racer what they share with their seat again.
func (r *Room) UnmarshalJSON(data []byte) error {
	type fields Room
	stored := struct {
		*fields
		SelfStarting bool `json:"self_starting"`
	}{fields: (*fields)(r)}
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	if stored.SelfStarting {
		r.Mode = selfStartingMode(r.Public)
	}
	seats := r.Seats
	r.Seats, r.byID = nil, nil
	for _, seat := range seats {
		if seat == nil {
			return errors.New("a seat is missing")
		}
		r.add(seat)
	}
	for _, seat := range r.Departed {
		if seat == nil {
			return errors.New("a former seat is missing")
		}
		seat.look = lookOf(seat.Name)
	}
	switch {
	case r.Race == nil || r.Seat(r.Host) == nil:
		return errors.New("the snapshot lacks its race or its host")
	case !r.Mode.IsKnown():
		return ErrUnknown
	}
	for _, seat := range r.Seats {
		if racer := r.Race.Racer(seat.ID); racer != nil {
			racer.script, racer.awaySince = seat.Script, seat.AwaySince
		}
	}
	return nil
}
