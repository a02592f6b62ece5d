package store

import (
	"context"
	"errors"
	"fmt"
)

// Format is the version of everything this program stores. Raise it, and add a migration,
// when an older program would misread what a newer one writes.
const Format = 1

func newerFormat(format int) error {
	return fmt.Errorf("it is in format %d and this program reads up to %d: %w", format, Format, ErrNewer)
}

const formatKey = "format"

// CheckFormat marks a new store with the current Format, and refuses one that a newer program made.
func CheckFormat(ctx context.Context, records Records) error {
	_, err := SaveFirst(ctx, records, formatKey, "acesup")
	return err
}

// IsMarked reports whether the mark that CheckFormat made is still there.
func IsMarked(ctx context.Context, records Records) (bool, error) {
	_, err := Load[string](ctx, records, formatKey)
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// IsEmpty reports whether a store holds no record. It refuses a newer format too, but writes nothing.
func IsEmpty(ctx context.Context, s Store) (bool, error) {
	if marked, err := IsMarked(ctx, s); marked || err != nil {
		return false, err
	}
	// A Redis that was emptied under running servers has records, but no mark.
	keys, err := s.Names(ctx, Record)
	return len(keys) == 0, err
}
