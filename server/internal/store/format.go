package store

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// Format is the version of everything this program stores. Raise it, and add a migration,
// when an older program would misread what a newer one writes.
const Format = 2

func newerFormat(format int) error {
	return fmt.Errorf("it is in format %d and this program reads up to %d: %w", format, Format, ErrNewer)
}

// The format mark is a record whose own format is the store's.
const (
	markKey = "format"
	// Migrating is the value of the mark from when a migration begins until it is complete.
	Migrating = "migrating"
	// Ready is the value of the mark at any other time.
	Ready = "acesup"
)

// ReadMark returns a store's format and the value of its mark, or 0 if it has none. It refuses a newer format.
func ReadMark(ctx context.Context, records Getter) (format int, value string, err error) {
	data, err := records.Get(ctx, markKey)
	if err != nil {
		return 0, "", UnlessMissing(err)
	}
	value, format, err = DecodeWithFormat[string](markKey, data)
	return format, value, err
}

// WriteMark marks a store with the current Format, which older programs then refuse.
func WriteMark(ctx context.Context, records Records, value string) error {
	return Save(ctx, records, markKey, value)
}

// IsEmpty reports whether a store holds no record. It refuses a newer format too, but writes nothing.
func IsEmpty(ctx context.Context, s Store) (bool, error) {
	if format, _, err := ReadMark(ctx, s); format > 0 || err != nil {
		return false, err
	}
	// A Redis that was emptied under running servers has records, but no mark.
	keys, err := s.Names(ctx, Record)
	return len(keys) == 0, err
}

// IsJSON tells what Encode wrote from what Pack wrote.
func IsJSON(data []byte) bool { return bytes.HasPrefix(data, []byte("{")) }

// Pack makes a record of bytes: the current Format, the payload, and the CRC-32 of both.
func Pack(payload []byte) []byte {
	data := append([]byte{Format}, payload...)
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Unpack returns the payload of what Pack made. Its error is an Unreadable.
func Unpack(key string, data []byte) ([]byte, error) {
	end := len(data) - crc32.Size
	switch {
	case end < 1 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]):
		return nil, &Unreadable{key, errors.New("its checksum is wrong")}
	case data[0] > Format:
		return nil, &Unreadable{key, newerFormat(int(data[0]))}
	}
	return data[1:end], nil
}
