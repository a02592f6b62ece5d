package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
)

type envelope[T any] struct {
	Format int `json:"v"`
	Value  T   `json:"value"`
}

// Encode writes one of the server's own types as JSON, marked with the current Format.
func Encode[T any](value T) []byte {
	data, err := json.Marshal(envelope[T]{Format, value})
	if err != nil {
		panic(fmt.Sprintf("a %T cannot be stored: %v", value, err))
	}
	return data
}

// Decode reads what Encode wrote under a key, in this format or an older one. Its error is an Unreadable.
func Decode[T any](key string, data []byte) (T, error) {
	value, _, err := DecodeWithFormat[T](key, data)
	return value, err
}

// DecodeWithFormat is Decode, and also returns the format that the value was written in.
func DecodeWithFormat[T any](key string, data []byte) (value T, format int, err error) {
	var stored envelope[T]
	err = json.Unmarshal(data, &stored)
	switch {
	case stored.Format > Format:
		err = newerFormat(stored.Format)
	case err == nil && stored.Format < 1:
		err = errors.New("it names no format")
	}
	if err != nil {
		return value, 0, &Unreadable{key, err}
	}
	return stored.Value, stored.Format, nil
}

// Load gets and decodes a record.
func Load[T any](ctx context.Context, records Getter, key string) (value T, err error) {
	data, err := records.Get(ctx, key)
	if err != nil {
		return value, err
	}
	return Decode[T](key, data)
}

// LoadMany is Load for several records at once. Each that is missing is nil. So is each that
// is damaged, which is logged: one bad record must not fail a whole list.
func LoadMany[T any](ctx context.Context, records Records, keys []string) ([]*T, error) {
	return DecodeMany(ctx, records, keys, Decode[*T])
}

// DecodeMany is LoadMany for records that have a decoder of their own.
func DecodeMany[T any](ctx context.Context, records Records, keys []string, decode func(string, []byte) (*T, error)) ([]*T, error) {
	found, err := records.GetMany(ctx, keys)
	values := make([]*T, len(keys))
	for i, data := range found {
		if data != nil && err == nil {
			values[i], err = decode(keys[i], data)
			err = UnlessDamaged(err)
		}
	}
	return values, err
}

// Save encodes and puts a record.
func Save[T any](ctx context.Context, records Records, key string, value T) error {
	return records.Put(ctx, key, Encode(value))
}

// SaveFirst saves a record unless one exists, and returns the one that stands.
func SaveFirst[T any](ctx context.Context, records Records, key string, value T) (T, error) {
	data, err := records.Claim(ctx, key, Encode(value))
	if err != nil {
		return value, err
	}
	return Decode[T](key, data)
}
