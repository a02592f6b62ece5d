package boltstore

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore/boltfile"
)

var (
	errChecksum = errors.New("its checksum is wrong")
	// Unlike a wrong checksum, this may mean that whole pages are lost or old.
	errUnmatched = errors.New("its records and their checksums do not have the same keys")
)

// Walk implements store.Source. Whatever it gives without damage is as it was written, and is
// the latest version unless damage to the structure says otherwise.
func (s *Snapshot) Walk(ctx context.Context, visit func(store.Item) error) error {
	return (&walker{Snapshot: s, ctx: ctx, visit: visit}).walk()
}

// findDamage is a quicker Walk that visits only what is damaged.
func (s *Snapshot) findDamage(visit func(store.Item) error) error {
	return (&walker{Snapshot: s, ctx: context.Background(), visit: visit, onlyDamage: true}).walk()
}

// A walker first compares sums, which takes no memory. Only if they differ does it load what it needs to find out where.
type walker struct {
	*Snapshot
	ctx        context.Context
	visit      func(store.Item) error
	onlyDamage bool
	// faulty holds the buckets in which a fault was found, and reported the texts of all faults.
	faulty, reported map[string]bool
	// isCrossed means that two buckets share a page, and so neither can be believed alone.
	isCrossed bool
	// err ends the walk: nothing is read or visited once it is set.
	err error
}

func (w *walker) walk() error {
	w.faulty, w.reported = map[string]bool{}, map[string]bool{}
	for _, fault := range w.faults {
		w.fault(nil, fault)
	}
	// bbolt writes two commits of its own, and an older release may have been stopped after those.
	if len(w.buckets) > 0 || w.file.Commit > 1 {
		w.sets()
		w.records()
		w.logs()
	}
	return w.err
}

func (w *walker) emit(item store.Item) {
	if w.err == nil && (item.Damage != nil || !w.onlyDamage) {
		w.err = w.visit(item)
	}
}

// fault reports damage to the structure once, though a bucket may be read twice.
func (w *walker) fault(bucket []byte, err error) {
	w.faulty[string(bucket)] = true
	w.isCrossed = w.isCrossed || errors.Is(err, boltfile.ErrUsedTwice)
	if !w.reported[err.Error()] {
		w.reported[err.Error()] = true
		w.emit(store.Item{Damage: err})
	}
}

// entries yields those entries of a bucket that have the right shape, and reports all else as faults.
func (w *walker) entries(name []byte, hasShape func(boltfile.Entry) bool) iter.Seq[boltfile.Entry] {
	bucket, found := w.buckets[string(name)]
	if !found {
		w.fault(name, fmt.Errorf("the bucket %q is missing", name))
	}
	return func(yield func(boltfile.Entry) bool) {
		for entry, err := range w.file.Entries(bucket, nil) {
			if w.err == nil {
				w.err = w.ctx.Err()
			}
			switch {
			case w.err != nil:
				return
			case err != nil:
				w.fault(name, fmt.Errorf("in the bucket %q, %w", name, err))
			case !hasShape(entry):
				w.fault(name, fmt.Errorf("the bucket %q cannot hold %.60q", name, entry.Key))
			case !yield(entry):
				return
			}
		}
	}
}

// outranks reports whether one bucket is to be believed where another that should agree with it has nothing.
func (w *walker) outranks(bucket, other []byte) bool {
	return !w.isCrossed && !w.faulty[string(bucket)] && w.faulty[string(other)]
}

func isValue(entry boltfile.Entry) bool { return entry.Bucket == nil }

func (w *walker) records() {
	var difference uint64
	for record := range w.entries(recordsBucket, isValue) {
		difference += checksum(record.Key, checkOf(record.Key, record.Value))
	}
	if _, found := w.buckets[string(checksBucket)]; found || w.isSealed {
		for check := range w.entries(checksBucket, isValue) {
			difference -= checksum(check.Key, check.Value)
		}
	}
	if w.isSealed && difference != 0 {
		w.compareRecords()
	} else if !w.onlyDamage {
		for record := range w.entries(recordsBucket, isValue) {
			w.emit(store.Item{Kind: store.Record, Name: string(record.Key), Value: record.Value})
		}
	}
}

func (w *walker) compareRecords() {
	checks := map[string]string{}
	for check := range w.entries(checksBucket, isValue) {
		checks[string(check.Key)] = string(check.Value)
	}
	believesRecords := w.outranks(recordsBucket, checksBucket)
	for record := range w.entries(recordsBucket, isValue) {
		item := store.Item{Kind: store.Record, Name: string(record.Key)}
		switch check, found := checks[item.Name]; {
		case check == string(checkOf(record.Key, record.Value)) || !found && believesRecords:
			item.Value = record.Value
		case found:
			item.Damage = errChecksum
		default:
			w.fault(nil, errUnmatched)
			item.Damage = errors.New("it has no checksum")
		}
		delete(checks, item.Name)
		w.emit(item)
	}
	if believesRecords {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(checks)) {
		w.fault(nil, errUnmatched)
		w.emit(store.Item{Kind: store.Record, Name: name, Damage: errors.New("it is missing from the file")})
	}
}

func (w *walker) logs() {
	var sum uint64
	for log := range w.entries(logsBucket, func(entry boltfile.Entry) bool { return !isValue(entry) }) {
		sum += log.Bucket.Sequence
		w.emit(w.log(log.Key, *log.Bucket))
	}
	if w.isSealed && sum != w.buckets[string(logsBucket)].Sequence {
		w.fault(logsBucket, errors.New("its logs do not add up to their checksum, so some may be missing or out of date"))
	}
}

func (w *walker) log(name []byte, bucket boltfile.Bucket) store.Item {
	item := store.Item{Kind: store.Log, Name: string(name)}
	var sum uint64
	var entries []store.Entry
	for entry, err := range w.file.Entries(bucket, nil) {
		if err == nil && (len(entry.Key) != numberSize || len(entry.Value) < numberSize) {
			err = errors.New("an entry has the wrong shape")
		}
		if err != nil {
			item.Damage = err
			break
		}
		sum += checksum(name, entry.Key, entry.Value)
		entries = append(entries, readEntry(entry.Key, entry.Value))
	}
	if item.Damage == nil && len(entries) == 0 {
		item.Damage = errors.New("it has no entries")
	}
	switch {
	case item.Damage != nil:
		// bbolt could not be trusted with this, as it can with wrong contents.
		w.fault(logsBucket, fmt.Errorf("the structure of the log %.60q is broken", name))
	case w.isSealed && sum != bucket.Sequence:
		item.Damage = errChecksum
	default:
		item.Entries = entries
	}
	return item
}
