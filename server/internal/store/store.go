// Package store defines the storage that every feature is built on: logs, records and ranked sets.
//
// A write that returns nil is as durable as the store can make it. A write that returns any
// other error than those named here may or may not have happened.
package store

import (
	"context"
	"time"
)

// Store is safe for concurrent use. Several processes may share one if it is remote.
type Store interface {
	Logs
	Records
	RankedSets
	Catalog

	// Now reads the clock that stamps log entries, without I/O.
	Now() time.Time
	// Ping reports whether the store answers.
	Ping(ctx context.Context) error
	Close() error
}

// Stamp is a time on the store's clock, in Unix microseconds. Stamps strictly increase
// within a log, so a stamp also names an entry. Zero comes before every entry.
type Stamp int64

// Time returns the moment that the stamp stands for.
func (s Stamp) Time() time.Time { return time.UnixMicro(int64(s)).UTC() }

// Entry is one item of a log. Prev chains it to the entry before, which exposes gaps,
// and also a log that was rolled back and has since grown differently.
type Entry struct {
	Stamp Stamp
	Prev  Stamp
	Data  []byte
}

// Logs are append-only sequences that every reader sees in one order.
type Logs interface {
	// Restart makes data the only entry of a log whose last entry is head, or else returns
	// ErrConflict. With a zero head it creates the log.
	Restart(ctx context.Context, log string, head Stamp, data []byte) (Entry, error)
	// Append stamps, stores and publishes data in one atomic step, or returns ErrNotFound.
	// A retry after a lost reply can store it twice, so readers must ignore repeats.
	Append(ctx context.Context, log string, data []byte) (Entry, error)
	// Read returns the entries that follow after, or the whole log if it does not hold
	// that entry. It returns ErrNotFound if there is no such log.
	Read(ctx context.Context, log string, after Stamp) ([]Entry, error)
	// Subscribe delivers new entries until stop is called. Delivery is only the fast path: an entry
	// may be missed, or overtake another. A zero Entry means "now is a good time to Read". It arrives
	// when the subscription takes effect or is renewed, in place of entries that the subscriber
	// was too slow for, and when the log is dropped.
	Subscribe(log string) (entries <-chan Entry, stop func())
	// Drop deletes a log, if it exists.
	Drop(ctx context.Context, log string) error
}

// Records are values kept under a key until they are deleted.
type Records interface {
	Getter
	// GetMany returns the records in the order of their keys, with nil for each that is missing.
	GetMany(ctx context.Context, keys []string) ([][]byte, error)
	// Put creates or replaces a record.
	Put(ctx context.Context, key string, value []byte) error
	// Claim creates a record unless one exists, and returns the one that stands.
	Claim(ctx context.Context, key string, value []byte) ([]byte, error)
	// Delete removes a record, if it exists.
	Delete(ctx context.Context, key string) error
}

// ScoreLimit is above every score, so that Redis's floats hold them exactly. The lowest score is 0.
const ScoreLimit = 1 << 53

// Ranked is a member of a ranked set.
type Ranked struct {
	Member string
	Score  int64
}

// RankedSets hold unique members in order of score, and then of name.
type RankedSets interface {
	// Rank adds a member or changes its score.
	Rank(ctx context.Context, set, member string, score int64) error
	// Unrank removes a member, if it is there.
	Unrank(ctx context.Context, set, member string) error
	// Range returns up to limit members whose score is at least from, lowest first.
	Range(ctx context.Context, set string, from int64, limit int) ([]Ranked, error)
	// Score returns a member's score, or ErrNotFound.
	Score(ctx context.Context, set, member string) (int64, error)
	// CountBelow returns how many members score less than each bound, without visiting them.
	CountBelow(ctx context.Context, set string, bounds ...int64) ([]int, error)
}

// Kind is one of the three things that a store holds. Each has names of its own.
type Kind string

// The kinds.
const (
	Log       Kind = "log"
	Record    Kind = "record"
	RankedSet Kind = "set"
)

// Catalog is what it takes to copy a whole store.
type Catalog interface {
	// Names returns every name of a kind, sorted. One that comes or goes meanwhile may be left out.
	Names(ctx context.Context, kind Kind) ([]string, error)
	// Restore creates a log from one or more entries that were read from another store, keeping
	// their stamps, or returns ErrConflict if it exists. Nothing is published.
	Restore(ctx context.Context, log string, entries []Entry) error
}

// Shift returns how far a store's clock is set ahead of the real one. Tests use it to skip time.
type Shift func() time.Duration

// RealTime is the Shift of a store in production.
func RealTime() time.Duration { return 0 }
