package backup

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/acesup/acesup/server/internal/disk"
)

const gzipMagic = "\x1f\x8b"

// File is an export that has been read to its end and found sound.
type File struct {
	Counts
	// Exported is when the file was made.
	Exported time.Time

	id string
	// spool is a private copy, since the source may be a pipe, or change.
	spool    *os.File
	progress *Progress
}

// Open checks a whole export, which may be compressed with gzip. Close the File when done.
func Open(ctx context.Context, source io.Reader, progress *Progress) (*File, error) {
	spool, err := disk.Scratch("")
	if err != nil {
		return nil, err
	}
	f := &File{spool: spool, progress: progress}
	if err := f.check(ctx, source); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *File) check(ctx context.Context, source io.Reader) error {
	f.progress.Begin("Checking the file", 0)
	// A read from a silent pipe or a terminal cannot be interrupted, so it is left to a goroutine.
	plain, feed := io.Pipe()
	defer func() { _ = plain.Close() }()
	defer context.AfterFunc(ctx, func() { _ = feed.CloseWithError(ctx.Err()) })()
	go func() { _ = feed.CloseWithError(unpack(feed, source)) }()

	head, err := walk(io.TeeReader(plain, f.spool), func(it item) error {
		before := f.total()
		f.add(it)
		f.progress.add(f.total() - before)
		return nil
	})
	f.id, f.Exported = head.ID, head.Exported
	return err
}

func unpack(to io.Writer, source io.Reader) error {
	in := bufio.NewReader(source)
	start, err := in.Peek(len(gzipMagic))
	if err != nil {
		return err
	}
	source = in
	if string(start) == gzipMagic {
		if source, err = gzip.NewReader(in); err != nil {
			return err
		}
	}
	_, err = io.Copy(to, source)
	return err
}

// Close deletes the private copy.
func (f *File) Close() error { return f.spool.Close() }
