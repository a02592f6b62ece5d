package room

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/acesup/acesup/engine"
)

// Terms are all that is fixed when a race is started.
type Terms struct {
	// ID is random, and names the finished game.
	ID        string       `json:"id,omitzero"`
	Mode      Mode         `json:"mode,omitzero"`
	Day       Day          `json:"day,omitzero"`
	Level     engine.Level `json:"level"`
	Seed      engine.Seed  `json:"seed,omitzero"`
	KnownDeal bool         `json:"known_deal,omitzero"`
	// Winnable means that the coach won the deal without seeing the stock.
	Winnable  bool          `json:"winnable,omitzero"`
	Relaxed   bool          `json:"relaxed,omitzero"`
	StartsAt  time.Time     `json:"starts_at,omitzero"`
	TimeLimit time.Duration `json:"time_limit,omitzero"`
	// Cup is the ID of the cup that the race was played for, if any.
	Cup string `json:"cup,omitzero"`
	// Group and Shift are those of the Challenge, if the race is a group's daily.
	Group string        `json:"group,omitzero"`
	Shift time.Duration `json:"shift,omitzero"`
	// Public is that of the room. Only such a race is listed or rerun once it is over.
	Public bool `json:"public,omitzero"`
	// TellsSender is the mode's rule, which did not hold for the games of earlier releases.
	TellsSender bool `json:"tells_sender,omitzero"`
}

// Commitment is the SHA-256 of the seed, in hex.
func (t *Terms) Commitment() string {
	hash := sha256.Sum256([]byte(t.Seed.String()))
	return hex.EncodeToString(hash[:])
}

// Race is one deal played by everyone in a room. It holds no names.
type Race struct {
	Terms
	Number int      `json:"number"`
	Racers []*Racer `json:"racers,omitzero"`
	// FinishWithin is how long the others have once a person clears the table, or 0 for as long as the race lasts.
	FinishWithin time.Duration `json:"finish_within,omitzero"`
	// Cutoff takes the place of the time limit once the host, or a clear, has cut the race short.
	Cutoff       time.Duration `json:"cutoff,omitzero"`
	IsCutByClear bool          `json:"cut_by_clear,omitzero"`

	// opening is not stored: practice has no countdown, so it is played as soon as it is set.
	opening []engine.Move
	byID    map[string]*Racer
}

// Racer returns a player's game, or nil if they were not dealt in.
func (r *Race) Racer(player string) *Racer { return r.byID[player] }

// MoveCount is the number of moves that all racers have made.
func (r *Race) MoveCount() (count int) {
	for _, racer := range r.Racers {
		count += len(racer.Moves)
	}
	return count
}

// IsAssisted reports whether the racer had a hint, or may have known cards before they were dealt.
func (r *Race) IsAssisted(racer *Racer) bool { return r.KnownDeal || racer.HadHelp() }

func (r *Race) hasPersonPlaying() bool { return find(r.Racers, (*Racer).isPersonPlaying) != nil }

// isKept reports whether the race becomes a stored game when it finishes.
// A casual game needs a move of the player's own: those that it began with are at time 0.
func (r *Race) isKept() bool {
	moves := r.Racers[0].Moves
	return !r.Mode.Rules().Casual || len(moves) > 0 && moves[len(moves)-1].At > 0
}

// limit is how long the race may last.
func (r *Race) limit() time.Duration { return cmp.Or(r.Cutoff, r.TimeLimit) }

// EndsAt is when the time runs out.
func (r *Race) EndsAt() time.Time { return r.StartsAt.Add(r.limit()) }

func (r *Race) add(player string, kind ScriptKind) *Racer {
	undo := r.Mode.Rules().Undo
	if kind != "" {
		// A ghost may come from a practice game.
		undo = engine.UndoFreely
	}
	racer := newRacer(player, kind, engine.NewHistory(r.Seed, r.Level, undo))
	if r.byID == nil {
		r.byID = map[string]*Racer{}
	}
	r.Racers, r.byID[player] = append(r.Racers, racer), racer
	return racer
}

// finish times out whoever is still playing and gives the places. No one waits for a script:
// it is run for as long as a person could have played.
func (r *Race) finish(elapsed time.Duration) {
	for _, racer := range r.Racers {
		until := min(elapsed, r.limit())
		if racer.script != nil {
			until = r.limit()
			racer.followScript(until)
		}
		racer.Interrupted = racer.Interrupted || r.Cutoff > 0 && racer.isPersonPlaying()
		racer.giveUp(Timeout, until)
	}
	Rank(slices.Clone(r.Racers), r.compare, func(racer *Racer) *int { return &racer.Place })
}

// compare is negative if the first racer is ahead.
func (r *Race) compare(racer, other *Racer) int {
	switch {
	case racer.Removed && !other.Removed:
		return 1
	case other.Removed && !racer.Removed:
		return -1
	case racer.Left() != other.Left() || r.Relaxed:
		return racer.Left() - other.Left()
	}
	return cmp.Compare(racer.Time(), other.Time())
}

// Rank sorts entrants, best first, and gives each their place. Equals share one, and keep their order.
func Rank[T any](entrants []*T, compare func(a, b *T) int, place func(*T) *int) {
	slices.SortStableFunc(entrants, compare)
	for i, entrant := range entrants {
		*place(entrant) = i + 1
		if i > 0 && compare(entrants[i-1], entrant) == 0 {
			*place(entrant) = *place(entrants[i-1])
		}
	}
}

// UnmarshalJSON reads a stored race and rebuilds each board from its moves.
func (r *Race) UnmarshalJSON(data []byte) error {
	type fields Race
	if err := json.Unmarshal(data, (*fields)(r)); err != nil {
		return err
	}
	stored := r.Racers
	r.Racers, r.byID = nil, nil
	for _, was := range stored {
		if was == nil {
			return errors.New("a racer is missing")
		}
		racer := r.add(was.ID, was.Kind)
		for _, timed := range was.Moves {
			if err := racer.history.Check(timed.Move); err != nil {
				return fmt.Errorf("stored race %s: %w", r.ID, err)
			}
			racer.play(timed)
		}
		racer.Play = was.Play
	}
	return nil
}
