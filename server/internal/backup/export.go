package backup

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/store"
)

const (
	// atOnce is how many reads or writes are in flight, which lets a store commit writes together.
	atOnce         = 128
	membersPerLine = 1000
)

// Export writes all of a store's data but the transient. It changes nothing.
//
// Rooms are included, since a daily's room is its player's one attempt. While servers run, the
// file is not of one moment. But sets point at records, records at logs, and logs at games, and they
// are read in that order. So whatever an item points at is there too, unless it was deleted meanwhile.
func Export(ctx context.Context, s store.Store, to io.Writer) (counts Counts, err error) {
	if err := CheckWhole(ctx, s); err != nil {
		return counts, err
	}
	format, _, err := store.ReadMark(ctx, s)
	if err != nil {
		return counts, err
	}
	// A store of an older format gives a file of that format, which the older program can import too.
	format = cmp.Or(format, store.Format)
	w := &writer{out: bufio.NewWriter(to)}
	if err := w.write(header{format, format, rand.Text(), s.Now()}); err != nil {
		return counts, err
	}
	for _, part := range []struct {
		kind    store.Kind
		isGames bool
	}{{store.RankedSet, false}, {store.Record, false}, {store.Log, false}, {store.Record, true}} {
		names, err := lastingNames(ctx, s, part.kind)
		names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, results.GamePrefix) != part.isGames })
		if err != nil {
			return counts, err
		}
		for batch := range slices.Chunk(names, atOnce) {
			if err := exportBatch(ctx, s, part.kind, batch, w, &counts); err != nil {
				return counts, err
			}
		}
	}
	return counts, errors.Join(w.write(item{Kind: endMark}), w.out.Flush())
}

func lastingNames(ctx context.Context, s store.Store, kind store.Kind) ([]string, error) {
	names, err := s.Names(ctx, kind)
	return slices.DeleteFunc(names, isTransient), err
}

func exportBatch(ctx context.Context, s store.Store, kind store.Kind, names []string, w *writer, counts *Counts) error {
	found := make([][]item, len(names))
	var reads errgroup.Group
	for i, name := range names {
		reads.Go(func() (err error) {
			found[i], err = read(ctx, s, kind, name)
			return store.UnlessMissing(err)
		})
	}
	if err := errors.Join(reads.Wait(), ctx.Err()); err != nil {
		return err
	}
	for _, it := range slices.Concat(found...) {
		// A backup that could not be imported is worse than none.
		if err := it.check(); err != nil {
			return fmt.Errorf("the %s %s is damaged: %w", kind, it.Name, err)
		}
		if err := w.write(it); err != nil {
			return err
		}
		counts.add(it)
	}
	return nil
}

func read(ctx context.Context, s store.Store, kind store.Kind, name string) ([]item, error) {
	switch kind {
	case store.RankedSet:
		return readSet(ctx, s, name)
	case store.Log:
		return readLog(ctx, s, name)
	}
	value, err := s.Get(ctx, name)
	if err != nil {
		return nil, err
	}
	if !store.IsJSON(value) {
		return []item{{Kind: store.Record, Name: name, Packed: value}}, nil
	}
	return []item{{Kind: store.Record, Name: name, Value: value}}, nil
}

func readSet(ctx context.Context, s store.Store, name string) (items []item, err error) {
	members, err := store.All(ctx, s, name)
	for some := range slices.Chunk(members, membersPerLine) {
		scores := map[string]int64{}
		for _, ranked := range some {
			scores[ranked.Member] = ranked.Score
		}
		items = append(items, item{Kind: store.RankedSet, Name: name, Members: scores})
	}
	return items, err
}

func readLog(ctx context.Context, s store.Store, name string) ([]item, error) {
	entries, err := s.Read(ctx, name, 0)
	if err != nil {
		return nil, err
	}
	log := item{Kind: store.Log, Name: name}
	for _, e := range entries {
		log.Entries = append(log.Entries, entry{e.Stamp, e.Prev, e.Data})
	}
	return []item{log}, nil
}
