package room

import (
	"errors"
	"fmt"
)

// ErrNoChange is the verdict on a harmless event, such as one that came twice or too late to matter.
var ErrNoChange = errors.New("the event changes nothing")

// UnlessNoChange returns err, or nil if it is ErrNoChange.
func UnlessNoChange(err error) error {
	if errors.Is(err, ErrNoChange) {
		return nil
	}
	return err
}

// Refusal is the verdict on an event that breaks a rule. It is safe to show to the player.
type Refusal struct {
	// Code is one of the error codes of docs/api.md.
	Code    string
	Message string
}

func (r *Refusal) Error() string { return r.Message }

func refuse(code, format string, args ...any) error {
	return &Refusal{code, fmt.Sprintf(format, args...)}
}

const (
	badRequest  = "bad_request"
	closed      = "closed"
	conflict    = "conflict"
	forbidden   = "forbidden"
	full        = "full"
	illegalMove = "illegal_move"
	locked      = "locked"
	moveLimit   = "move_limit"
	notFound    = "not_found"
	outOfOrder  = "out_of_order"
	raceRunning = "race_running"
	removed     = "removed"
	staleRace   = "stale_race"
)
