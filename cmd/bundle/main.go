// Command bundle minifies the scripts and style sheets in static into static/bundles, which the server
// embeds. The result is committed, so that building the server takes only Go and does not link the bundler.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// pageScripts are the scripts that pages name. Each is served as js/NAME.js, in one file with all that it imports.
var pageScripts = []string{
	"js/shared/look.js", "js/overlay/overlay.js", "js/page/page.js", "js/replay/replay.js", "js/room/room.js", "js/screen/screen.js",
	"js/watch/watch.js", "js/daily/daily.js", "js/puzzle/puzzle.js", "js/identity/identity.js",
}

// oldestBrowsers are those that the bundles must run in. docs/browser.md and views/layout.templ name them too.
var oldestBrowsers = []esbuild.Engine{
	{Name: esbuild.EngineChrome, Version: "103"},
	{Name: esbuild.EngineFirefox, Version: "115"},
	{Name: esbuild.EngineIOS, Version: "15.4"},
	{Name: esbuild.EngineSafari, Version: "15.4"},
}

func main() {
	onlyCheck := flag.Bool("check", false, "write nothing, and fail if the bundles are out of date")
	flag.Parse()
	if err := run("static", append(pageScripts, "css/*.css"), *onlyCheck); err != nil {
		fmt.Fprintln(os.Stderr, "bundle:", err)
		os.Exit(1)
	}
}

func run(static string, entries []string, onlyCheck bool) error {
	bundles, err := build(static, entries)
	if err != nil {
		return err
	}
	if onlyCheck {
		return check(filepath.Join(static, "bundles"), bundles)
	}
	return write(filepath.Join(static, "bundles"), bundles)
}

// build returns the bundles by file name.
func build(static string, entries []string) (map[string][]byte, error) {
	static, err := filepath.Abs(static)
	if err != nil {
		return nil, err
	}
	result := esbuild.Build(esbuild.BuildOptions{
		AbsWorkingDir:     static,
		EntryPoints:       entries,
		Outdir:            "bundles",
		EntryNames:        "[name]",
		Bundle:            true,
		Format:            esbuild.FormatIIFE,
		Engines:           oldestBrowsers,
		Charset:           esbuild.CharsetUTF8,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		// The project's tsconfig.json is for checking types, and must not change the output.
		TsconfigRaw: "{}",
	})
	if len(result.Errors) > 0 {
		return nil, errors.New(strings.Join(esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{}), ""))
	}
	bundles := map[string][]byte{}
	for _, output := range result.OutputFiles {
		bundles[filepath.Base(output.Path)] = output.Contents
	}
	return bundles, nil
}

func write(folder string, bundles map[string][]byte) error {
	err := errors.Join(os.RemoveAll(folder), os.Mkdir(folder, 0o755))
	for name, content := range bundles {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), content, 0o644))
	}
	return err
}

// check names each bundle that differs, is missing or has no source any more.
func check(folder string, bundles map[string][]byte) error {
	files, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	stale := maps.Clone(bundles)
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(folder, file.Name()))
		if err != nil {
			return err
		}
		if wanted, found := bundles[file.Name()]; found && bytes.Equal(content, wanted) {
			delete(stale, file.Name())
		} else {
			stale[file.Name()] = content
		}
	}
	if len(stale) > 0 {
		return fmt.Errorf("%s is out of date, so run make generate: %s", folder, strings.Join(slices.Sorted(maps.Keys(stale)), ", "))
	}
	return nil
}
