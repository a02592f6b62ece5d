// Package archive keeps finished games for good, with the histories, leaderboards and streaks made from them.
//
// All of those are ranked sets keyed by game or player, never counters, so recording a game twice counts it once.
package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/protocol"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// Anonymous is the name of a player who has deleted their data.
const Anonymous = "Anonymous"

// Archive is the permanent record of games.
type Archive struct {
	store   store.Store
	players *players.Registry
}

// New returns the archive kept in a store.
func New(s store.Store, registry *players.Registry) *Archive { return &Archive{s, registry} }

func gameKey(id string) string { return "game/" + id }

// Result is a count and the time taken to reach it.
type Result struct {
	Left int
	Time time.Duration
}

// A result's score has the count above 40 bits of microseconds, which hold twelve days.
const timeBits = 40

func (r Result) score() int64 { return int64(r.Left)<<timeBits | r.Time.Microseconds() }

func scoreOf(racer *race.Racer) int64 { return Result{racer.Left(), racer.Time()}.score() }

func resultOf(score int64) Result {
	return Result{int(score >> timeBits), time.Duration(score&(1<<timeBits-1)) * time.Microsecond}
}

// people returns the racers who are players, and who still exist.
func (a *Archive) people(ctx context.Context, game *race.Race) ([]*race.Racer, error) {
	names, err := a.names(ctx, game)
	return slices.DeleteFunc(slices.Clone(game.Racers), func(racer *race.Racer) bool { return names[racer.ID] == "" }), err
}

func (a *Archive) names(ctx context.Context, game *race.Race) (map[string]string, error) {
	var ids []string
	for _, racer := range game.Racers {
		ids = append(ids, racer.Person())
	}
	return a.players.Names(ctx, ids)
}

// Record keeps a finished race. Every node that sees the finish calls it, and calls it again if it fails.
func (a *Archive) Record(ctx context.Context, game *race.Race) error {
	if game.Mode.Rules().Casual {
		// A practice room's log can outlast the replay, and must not bring it back.
		if summary, err := a.summary(ctx, game.ID); err != nil || summary != nil {
			return err
		}
	}
	people, err := a.people(ctx, game)
	if err != nil || len(people) == 0 {
		return err
	}
	if _, err := store.SaveFirst(ctx, a.store, gameKey(game.ID), game); err != nil {
		return err
	}
	// At once, so that the store can commit them together.
	var writes errgroup.Group
	for _, racer := range people {
		for set, entry := range indexEntries(game, racer) {
			writes.Go(func() error { return a.store.Rank(ctx, set, entry.Member, entry.Score) })
		}
	}
	if err := writes.Wait(); err != nil {
		return err
	}
	return a.rank(ctx, game)
}

// indexEntries returns every ranked set that a racer's game belongs in, but for the leaderboard.
func indexEntries(game *race.Race, racer *race.Racer) map[string]store.Ranked {
	entries := map[string]store.Ranked{historySet(racer.ID): {Member: game.ID, Score: store.NewestFirst(game.StartsAt)}}
	if !game.IsAssisted(racer) {
		entries[resultsSet(racer.ID, game.Level)] = store.Ranked{Member: game.ID, Score: scoreOf(racer)}
	}
	if game.Mode.Rules().Dated {
		entries[dailiesSet(racer.ID)] = dailyEntry(game, racer)
	}
	if game.Mode.Rules().Casual {
		entries[replaySet] = store.Ranked{Member: game.ID, Score: game.StartsAt.Add(racer.StoppedAt).UnixMilli()}
	}
	return entries
}

func (a *Archive) load(ctx context.Context, id string) (*race.Race, error) {
	id = strings.ToUpper(id)
	game, err := store.Load[*race.Race](ctx, a.store, gameKey(id))
	if !errors.Is(err, store.ErrNotFound) {
		return game, err
	}
	if summary, err := a.summary(ctx, id); err != nil || summary != nil {
		return nil, cmp.Or(err, error(errExpired))
	}
	return nil, fault.New(fault.NotFound, "there is no finished game at this address: it may be mistyped, or have been deleted")
}

// Game returns a recorded race, unless it is a daily that the viewer could still play.
func (a *Archive) Game(ctx context.Context, id, viewer string) (*race.Race, error) {
	game, err := a.load(ctx, id)
	if err != nil || !game.Mode.Rules().Dated {
		return game, err
	}
	maySee, err := a.MaySeeDaily(ctx, viewer, game.Day, game.Level)
	if err != nil || !maySee {
		return nil, cmp.Or(err, error(fault.New(fault.Sealed,
			"this is the %s daily of %s: its replays open once you have played it, or when it closes", game.Level, game.Day)))
	}
	return game, nil
}

// Report is a game as the API gives it, under its players' present names.
func (a *Archive) Report(ctx context.Context, game *race.Race) (protocol.Game, error) {
	names, err := a.names(ctx, game)
	report := protocol.GameOf(game, a.store.Now())
	var taken []string
	for i, racer := range game.Racers {
		name := names[racer.Person()]
		if racer.Kind == race.BotKind {
			name = race.BotName(racer.ID)
		} else if name == "" {
			name, report.Players[i].ID = Anonymous, fmt.Sprint("anonymous-", i+1)
		}
		if racer.Kind == "" {
			name = race.DistinctName(name, taken)
			taken = append(taken, name)
		}
		report.Players[i].Name = name
	}
	return report, err
}
