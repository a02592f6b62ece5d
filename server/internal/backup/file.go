// Package backup copies all of a store's lasting data to a file, and from the file to any store.
//
// The file is JSON Lines: a header, the items, and an end mark. Each line carries the CRC-32 of
// all the items up to it, so the first line that was changed, lost or moved can be named.
package backup

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"time"

	"github.com/acesup/acesup/server/internal/store"
)

type line struct {
	Sum  uint32          `json:"sum"`
	Item json.RawMessage `json:"item"`
}

type header struct {
	// Version is that of the file, and Format that of the store. So far they have changed together.
	Version int `json:"acesup_export"`
	Format  int `json:"format"`
	// ID is random, and lets a store remember which file it was filled from.
	ID       string    `json:"id"`
	Exported time.Time `json:"exported"`
}

type writer struct {
	out *bufio.Writer
	sum uint32
}

func (w *writer) write(value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	w.sum = crc32.Update(w.sum, crc32.IEEETable, data)
	_, err = fmt.Fprintf(w.out, "{\"sum\":%d,\"item\":%s}\n", w.sum, data)
	return err
}

type reader struct {
	in     *bufio.Reader
	number int
	sum    uint32
}

func (r *reader) read(into any) error {
	r.number++
	text, err := r.in.ReadBytes('\n')
	atEnd := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	if err != nil && !atEnd {
		return err
	}
	var l line
	switch err := json.Unmarshal(text, &l); {
	case err != nil && atEnd:
		return errors.New("the file is cut short")
	case err != nil || l.Item == nil:
		return errors.New("this is not a line that acesup export writes (an archive must be unpacked first)")
	}
	r.sum = crc32.Update(r.sum, crc32.IEEETable, l.Item)
	if r.sum != l.Sum {
		return errors.New("the checksum is wrong: this line was changed, or one before it is missing")
	}
	return json.Unmarshal(l.Item, into)
}

// walk checks a file as it reads it, and visits each item until that fails. An error names its line.
func walk(file io.Reader, visit func(item) error) (header, error) {
	r := &reader{in: bufio.NewReader(file)}
	head, err := r.readHeader()
	if err == nil {
		err = r.readItems(visit)
	}
	if err != nil {
		return head, fmt.Errorf("line %d: %w", r.number, err)
	}
	return head, nil
}

func (r *reader) readHeader() (head header, err error) {
	switch err := r.read(&head); {
	case err != nil:
		return head, err
	case head.Version < 1 || head.ID == "":
		return head, errors.New("this is not how an export begins")
	case head.Version > store.Format || head.Format > store.Format:
		return head, errors.New("a newer acesup wrote this file: upgrade this one")
	}
	return head, nil
}

func (r *reader) readItems(visit func(item) error) error {
	for {
		var next item
		if err := r.read(&next); err != nil {
			return err
		}
		if next.Kind == endMark {
			return r.readNothing()
		}
		if err := next.check(); err != nil {
			return err
		}
		if err := visit(next); err != nil {
			return err
		}
	}
}

func (r *reader) readNothing() error {
	r.number++
	rest, err := io.ReadAll(io.LimitReader(r.in, 1024))
	if len(bytes.TrimSpace(rest)) > 0 {
		return errors.New("there is more after the end mark")
	}
	return err
}
