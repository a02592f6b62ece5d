// Package boltfile reads a bbolt file without trusting it. bbolt follows whatever its pages say, and
// on a damaged file it faults, or panics in a goroutine of its own, where nothing can recover.
//
// A file in which this package finds no fault is one that bbolt can open, read and change.
package boltfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
)

// bbolt writes its structures as they lie in memory.
var native = binary.NativeEndian

const (
	magic, version = 0xED0CDAED, 2

	smallestPage, largestPage = 1 << 10, 1 << 16
)

// meta is what follows the header on each of the first two pages. Commits write them in turn.
type meta struct {
	Magic, Version, PageSize, Flags         uint32
	Root, Sequence, Freelist, Pages, Commit uint64
	Checksum                                uint64
}

// File is not safe for concurrent use, and what it reads must not change meanwhile.
type File struct {
	// Root holds the file's buckets.
	Root Bucket
	// Commit numbers the transaction that the file shows.
	Commit uint64
	// Faults are those of the file as a whole. Its buckets may have more.
	Faults []error

	data     io.ReaderAt
	pageSize int64
	// referrers holds for each page the offset of what points at it. No page may have two.
	referrers []int64
}

// Open fails only if nothing at all can be read.
func Open(data io.ReaderAt, size int64) (*File, error) {
	if size == 0 {
		return nil, errors.New("it is empty")
	}
	latest, faults := readMetas(data)
	if latest.PageSize == 0 {
		return nil, errors.New("it does not begin as a store does")
	}
	f := &File{Root: Bucket{root: latest.Root, referrer: 1}, Commit: latest.Commit, Faults: faults, data: data, pageSize: int64(latest.PageSize)}
	pages := min(latest.Pages, uint64(size/f.pageSize))
	if pages < latest.Pages {
		f.Faults = append(f.Faults, fmt.Errorf("it is cut short, to %d of %d bytes", size, latest.Pages*uint64(f.pageSize)))
	}
	f.referrers = make([]int64, pages)
	return f, nil
}

// readMetas counts one bad meta page as a fault, where bbolt would use the other and lose a commit in silence.
func readMetas(data io.ReaderAt) (latest meta, faults []error) {
	first, second := readMeta(data, 0), meta{}
	for size := uint32(smallestPage); size <= largestPage && second.PageSize == 0; size *= 2 {
		if found := readMeta(data, int64(size)); found.PageSize == size {
			second = found
		}
	}
	if first.PageSize != second.PageSize {
		faults = append(faults, errors.New("one of its two headers cannot be read, so its last change may be lost"))
	}
	if first.PageSize == 0 || second.Commit > first.Commit {
		return second, faults
	}
	return first, faults
}

// readMeta returns the zero meta for one that is not sound.
func readMeta(data io.ReaderAt, offset int64) (m meta) {
	raw := make([]byte, binary.Size(m))
	if _, err := data.ReadAt(raw, offset+headerSize); err != nil {
		return meta{}
	}
	sum := fnv.New64a()
	_, _ = sum.Write(raw[:len(raw)-sum.Size()])
	if _, err := binary.Decode(raw, native, &m); err != nil || m.Magic != magic || m.Version != version ||
		m.Checksum != sum.Sum64() || m.PageSize < smallestPage || m.PageSize > largestPage {
		return meta{}
	}
	return m
}
