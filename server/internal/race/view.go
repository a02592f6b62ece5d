package race

import (
	"math"
	"slices"
	"time"

	"github.com/acesup/acesup/engine/coach"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/protocol"
)

// This file alone decides what leaves the server about a live room.

// MaxFollowed is how many other players' boards a viewer gets at once.
const MaxFollowed = 8

// View describes the room. It is the same for every viewer but for You, which the caller sets.
func (r *Room) View(now time.Time) protocol.Room {
	next := protocol.Settings{
		Level:     r.Next.Level,
		Countdown: int(r.Next.Countdown.Seconds()),
		TimeLimit: int(r.Next.TimeLimit.Seconds()),
		KnownDeal: r.Next.isKnown(r.Mode),
		Winnable:  r.Next.Winnable,
		Relaxed:   r.Next.Relaxed,
		FirstTo:   r.Next.FirstTo,
	}
	view := protocol.Room{
		Type:      "room",
		Mode:      string(r.Mode),
		Audience:  r.Audience(),
		Race:      r.Race.Number,
		Phase:     string(r.Phase),
		Host:      r.Host,
		Level:     next.Level,
		KnownDeal: next.KnownDeal,
		Winnable:  next.Winnable && !next.KnownDeal,
		Relaxed:   next.Relaxed,
		Locked:    r.Locked,
		Quick:     r.IsQuickMatch(),
		Champion:  r.Series.Champion,
		Fair:      r.Fair,
		Public:    r.Public,
		Next:      next,
		Now:       now.UnixMilli(),
	}
	if r.Phase != Lobby {
		view.Level, view.KnownDeal, view.Commitment = r.Race.Level, r.Race.KnownDeal, r.Race.Commitment()
		view.Winnable, view.Relaxed = r.Race.Winnable, r.Race.Relaxed
		view.StartsAt, view.EndsAt = r.Race.StartsAt.UnixMilli(), r.Race.EndsAt().UnixMilli()
	}
	if at, _, ok := r.SelfStart(); ok {
		view.StartsBy = at.UnixMilli()
	}
	if r.Phase == Finished {
		view.Game = r.Race.ID
	}
	if r.Mode == Practice || r.Phase == Finished && !r.Race.IsSealed(now) {
		view.Seed = r.Race.Seed.String()
	}
	if r.Mode == Daily {
		view.Date = r.Day.String()
	}
	for _, seat := range r.Seats {
		view.Players = append(view.Players, r.playerView(seat))
	}
	return view
}

func (r *Room) playerView(seat *Seat) protocol.Player {
	player := protocol.Player{
		Standing:  protocol.Standing{ID: seat.ID, Left: StartingCount, Status: string(Waiting)},
		Name:      seat.Name,
		Kind:      string(seat.Kind),
		Connected: seat.Connected() || seat.Kind != "",
		Wins:      r.Series.Wins[seat.ID],
		Ready:     seat.Ready,
	}
	if racer := r.Race.Racer(seat.ID); racer != nil {
		player.Standing, player.Place = r.Standing(racer), racer.Place
	}
	return player
}

// Standing is the racer's count and status, which everyone may see at all times.
func (r *Room) Standing(racer *Racer) protocol.Standing {
	standing := r.Race.standingOf(racer)
	if r.isWarned(racer) {
		standing.StallsAt = r.Race.StartsAt.Add(r.idleSince(racer) + stallLimit).UnixMilli()
	}
	return standing
}

func (r *Race) standingOf(racer *Racer) protocol.Standing {
	return protocol.Standing{
		ID:       racer.ID,
		Left:     racer.Left(),
		Status:   string(racer.Status),
		Time:     racer.Time().Milliseconds(),
		Assisted: r.IsAssisted(racer),
	}
}

// Sight is one board as far as some viewer may see it. Sights are comparable, and
// differ whenever their boards do.
type Sight struct {
	race       int
	player     string
	shown      moment
	status     Status
	undoable   int
	redo       engine.Move
	held       bool
	withChance bool
	ifFollowed bool
}

// Player is whose board it is.
func (s Sight) Player() string { return s.player }

// HasChance reports whether Board has a win chance to work out.
func (s Sight) HasChance() bool { return s.withChance }

// Board is the sight as it is sent.
func (s Sight) Board() protocol.Board {
	position := s.shown.position
	var chance *float64
	if s.withChance {
		chance = new(math.Round(1000*coach.Chance(position)) / 1000)
	}
	return protocol.Board{
		Chance:   chance,
		Type:     "board",
		Race:     s.race,
		Player:   s.player,
		N:        s.shown.n,
		Piles:    position.Piles(),
		Stock:    position.Stock(),
		Left:     position.Left(),
		Status:   string(s.status),
		Undoable: s.undoable,
		Redo:     s.redo,
		Held:     s.held,
	}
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

// Sights returns the boards that a viewer may see: first their own, then those of the
// others unless the viewer is still playing. Only the others' carry a win chance, and in a
// fair room not until the race is over.
func (r *Room) Sights(viewer Viewpoint) []Sight {
	if viewer.CountsOnly {
		return nil
	}
	var sights []Sight
	own := r.Race.Racer(viewer.Player)
	if own != nil {
		sights = append(sights, r.sightOf(own, 0))
	}
	if own.isPlaying() {
		return sights
	}
	for _, sight := range r.PublicSights() {
		if sight.player != viewer.Player && viewer.Admits(&sight) {
			sights = append(sights, sight)
		}
	}
	return sights
}

// PublicSights returns every racer's board as it is shown to those who are not playing.
// Each viewer gets only those that their Viewpoint admits.
func (r *Room) PublicSights() []Sight {
	horizon := r.horizon()
	// Clients count the racers that they are told of: those who still have a seat.
	seated := slices.DeleteFunc(slices.Clone(r.Race.Racers), func(racer *Racer) bool { return r.Seat(racer.ID) == nil })
	sights := make([]Sight, len(seated))
	for i, racer := range seated {
		sights[i] = r.sightOf(racer, horizon)
		sights[i].withChance = !r.Fair || r.Phase == Finished
		sights[i].ifFollowed = len(seated) > MaxFollowed
	}
	return sights
}

// Admits reports whether a viewer who is not playing gets one of the PublicSights.
func (v *Viewpoint) Admits(sight *Sight) bool {
	return !v.CountsOnly && (!sight.ifFollowed || slices.Contains(v.Followed, sight.player))
}

// horizon is the smallest stock that others' boards may show: in a fair room, the slowest racer's.
func (r *Room) horizon() int {
	stock := 0
	for _, racer := range r.Race.Racers {
		if r.Fair && racer.isPlaying() {
			stock = max(stock, racer.history.Position().Stock())
		}
	}
	return stock
}

func (r *Room) sightOf(racer *Racer, horizon int) Sight {
	sight := Sight{race: r.Race.Number, player: racer.ID, shown: racer.present(), status: racer.Status}
	if sight.shown.position.Stock() < horizon {
		sight.shown, sight.status, sight.held = racer.beforeDeal[horizon], Playing, true
	} else if racer.isPlaying() {
		sight.status = Status(sight.shown.position.Status())
		sight.undoable, sight.redo = racer.history.Undoable(), racer.redo()
	}
	return sight
}
