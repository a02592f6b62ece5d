package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
)

// Format is the version of everything this program stores. Raise it, and add a migration,
// when an older program would misread what a newer one writes.
const Format = 1

const formatKey = "format"

type envelope[T any] struct {
	Format int `json:"v"`
	Value  T   `json:"value"`
}

// Encode writes a value as JSON marked with the current Format.
func Encode[T any](value T) ([]byte, error) {
	return json.Marshal(envelope[T]{Format, value})
}

// Decode reads what Encode wrote, and refuses any other format.
func Decode[T any](data []byte) (T, error) {
	var stored envelope[T]
	err := json.Unmarshal(data, &stored)
	if stored.Format > Format {
		err = fmt.Errorf("the data is in format %d and this program reads format %d: upgrade it", stored.Format, Format)
	}
	return stored.Value, err
}

// Load gets and decodes a record.
func Load[T any](ctx context.Context, records Records, key string) (value T, err error) {
	data, err := records.Get(ctx, key)
	if err != nil {
		return value, err
	}
	return Decode[T](data)
}

// LoadMany is Load for several records at once. Each that is missing is nil.
func LoadMany[T any](ctx context.Context, records Records, keys []string) ([]*T, error) {
	found, err := records.GetMany(ctx, keys)
	values := make([]*T, len(found))
	for i, data := range found {
		if data != nil && err == nil {
			values[i], err = Decode[*T](data)
		}
	}
	return values, err
}

// Save encodes and puts a record.
func Save[T any](ctx context.Context, records Records, key string, value T) error {
	data, err := Encode(value)
	if err != nil {
		return err
	}
	return records.Put(ctx, key, data)
}

// SaveFirst saves a record unless one exists, and returns the one that stands.
func SaveFirst[T any](ctx context.Context, records Records, key string, value T) (T, error) {
	data, err := Encode(value)
	if err != nil {
		return value, err
	}
	if data, err = records.Claim(ctx, key, data); err != nil {
		return value, err
	}
	return Decode[T](data)
}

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
