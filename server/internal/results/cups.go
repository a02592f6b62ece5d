package results

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

var errNoCup = fault.New(fault.NotFound, "there is no cup at this address: it may be mistyped, or have been deleted")

// cupLog holds a cup's latest version. It is a log of one entry, because a log can be replaced
// on the condition that no other node has just stored a later one.
func cupLog(id string) string { return "cup/" + id }

// cupsSet ranks the cups that a player played in or presented, newest first.
func cupsSet(player string) string { return "cups/" + player }

// Cup is a cup as it was last stored. It must not be changed.
type Cup struct {
	room.Cup
	// Room is the ID of the room that it was played in, which may have expired.
	Room string `json:"room"`
}

// RecordCup stores a cup, unless that version or a later one is stored already.
func (a *Archive) RecordCup(ctx context.Context, roomID string, played *room.Cup) error {
	cup := &Cup{*played, roomID}
	// A cup whose players have all deleted their data must not come back.
	known, err := a.players.Find(ctx, cup.entrants())
	if err != nil || len(known) == 0 && len(cup.Counted) > 0 {
		return err
	}
	if known[cup.Presenter].ID != "" {
		if err := a.listCup(ctx, cup.Presenter, cup.ID, store.NewestFirst(cup.StartsAt)); err != nil {
			return err
		}
	}
	for {
		stored, head, err := a.readCup(ctx, cup.ID)
		if err := store.UnlessDamaged(err); err != nil || stored != nil && stored.Version >= cup.Version {
			return err
		}
		if _, err := a.store.Restart(ctx, cupLog(cup.ID), head, store.Encode(cup)); !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}

func (a *Archive) listCup(ctx context.Context, player, cup string, score int64) error {
	return a.store.Rank(ctx, cupsSet(player), cup, score)
}

// entrants returns the presenter and everyone with a score, whether or not the table shows them.
func (c *Cup) entrants() (ids []string) {
	seen := map[string]bool{"": true}
	add := func(id string) {
		if !seen[id] {
			ids, seen[id] = append(ids, id), true
		}
	}
	add(c.Presenter)
	for _, round := range c.Counted {
		for _, score := range round.Scores {
			add(score.ID)
		}
	}
	return ids
}

// readCup returns nil if there is no such cup.
func (a *Archive) readCup(ctx context.Context, id string) (cup *Cup, head store.Stamp, err error) {
	entries, err := a.store.Read(ctx, cupLog(id), 0)
	if err != nil {
		return nil, 0, store.UnlessMissing(err)
	}
	cup, err = decodeShared(a.largeCups, cupLog(id), entries[0].Data, store.Decode[*Cup])
	return cup, entries[0].Stamp, err
}

// Cup returns a cup, whether it is on or over.
func (a *Archive) Cup(ctx context.Context, id string) (*Cup, error) {
	cup, _, err := a.readCup(ctx, strings.ToUpper(id))
	if cup == nil {
		return nil, cmp.Or(err, error(errNoCup))
	}
	return cup, nil
}

// CupsOf returns up to limit of the cups that a player played in or presented, newest first.
// It leaves out any that is damaged.
func (a *Archive) CupsOf(ctx context.Context, player string, limit int) (cups []*Cup, err error) {
	listed, err := a.store.Range(ctx, cupsSet(player), 0, limit)
	for _, entry := range listed {
		cup, _, err := a.readCup(ctx, entry.Member)
		if err := store.UnlessDamaged(err); err != nil {
			return nil, err
		} else if cup != nil {
			cups = append(cups, cup)
		}
	}
	return cups, err
}

// forgetCup deletes a cup in which no other player is left.
func (a *Archive) forgetCup(ctx context.Context, id, player string) error {
	cup, _, err := a.readCup(ctx, id)
	if cup == nil {
		return store.UnlessDamaged(err)
	}
	others, err := a.players.Find(ctx, cup.entrants())
	delete(others, player)
	if err != nil || len(others) > 0 {
		return err
	}
	return a.store.Drop(ctx, cupLog(id))
}
