// Package disk does what each operating system does differently with files.
package disk

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// IsFull reports whether a write failed for want of space.
func IsFull(err error) bool {
	return err != nil && slices.ContainsFunc(fullErrors, func(cause error) bool {
		// bbolt keeps only the text of an error from growing its file.
		return errors.Is(err, cause) || strings.HasSuffix(err.Error(), cause.Error())
	})
}

// MakeFolder creates a folder that only the owner of the folder around it can enter.
func MakeFolder(path string) error {
	if err := os.Mkdir(path, 0o700); err != nil && !errors.Is(err, os.ErrExist) {
		return err
	}
	return InheritOwner(path)
}

// Move renames a file, over any other of that name, in a way that survives a power loss.
func Move(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(to))
}

// DraftSuffix ends the name of a file that WriteWhole has yet to finish.
const DraftSuffix = ".part"

// WriteWhole writes beside a file and then renames, so that a failure leaves what was there.
// Only its owner can read the result.
func WriteWhole(path string, write func(*os.File) error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*"+DraftSuffix)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := errors.Join(write(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return Move(draft.Name(), path)
}
