package room

import (
	"slices"
	"time"

	"github.com/acesup/acesup/engine"
)

// This file alone decides which cards and seeds of a live room leave the server.

// MaxFollowed is how many other players' boards a viewer gets at once.
const MaxFollowed = 8

// ShownPhase is the phase that viewers are told. A race has finished for them once its game can be read.
func (r *Room) ShownPhase() Phase {
	if r.IsRecording() {
		return Racing
	}
	return r.Phase
}

// ShownSeed returns the seed of the latest race, or "" while it is a secret.
func (r *Room) ShownSeed(now time.Time) string {
	if r.Mode.Rules().Casual || r.ShownPhase() == Finished && !r.Race.IsSealed(now) {
		return r.Race.Seed.String()
	}
	return ""
}

// ShownGame returns the ID under which the latest race can be read, or "" if it cannot be.
func (r *Room) ShownGame() string {
	if r.ShownPhase() == Finished && r.Race.isKept() {
		return r.Race.ID
	}
	return ""
}

// Sight is one board as far as some viewer may see it. Sights are comparable, and
// differ whenever their boards do.
type Sight struct {
	Race   int
	Player string
	Board
	Status   Status
	Undoable int
	Redo     engine.Move
	// Held means that a fair room shows an earlier row than the racer has reached.
	Held bool
	// HasChance means that the viewer may be told the chance of winning from here.
	HasChance bool
	// LastRow is the row before this board's, whose chances the viewer may be told. In a fair room every
	// unfinished person has dealt past it, and no undo leads back, so they are no hint.
	LastRow PlayedRow
	// ifFollowed is set in a race too large for everyone to get every board.
	ifFollowed bool
	// hiddenFrom is the presenter while the race is on, since their screen is in view of the racers.
	hiddenFrom string
}

// Viewpoint is who is looking.
type Viewpoint struct {
	// Player is empty for an anonymous spectator.
	Player string
	// CountsOnly is for overlays, and for those who could still play the daily being watched.
	CountsOnly bool
	// Followed picks the boards in a large race.
	Followed []string
}

// Admits reports whether a viewer who is not playing gets one of the PublicSights.
func (v *Viewpoint) Admits(sight *Sight) bool {
	isHidden := sight.hiddenFrom != "" && sight.hiddenFrom == v.Player
	return !v.CountsOnly && !isHidden && (!sight.ifFollowed || slices.Contains(v.Followed, sight.Player))
}

// Sights returns the boards that a viewer may see: first their own, then those of the
// others unless the viewer is still playing. Only the others' carry a win chance, and in a
// fair room only for an earlier row until the race is over.
func (r *Room) Sights(viewer Viewpoint) []Sight { return r.AppendSights(nil, viewer) }

// AppendSights is Sights for a caller who has room for them.
func (r *Room) AppendSights(sights []Sight, viewer Viewpoint) []Sight {
	if viewer.CountsOnly {
		return sights
	}
	own := r.Race.Racer(viewer.Player)
	if own != nil {
		sights = append(sights, r.Race.sightOf(own, 0))
	}
	if own.IsPlaying() {
		return sights
	}
	racers := r.Race.Racers
	if r.isLargeRace() {
		// Hundreds of viewers ask, so each must not cost a pass over the whole field.
		racers = nil
		for _, player := range viewer.Followed {
			if racer := r.Race.Racer(player); racer != nil && !slices.Contains(racers, racer) {
				racers = append(racers, racer)
			}
		}
	}
	isHidden := func(sight Sight) bool { return sight.Player == viewer.Player || !viewer.Admits(&sight) }
	first := len(sights)
	sights = r.appendPublicSights(sights, racers)
	return sights[:first+len(slices.DeleteFunc(sights[first:], isHidden))]
}

// PublicSights returns every racer's board as it is shown to those who are not playing.
// Each viewer gets only those that their Viewpoint admits.
func (r *Room) PublicSights() []Sight {
	return r.appendPublicSights(make([]Sight, 0, len(r.Race.Racers)), r.Race.Racers)
}

func (r *Room) appendPublicSights(sights []Sight, racers []*Racer) []Sight {
	leastStock, isLarge, hiddenFrom := 0, r.isLargeRace(), ""
	if presenter := r.Presenter(); presenter != nil && r.Phase == Racing {
		hiddenFrom = presenter.ID
	}
	for _, racer := range r.Race.Racers {
		if r.Fair && racer.isPersonPlaying() {
			leastStock = max(leastStock, racer.Position().Stock())
		}
	}
	for _, racer := range racers {
		if r.Seat(racer.ID) != nil {
			sight := r.Race.sightOf(racer, leastStock)
			sight.HasChance, sight.ifFollowed, sight.hiddenFrom = !r.Fair || r.Phase == Finished, isLarge, hiddenFrom
			sight.LastRow = racer.rowBefore(sight.Position.Stock())
			sights = append(sights, sight)
		}
	}
	return sights
}

// isLargeRace counts the racers as clients do, who are told only of those who still have a seat.
func (r *Room) isLargeRace() bool {
	seated := 0
	for _, racer := range r.Race.Racers {
		if r.Seat(racer.ID) != nil {
			seated++
		}
		if seated > MaxFollowed {
			return true
		}
	}
	return false
}

// sightOf shows a racer's latest board that has at least leastStock cards still face down.
func (r *Race) sightOf(racer *Racer, leastStock int) Sight {
	sight := Sight{Race: r.Number, Player: racer.ID, Board: racer.board(), Status: racer.Status}
	if sight.Position.Stock() < leastStock {
		sight.Board, sight.Status, sight.Held = racer.beforeDeal[leastStock/RowSize], Playing, true
	} else if racer.IsPlaying() {
		sight.Status = Status(sight.Position.Status())
		sight.Undoable, sight.Redo = racer.history.Undoable(), racer.redo()
	}
	return sight
}
