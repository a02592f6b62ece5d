package backup

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"

	"github.com/acesup/acesup/server/internal/store"
)

// Damage is the error of an export that met something that it could not vouch for.
type Damage struct{ store.Item }

func (d *Damage) Error() string { return d.DescribeDamage() }

// ExportOptions may be left zero.
type ExportOptions struct {
	// OnDamage returns nil to leave an item out and go on. Without it all damage ends the export.
	OnDamage func(*Damage) error
	Progress *Progress
}

// Export writes all of a store's data but the transient. It changes nothing.
// Rooms are included, since a daily's room is its player's one attempt.
func Export(ctx context.Context, from store.Source, to io.Writer, options ExportOptions) (counts Counts, err error) {
	onDamage := func(stored store.Item) error {
		if options.OnDamage == nil {
			return &Damage{stored}
		}
		return options.OnDamage(&Damage{stored})
	}
	format, err := readFormat(ctx, from, onDamage)
	if err != nil {
		return counts, err
	}
	options.Progress.Begin("Exporting", 0)
	w := &writer{out: bufio.NewWriter(to)}
	if err := w.write(header{format, format, rand.Text(), from.Now()}); err != nil {
		return counts, err
	}
	err = from.Walk(ctx, func(stored store.Item) error {
		if isTransient(stored.Name) {
			return nil
		}
		it := itemOf(stored)
		if stored.Damage == nil {
			// A backup that could not be imported is worse than none.
			stored.Damage = causeOf(it.check())
		}
		if stored.Damage != nil {
			return onDamage(stored)
		}
		before := counts.total()
		counts.add(it)
		options.Progress.add(counts.total() - before)
		return w.write(it)
	})
	if err != nil {
		return counts, err
	}
	return counts, errors.Join(w.write(item{Kind: endMark}), w.out.Flush())
}

// readFormat returns the store's own format, so that the release which wrote the store can import the file too.
func readFormat(ctx context.Context, from store.Source, onDamage func(store.Item) error) (int, error) {
	format, _, markErr := store.ReadMark(ctx, from)
	for _, err := range []error{markErr, CheckWhole(ctx, from)} {
		if unreadable, found := errors.AsType[*store.Unreadable](err); found && !errors.Is(err, store.ErrNewer) {
			err = onDamage(store.Item{Kind: store.Record, Name: unreadable.Key, Damage: unreadable.Cause})
		}
		if err != nil {
			return 0, err
		}
	}
	return cmp.Or(format, store.Format), nil
}

// causeOf drops the key from an Unreadable, for a message that names it already.
func causeOf(err error) error {
	if unreadable, found := errors.AsType[*store.Unreadable](err); found {
		return unreadable.Cause
	}
	return err
}
