package race

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"time"

	"github.com/acesup/acesup/engine"
)

// Race is one deal played by everyone in a room. Once finished, it is also its own permanent record.
// It holds no names, so renaming or deleting a player touches only their own record.
type Race struct {
	// ID is random, and names the record.
	ID        string       `json:"id,omitzero"`
	Number    int          `json:"number"`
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
	Racers    []*Racer      `json:"racers,omitzero"`

	// opening is not stored: practice has no countdown, so it is played as soon as it is set.
	opening []engine.Move
}

// EndsAt is when the time limit runs out.
func (r *Race) EndsAt() time.Time { return r.StartsAt.Add(r.TimeLimit) }

// Commitment is the SHA-256 of the seed, in hex.
func (r *Race) Commitment() string {
	hash := sha256.Sum256([]byte(r.Seed.String()))
	return hex.EncodeToString(hash[:])
}

// Racer returns a player's game, or nil if they were not dealt in.
func (r *Race) Racer(player string) *Racer {
	return find(r.Racers, func(racer *Racer) bool { return racer.ID == player })
}

// MoveCount is the number of moves that all racers have made.
func (r *Race) MoveCount() (count int) {
	for _, racer := range r.Racers {
		count += len(racer.Moves)
	}
	return count
}

func (r *Race) add(player string, kind ScriptKind) *Racer {
	rule := engine.UndoToDeal
	// A ghost may come from a practice game.
	if r.Mode == Practice || kind != "" {
		rule = engine.UndoFreely
	}
	racer := newRacer(player, kind, engine.NewHistory(r.Seed, r.Level, rule))
	r.Racers = append(r.Racers, racer)
	return racer
}

// IsSealed reports whether this is a daily that someone could still be playing for a score or streak.
func (r *Race) IsSealed(now time.Time) bool { return r.Mode == Daily && now.Before(r.Day.Opens()) }

// IsRanked reports whether this is a daily that was started on its date.
func (r *Race) IsRanked() bool { return r.Mode == Daily && DayOf(r.StartsAt) == r.Day }

// IsAssisted reports whether the racer had a hint, or may have known cards before they were dealt.
func (r *Race) IsAssisted(racer *Racer) bool { return r.KnownDeal || racer.undidADeal || racer.Hinted }

func (r *Race) isAhead(racer, other *Racer) bool {
	switch {
	case racer.Removed != other.Removed:
		return other.Removed
	case racer.Left() != other.Left():
		return racer.Left() < other.Left()
	}
	return !r.Relaxed && racer.Time() < other.Time()
}

func (r *Race) givePlaces() {
	for _, racer := range r.Racers {
		racer.Place = 1
		for _, other := range r.Racers {
			if r.isAhead(other, racer) {
				racer.Place++
			}
		}
	}
}

// UnmarshalJSON reads a stored race and rebuilds each board from its moves.
func (r *Race) UnmarshalJSON(data []byte) error {
	type storedRace Race
	if err := json.Unmarshal(data, (*storedRace)(r)); err != nil {
		return err
	}
	stored := r.Racers
	r.Racers = nil
	for _, was := range stored {
		racer := r.add(was.ID, was.Kind)
		for _, timed := range was.Moves {
			if err := racer.history.Check(timed.Move); err != nil {
				return fmt.Errorf("stored race %s: %w", r.ID, err)
			}
			racer.play(timed)
		}
		racer.Status, racer.StoppedAt, racer.Place = was.Status, was.StoppedAt, was.Place
		racer.Hinted, racer.Removed = was.Hinted, was.Removed
	}
	return nil
}
