package race

import (
	"encoding/json"
	"fmt"
	"slices"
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
	Mode   Mode   `json:"mode"`
	// Day is set in a Daily room.
	Day    Day  `json:"day,omitzero"`
	Public bool `json:"public"`
	Fair   bool `json:"fair"`
	// Locked keeps newcomers from taking a seat.
	Locked bool `json:"locked,omitzero"`
	// SelfStarting rooms begin their first race without being asked.
	SelfStarting bool `json:"self_starting,omitzero"`

	// Host starts races. While Owner is away someone stands in; Owner gets the role back
	// on returning, unless the stand-in has started a race meanwhile.
	Host   string   `json:"host"`
	Owner  string   `json:"owner"`
	Seats  []*Seat  `json:"seats"`
	Banned []string `json:"banned,omitzero"`
	// Crowds holds the spectators by node.
	Crowds map[string]Crowd `json:"crowds,omitempty"`

	Series Series   `json:"series,omitzero"`
	Next   Settings `json:"next"`
	Phase  Phase    `json:"phase"`
	// Race is the latest race. Its Number is 0 before the first start.
	Race *Race `json:"race"`
	// Now is the stamp of the latest event: the only clock that a room has.
	Now time.Time `json:"now"`
	// Recovered is the end of the latest outage. No one counts as idle before it.
	Recovered    time.Time `json:"recovered,omitzero"`
	RolledBackAt time.Time `json:"rolled_back_at,omitzero"`

	revision int
	finished []*Race
}

// NewRoom makes a lobby with a seat held for its creator.
func NewRoom(mode Mode, owner, name string, next Settings, now time.Time) *Room {
	return &Room{
		Mode:  mode,
		Host:  owner,
		Owner: owner,
		Seats: []*Seat{{ID: owner, Name: name, AwaySince: now}},
		Next:  next,
		Phase: Lobby,
		Race:  &Race{},
		Now:   now,
	}
}

// quietKinds leave the phase, seats and settings as they are.
var quietKinds = []Kind{Moved, Restarted, Hinted, Reacted, Ticked, Watched, RolledBack}

// Revision grows whenever the phase, seats or settings change. Moves alone leave it as it is.
func (r *Room) Revision() int { return r.revision }

// TakeFinished returns the races that have ended since the last call. They never change again.
func (r *Room) TakeFinished() []*Race {
	finished := r.finished
	r.finished = nil
	return finished
}

// Check returns the verdict on an event at the given time, and changes nothing.
// Deadlines that no event has yet passed are not taken into account.
func (r *Room) Check(event Event, at time.Time) error {
	later := *r
	later.Now = at
	_, err := later.judge(event)
	return err
}

// Apply folds in an event stamped at the given time. Deadlines up to then take effect
// even if the event itself is refused.
func (r *Room) Apply(event Event, at time.Time) error {
	if r.Now = at; event.Recovered.After(r.Recovered) {
		r.Recovered = event.Recovered
	}
	r.advance()
	effect, err := r.judge(event)
	if err != nil {
		return err
	}
	effect()
	if !slices.Contains(quietKinds, event.Kind) {
		r.revision++
	}
	r.advance()
	return nil
}

// judge returns what an event would do without doing it, so that one body of rules serves Check and Apply.
func (r *Room) judge(event Event) (effect func(), err error) {
	switch event.Kind {
	case Ticked:
		return func() {}, nil
	case Snapshot:
		return nil, ErrNoChange
	case RolledBack:
		return r.noteRollback()
	case Joined:
		return r.join(event)
	case Left:
		return r.leave(event)
	case Watched:
		return r.watch(event)
	case Removed:
		return r.remove(event)
	case Configured:
		return r.configure(event)
	case Started:
		return r.start(event)
	case Moved:
		return r.move(event)
	case Restarted:
		return r.restart(event)
	case Hinted:
		return r.hint(event)
	case BotAdded:
		return r.addBot(event)
	case Locked:
		return r.lock(event)
	case HandedOver:
		return r.handOver(event)
	case Reacted:
		return r.react(event)
	case Resigned:
		return r.resign(event)
	case Ended:
		return r.end(event)
	}
	return nil, fmt.Errorf("unknown kind of event %q", event.Kind)
}

// UnmarshalJSON reads a snapshot, and gives each scripted racer their seat's script again.
func (r *Room) UnmarshalJSON(data []byte) error {
	type storedRoom Room
	if err := json.Unmarshal(data, (*storedRoom)(r)); err != nil {
		return err
	}
	for _, seat := range r.Seats {
		if racer := r.Race.Racer(seat.ID); racer != nil {
			racer.script = seat.Script
		}
	}
	return nil
}
