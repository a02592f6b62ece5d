package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheCheckNamesEachBundleThatIsOutOfDate(t *testing.T) {
	static, entries := t.TempDir(), []string{"js/page.js", "css/*.css"}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.CopyFS(static, fstest.MapFS{
		"js/page.js":   {Data: []byte(`import { word } from "./word.js"; alert(word);`)},
		"js/word.js":   {Data: []byte(`export const word = "ace";`)},
		"css/kept.css": {Data: []byte(`a { color: red }`)},
		"css/gone.css": {Data: []byte(`b { color: red }`)},
	}))
	must(run(static, entries, false))
	must(run(static, entries, true))

	must(os.WriteFile(filepath.Join(static, "js/word.js"), []byte(`export const word = "king";`), 0o600))
	must(os.Rename(filepath.Join(static, "css/gone.css"), filepath.Join(static, "css/new.css")))
	if err := run(static, entries, true); err == nil || !strings.HasSuffix(err.Error(), "make generate: gone.css, new.css, page.js") {
		t.Fatalf("the check says %v", err)
	}
	must(run(static, entries, false))
	must(run(static, entries, true))
}
