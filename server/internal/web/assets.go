package web

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"time"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/acesup/acesup/static"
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

// contentTypes are fixed here because Go would ask the system, and Windows's registry often calls a script plain text.
var contentTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".json": "application/json",
	".png":  "image/png",
	".svg":  "image/svg+xml",
}

// assets are served under one hash of all their contents, so they can be cached for good.
type assets struct {
	version string
	files   map[string][]byte
}

// loadAssets bundles and minifies at start-up, so that the source stays readable and needs no build step.
var loadAssets = sync.OnceValues(func() (*assets, error) {
	a := &assets{files: map[string][]byte{}}
	pictures, picturesErr := fs.Glob(static.Files, "img/*")
	styles, stylesErr := fs.Glob(static.Files, "css/*")
	err := errors.Join(picturesErr, stylesErr)
	for _, file := range pictures {
		if err == nil {
			a.files[file], err = static.Files.ReadFile(file)
		}
	}
	if err == nil {
		err = a.addBundles(append(styles, pageScripts...))
	}
	hash := sha256.New()
	for _, file := range slices.Sorted(maps.Keys(a.files)) {
		hash.Write(append([]byte(file), a.files[file]...))
	}
	a.version = hex.EncodeToString(hash.Sum(nil)[:5])
	return a, err
})

func (a *assets) addBundles(entries []string) error {
	result := esbuild.Build(esbuild.BuildOptions{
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
		Plugins:           []esbuild.Plugin{{Name: "embedded", Setup: readEmbedded}},
	})
	if len(result.Errors) > 0 {
		return errors.New(result.Errors[0].Text)
	}
	for _, output := range result.OutputFiles {
		name := filepath.Base(output.Path)
		a.files[path.Ext(name)[1:]+"/"+name] = output.Contents
	}
	return nil
}

func readEmbedded(build esbuild.PluginBuild) {
	build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
		return esbuild.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: "embedded"}, nil
	})
	build.OnLoad(esbuild.OnLoadOptions{Filter: "."}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		source, err := static.Files.ReadFile(args.Path)
		return esbuild.OnLoadResult{Contents: new(string(source)), Loader: esbuild.LoaderDefault}, err
	})
}

func (a *assets) serve(w http.ResponseWriter, r *http.Request) {
	file := r.PathValue("file")
	content, found := a.files[file]
	if !found {
		http.NotFound(w, r)
		return
	}
	// During an upgrade a page may ask one node for another's version. That answer must not be kept.
	if r.PathValue("version") == a.version {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(file)])
	http.ServeContent(w, r, file, time.Time{}, bytes.NewReader(content))
}
