//go:build unix

package disk

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
)

var fullErrors = []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}

// Scratch creates a private file that is gone once it is closed, however the program ends.
// An empty folder means the temporary one.
func Scratch(folder string) (*os.File, error) {
	file, err := os.CreateTemp(folder, "acesup")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// InheritOwner gives a file that root made to the owner of its folder. Otherwise a command
// run with sudo would leave files that the server's own user cannot open.
func InheritOwner(path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	folder, err := os.Stat(filepath.Dir(path))
	if err != nil {
		return err
	}
	owner := folder.Sys().(*syscall.Stat_t)
	if owner.Uid == 0 {
		return nil
	}
	// Shared folders of containers and networks often refuse, and there the owner matters little.
	if err := os.Lchown(path, int(owner.Uid), int(owner.Gid)); !errors.Is(err, os.ErrPermission) {
		return err
	}
	return nil
}

func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	// Some file systems cannot sync a folder, and the rename has been made all the same.
	_ = folder.Sync()
	return folder.Close()
}
