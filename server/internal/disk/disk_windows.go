package disk

import (
	"cmp"
	"crypto/rand"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// Windows never returns syscall.ENOSPC, which Go invents there.
var fullErrors = []error{
	windows.ERROR_DISK_FULL, windows.ERROR_HANDLE_DISK_FULL, windows.ERROR_DISK_QUOTA_EXCEEDED, windows.ERROR_FILE_TOO_LARGE,
}

// Scratch creates a private file that is gone once it is closed, however the program ends.
// An empty folder means the temporary one.
func Scratch(folder string) (*os.File, error) {
	path := filepath.Join(cmp.Or(folder, os.TempDir()), "acesup"+rand.Text())
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}

// InheritOwner has nothing to do, since a new file takes its folder's permissions.
func InheritOwner(string) error { return nil }

// Windows cannot sync a folder. NTFS keeps a journal of renames.
func syncFolder(string) error { return nil }
