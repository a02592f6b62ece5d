// Package showcase finds something to watch while no public race is on: a rerun of a recent one, or an
// exhibition between bots. Browsers play these back themselves, so they have no room and are never stored.
package showcase

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
	"time"

	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
)

const (
	// turn is how long the same recordings are offered. A race lasts longer, so a watcher's next one is new.
	turn = 30 * time.Second
	// meanPause is how long a bot takes over a move in an exhibition.
	meanPause = 900 * time.Millisecond
	// A race in which no one got down to this count is not worth showing again.
	mostLeftInARerun = room.StartingCount / 2
)

// The expert meets each of the rivals in turn.
const expert = "bot-expert-1"

var rivals = []string{"bot-club-1", "bot-novice-1"}

// Showcase is safe for concurrent use. It works only when it is asked.
type Showcase struct {
	archive *results.Archive
	pool    *analysis.Pool
	now     func() time.Time

	mu          sync.Mutex
	exhibition  protocol.Recording
	exhibitedAt time.Time
	// rerun is kept for its rows, which are slow to judge. Its names are read afresh each time.
	rerun protocol.Recording
}

// New returns a showcase that has made nothing yet.
func New(archive *results.Archive, pool *analysis.Pool, now func() time.Time) *Showcase {
	return &Showcase{archive: archive, pool: pool, now: now}
}

// Recordings returns what there is to watch, best first: one of the recent races if any will do, and an exhibition.
func (s *Showcase) Recordings(ctx context.Context, recent []results.PublicRace) ([]protocol.Recording, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.now().Sub(s.exhibitedAt) > turn {
		exhibition, err := s.exhibit(ctx)
		if err != nil {
			return nil, err
		}
		s.exhibition, s.exhibitedAt = exhibition, s.now()
	}
	worthy := slices.DeleteFunc(slices.Clone(recent), func(race results.PublicRace) bool { return race.FewestLeft() > mostLeftInARerun })
	if len(worthy) == 0 {
		return []protocol.Recording{s.exhibition}, nil
	}
	race := worthy[s.choose(len(worthy))]
	if s.rerun.Game.ID != race.ID {
		rerun, err := s.record(ctx, "rerun", race)
		if err != nil {
			return nil, err
		}
		s.rerun = rerun
	}
	s.rerun.Game = race.Report
	return []protocol.Recording{s.rerun, s.exhibition}, nil
}

// choose returns the index of the option whose turn it is.
func (s *Showcase) choose(options int) int64 {
	return s.now().UnixNano() / int64(turn) % int64(options)
}

// atExhibitionPace gives every bot the same mean pace, so that the race is close and their choices decide it.
func atExhibitionPace(script *room.Script) *room.Script {
	scale := float64(meanPause) * float64(len(script.Moves)) / float64(script.StopsAt)
	paced := &room.Script{}
	for _, timed := range script.Moves {
		paced.StopsAt = time.Duration(scale * float64(timed.At))
		paced.Moves = append(paced.Moves, room.TimedMove{Move: timed.Move, At: paced.StopsAt})
	}
	return paced
}

// exhibit uses a shuffle of its own, and so takes none of the winnable deals that are kept for people.
func (s *Showcase) exhibit(ctx context.Context) (protocol.Recording, error) {
	terms := room.Terms{
		ID: rand.Text(), Mode: room.AgainstBot, Level: room.DefaultLevel, Seed: analysis.SecretSeed(),
		StartsAt: s.now(), TimeLimit: room.AgainstBot.Rules().Settings.TimeLimit,
	}
	var seating room.Seating
	seating.AddBot(expert)
	seating.AddBot(rivals[s.choose(len(rivals))])
	for _, seat := range seating.Seats {
		script, err := s.pool.BotGame(ctx, terms.Seed, terms.Level, seating.Bots()[seat.ID])
		if err != nil {
			return protocol.Recording{}, err
		}
		seat.Script = atExhibitionPace(script)
	}
	race, err := s.archive.Present(ctx, room.RunScripts(terms, seating.Seats))
	if err != nil {
		return protocol.Recording{}, err
	}
	return s.record(ctx, "exhibition", race)
}

func (s *Showcase) record(ctx context.Context, kind string, race results.PublicRace) (protocol.Recording, error) {
	recording := protocol.Recording{Kind: kind, Game: race.Report, Racers: race.Field}
	for _, player := range race.Players {
		judged := []protocol.RowChances{}
		for _, row := range race.RowsPlayed(player.Moves) {
			chances, err := s.pool.JudgeRow(ctx, row)
			if err != nil {
				return recording, err
			}
			judged = append(judged, protocol.RowChancesOf(row.Number, chances))
		}
		recording.RowChances = append(recording.RowChances, judged)
	}
	return recording, nil
}
