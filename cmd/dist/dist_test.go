package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAZipHoldsItsFilesInOneFolder(t *testing.T) {
	var packed bytes.Buffer
	if err := packZip(&packed, "acesup-v1", []file{{"acesup.exe", 0o755, []byte("MZ")}, {"docs/rules.md", 0o644, []byte("rules")}}); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"acesup-v1/acesup.exe": "MZ", "acesup-v1/docs/rules.md": "rules"} {
		if got, err := fs.ReadFile(archive, name); string(got) != want {
			t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
		}
	}
}

func TestLicencesAreFoundFromAPackageUpToItsModule(t *testing.T) {
	above := t.TempDir()
	in := func(name string) string { return filepath.Join(above, filepath.FromSlash(name)) }
	for _, name := range []string{"LICENSE", "a/LICENSE-Font", "a/license.go", "a/b/NOTICE.txt", "a/unused/COPYING", "bare/README"} {
		if os.MkdirAll(filepath.Dir(in(name)), 0o700) != nil || os.WriteFile(in(name), nil, 0o600) != nil {
			t.Fatal("cannot write", name)
		}
	}
	if found, err := licenceFiles(in("a"), in("a/b")); !slices.Equal(found, []string{in("a/b/NOTICE.txt"), in("a/LICENSE-Font")}) {
		t.Errorf("found %v (%v)", found, err)
	}
	if _, err := licenceFiles(in("bare"), in("bare")); err == nil {
		t.Error("a module with no licence would ship")
	}
}
