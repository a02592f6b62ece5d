package results

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// Format 1 stored each game as the JSON of its race, and an expired one as its API report under
// "summary/". It kept three sets for each player, which are now the one history.

// Migrate rewrites whatever format 1 stored, and rebuilds every reader. Each step leaves a store from
// which it can be run again. A damaged game is logged and left as it is.
func (a *Archive) Migrate(ctx context.Context) error {
	if err := a.eachRecord(ctx, GamePrefix, a.convertRace); err != nil {
		return err
	}
	if err := a.eachRecord(ctx, "summary/", a.convertSummary); err != nil {
		return err
	}
	for _, reader := range a.Readers {
		if err := reader.Rebuild(ctx); err != nil {
			return err
		}
	}
	sets, err := a.store.Names(ctx, store.RankedSet)
	return errors.Join(err, concurrently(sets, func(set string) error {
		switch kind, player, _ := strings.Cut(set, "/"); kind {
		case "dailies":
			if err := a.keepDamagedDailies(ctx, set, player); err != nil {
				return err
			}
		case "history", "results":
		default:
			return nil
		}
		return store.Drain(ctx, a.store, set, func(string) error { return nil })
	}))
}

// keepDamagedDailies adds to a history the dailies whose games could not be read, so that they
// stay in the player's streak and leave the leaderboard with the player.
func (a *Archive) keepDamagedDailies(ctx context.Context, set, player string) error {
	history, historyErr := a.History(ctx, player)
	entries, err := store.All(ctx, a.store, set)
	err = cmp.Or(historyErr, err)
	for _, entry := range entries {
		// A member was "LEVEL/GAME", and its score had the day above six bits of count.
		levelName, id, _ := strings.Cut(entry.Member, "/")
		level, _ := engine.ParseLevel(levelName)
		played := Played{Game: id, Level: level, Result: Result{Left: int(entry.Score % 64)}, Assisted: true, Day: room.Day(entry.Score / 64)}
		if err == nil && history.Daily(played.Day, level).Game == "" {
			err = a.store.Rank(ctx, historySet(player), played.member(), store.NewestFirst(played.Day.Start()))
		}
	}
	return err
}

func (a *Archive) eachRecord(ctx context.Context, prefix string, convert func(context.Context, string, []byte) error) error {
	names, err := store.RecordsUnder(ctx, a.store, prefix)
	return errors.Join(err, concurrently(names, func(name string) error {
		data, err := a.store.Get(ctx, prefix+name)
		if err != nil || !store.IsJSON(data) {
			return store.UnlessMissing(err)
		}
		return store.UnlessDamaged(convert(ctx, prefix+name, data))
	}))
}

func (a *Archive) convertRace(ctx context.Context, key string, data []byte) error {
	race, err := store.Decode[room.Race](key, data)
	if err != nil {
		return err
	}
	// Format 1 had no checksum, so damage can leave valid JSON that is no finished game.
	converted := gameOf(&race).encode()
	if _, err := decodeGame(key, converted); err != nil || len(race.Racers) == 0 {
		return &store.Unreadable{Key: key, Cause: errors.New("it is not a finished game")}
	}
	return a.store.Put(ctx, key, converted)
}

func (a *Archive) convertSummary(ctx context.Context, key string, data []byte) error {
	old, err := store.Decode[protocol.Game](key, data)
	if err != nil {
		return err
	}
	game := Game{commitment: old.Commitment, Terms: room.Terms{
		Mode: room.Mode(old.Mode), Level: old.Level, KnownDeal: old.KnownDeal, Winnable: old.Winnable, Relaxed: old.Relaxed,
		StartsAt: time.UnixMilli(old.StartsAt), TimeLimit: time.Duration(old.TimeLimit) * time.Second,
	}}
	for _, p := range old.Players {
		play := room.Play{ID: p.ID, Status: p.Status, Place: p.Place, StoppedAt: time.Duration(p.StoppedAt) * time.Millisecond}
		game.Players = append(game.Players, Player{
			Play: play, Result: Result{Left: p.Left, Time: time.Duration(p.Time) * time.Millisecond},
			Assisted: p.Assisted, Helped: p.Assisted && !old.KnownDeal,
		})
	}
	if _, err := a.store.Claim(ctx, gameKey(old.ID), game.encode()); err != nil {
		return err
	}
	return a.store.Delete(ctx, key)
}
