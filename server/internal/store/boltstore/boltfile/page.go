package boltfile

import (
	"errors"
)

// A page is a header, a table of elements, and then each element's key and value, with no gaps.
const (
	headerSize, elementSize = 16, 16

	branchPage, leafPage = 1, 2
	bucketElement        = 1
)

var (
	// ErrUsedTwice is met by the second of two that point at a page, though either may be the wrong one.
	ErrUsedTwice = errors.New("it is used twice")

	errHeader = errors.New("its header is wrong")
	errLayout = errors.New("its contents are not laid out as they should be")
)

type page struct {
	isBranch bool
	elements []element
	// size is how many bytes are in use.
	size int64
}

type element struct {
	key, value []byte
	isBucket   bool
	// child is the page that a branch's element leads to.
	child uint64
	// offset is the element's own place in the file.
	offset int64
}

// readPage reads a page that the element at referrer points at, and whose first key is near firstKey unless that is nil.
func (f *File) readPage(id uint64, referrer int64, firstKey []byte) (page, error) {
	if id < 2 || id >= uint64(len(f.referrers)) {
		return page{}, errors.New("the file has no such page")
	}
	offset, raw := int64(id)*f.pageSize, make([]byte, f.pageSize)
	if _, err := f.data.ReadAt(raw, offset); err != nil {
		return page{}, err
	}
	overflow := int64(native.Uint32(raw[12:]))
	if native.Uint64(raw) != id || int64(id)+overflow >= int64(len(f.referrers)) {
		return page{}, errHeader
	}
	if overflow > 0 {
		raw = append(raw, make([]byte, overflow*f.pageSize)...)
		if _, err := f.data.ReadAt(raw[f.pageSize:], offset+f.pageSize); err != nil {
			return page{}, err
		}
	}
	p, err := parsePage(raw, offset)
	switch {
	case err != nil:
		return page{}, err
	case overflow > p.size/f.pageSize:
		return page{}, errLayout
	case firstKey != nil && (len(p.elements) == 0 || !isNear(p.elements[0].key, firstKey)):
		return page{}, errors.New("it is not the page that the index leads to")
	}
	return p, claim(f.referrers[id:][:1+overflow], referrer)
}

// isNear allows one wrong byte, so that a bad key does not take with it all the pages below.
func isNear(a, b []byte) bool {
	wrong := 0
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			wrong++
		}
	}
	return len(a) == len(b) && wrong <= 1
}

func claim(referrers []int64, referrer int64) error {
	for i, earlier := range referrers {
		if earlier != 0 && earlier != referrer {
			return ErrUsedTwice
		}
		referrers[i] = referrer
	}
	return nil
}

// parsePage wants each key to begin just where the last value ended, which shows up any wrong count, position or length.
func parsePage(raw []byte, offset int64) (page, error) {
	kind, count := native.Uint16(raw[8:]), int64(native.Uint16(raw[10:]))
	p := page{isBranch: kind == branchPage, size: headerSize + count*elementSize}
	if kind != branchPage && kind != leafPage || p.isBranch && count == 0 || p.size > int64(len(raw)) {
		return page{}, errHeader
	}
	p.elements = make([]element, count)
	for i := range p.elements {
		at := headerSize + int64(i)*elementSize
		field := func(n int64) int64 { return int64(native.Uint32(raw[at+4*n:])) }
		flags, position, keySize, valueSize := field(0), field(1), field(2), field(3)
		e := element{offset: offset + at}
		if p.isBranch {
			flags, position, keySize, valueSize = 0, field(0), field(1), 0
			e.child = native.Uint64(raw[at+8:])
		}
		end := p.size + keySize + valueSize
		if flags > bucketElement || at+position != p.size || keySize == 0 || end > int64(len(raw)) {
			return page{}, errLayout
		}
		e.key, e.value, e.isBucket = raw[p.size:p.size+keySize], raw[p.size+keySize:end], flags == bucketElement
		p.elements[i], p.size = e, end
	}
	return p, nil
}
