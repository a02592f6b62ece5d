package disk

import (
	"fmt"
	"io/fs"
	"os"
	"testing"
)

func TestAFullDiskIsRecognisedEvenByItsTextAlone(t *testing.T) {
	for _, cause := range fullErrors {
		wrapped := &fs.PathError{Op: "truncate", Path: "acesup.db", Err: cause}
		for _, err := range []error{wrapped, fmt.Errorf("file resize error: %s", wrapped.Error())} {
			if !IsFull(err) {
				t.Errorf("%v is not taken for a full disk", err)
			}
		}
	}
	if IsFull(nil) || IsFull(os.ErrPermission) {
		t.Error("something else is taken for a full disk")
	}
}
