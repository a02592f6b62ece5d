package backup

import (
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/store"
)

// atOnce is how many reads or writes are in flight, which lets a store commit writes together.
const atOnce = 128

// Live reads a store that has no snapshots, and leaves out what is transient.
//
// While servers run, the result is not of one moment. But sets point at records, records at logs, and logs at
// games, and they are read in that order. So whatever an item points at is there too, unless it was deleted meanwhile.
func Live(s store.Store) store.Source { return liveSource{s} }

type liveSource struct{ store.Store }

func (s liveSource) Walk(ctx context.Context, visit func(store.Item) error) error {
	for _, part := range []struct {
		kind    store.Kind
		isGames bool
	}{{store.RankedSet, false}, {store.Record, false}, {store.Log, false}, {store.Record, true}} {
		names, err := lastingNames(ctx, s, part.kind)
		if err != nil {
			return err
		}
		names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, results.GamePrefix) != part.isGames })
		for batch := range slices.Chunk(names, atOnce) {
			items, err := s.readBatch(ctx, part.kind, batch)
			if err != nil {
				return err
			}
			for _, it := range items {
				if err := visit(it); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func lastingNames(ctx context.Context, s store.Store, kind store.Kind) ([]string, error) {
	names, err := s.Names(ctx, kind)
	return slices.DeleteFunc(names, isTransient), err
}

func (s liveSource) readBatch(ctx context.Context, kind store.Kind, names []string) ([]store.Item, error) {
	found := make([][]store.Item, len(names))
	var reads errgroup.Group
	for i, name := range names {
		reads.Go(func() error {
			switch items, err := s.read(ctx, store.Item{Kind: kind, Name: name}); {
			case store.IsUnreadable(err):
				found[i] = []store.Item{{Kind: kind, Name: name, Damage: causeOf(err)}}
			case err != nil:
				return store.UnlessMissing(err)
			default:
				found[i] = items
			}
			return nil
		})
	}
	err := errors.Join(reads.Wait(), ctx.Err())
	return slices.Concat(found...), err
}

// read fills in an item that has only its kind and name. A large set makes several.
func (s liveSource) read(ctx context.Context, it store.Item) (items []store.Item, err error) {
	switch it.Kind {
	case store.RankedSet:
		members, err := store.All(ctx, s, it.Name)
		for it.Members = range slices.Chunk(members, store.MembersPerItem) {
			items = append(items, it)
		}
		return items, err
	case store.Log:
		it.Entries, err = s.Read(ctx, it.Name, 0)
	default:
		it.Value, err = s.Get(ctx, it.Name)
	}
	return []store.Item{it}, err
}
