package boltfile

import (
	"bytes"
	"fmt"
	"iter"
)

// The value of a bucket's element is its root page and its sequence. A small bucket has no
// root, and its one page follows inline.
const bucketHeaderSize = 16

// Bucket is a tree of keys. The zero Bucket is empty.
type Bucket struct {
	Sequence uint64

	root     uint64
	referrer int64
	inline   page
}

// Entry is a key with either a value or a bucket.
type Entry struct {
	Key, Value []byte
	Bucket     *Bucket
}

// Entries yields a bucket's entries in order, from the first whose key is at least from.
// A fault is yielded in the place of whatever it hides, and the rest follows.
func (f *File) Entries(b Bucket, from []byte) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		w := walk{file: f, from: from, yield: yield}
		if b.root == 0 {
			w.leaf(b.inline)
		} else {
			w.page(b.root, b.referrer, nil)
		}
	}
}

// The methods of a walk report whether to go on.
type walk struct {
	file       *File
	from, last []byte
	yield      func(Entry, error) bool
}

func (w *walk) page(id uint64, referrer int64, firstKey []byte) bool {
	p, err := w.file.readPage(id, referrer, firstKey)
	if err != nil {
		return w.yield(Entry{}, fmt.Errorf("page %d cannot be read: %w", id, err))
	}
	if firstKey != nil && !bytes.Equal(p.elements[0].key, firstKey) &&
		!w.yield(Entry{}, fmt.Errorf("page %d does not begin as the index says", id)) {
		return false
	}
	if !p.isBranch {
		return w.leaf(p)
	}
	for i, e := range p.elements {
		isBefore := i+1 < len(p.elements) && bytes.Compare(p.elements[i+1].key, w.from) <= 0
		if !isBefore && !w.page(e.child, e.offset, e.key) {
			return false
		}
	}
	return true
}

func (w *walk) leaf(p page) bool {
	for _, e := range p.elements {
		if bytes.Compare(e.key, w.last) <= 0 && !w.yield(Entry{}, fmt.Errorf("the key %.60q is out of order", e.key)) {
			return false
		}
		w.last = e.key
		if bytes.Compare(e.key, w.from) >= 0 && !w.yield(entryOf(e)) {
			return false
		}
	}
	return true
}

func entryOf(e element) (Entry, error) {
	if !e.isBucket {
		return Entry{Key: e.key, Value: e.value}, nil
	}
	b, err := parseBucket(e.value, e.offset)
	if err != nil {
		return Entry{}, fmt.Errorf("the bucket %.60q cannot be read: %w", e.key, err)
	}
	return Entry{Key: e.key, Bucket: &b}, nil
}

func parseBucket(raw []byte, referrer int64) (b Bucket, err error) {
	if len(raw) < bucketHeaderSize {
		return b, errHeader
	}
	b = Bucket{root: native.Uint64(raw), Sequence: native.Uint64(raw[8:]), referrer: referrer}
	inline := raw[bucketHeaderSize:]
	switch {
	case b.root != 0 && len(inline) == 0:
		return b, nil
	case b.root != 0 || len(inline) < headerSize || native.Uint64(inline) != 0 || native.Uint32(inline[12:]) != 0:
		return b, errHeader
	}
	if b.inline, err = parsePage(inline, referrer); err == nil && (b.inline.isBranch || b.inline.size != int64(len(inline))) {
		err = errLayout
	}
	return b, err
}
