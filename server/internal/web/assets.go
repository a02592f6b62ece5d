package web

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzhttp"

	"github.com/acesup/acesup/static"
)

// assets are served under one hash of all their contents, so scripts can import
// each other by relative path and still be cached for good.
type assets struct {
	version string
	files   []string
	// imports holds, by the name of each script, every module that it leads to.
	imports map[string][]string
}

func loadAssets() (*assets, error) {
	files, err := fs.Glob(static.Files, "*/*")
	if err != nil {
		return nil, err
	}
	hash := sha256.New()
	direct := map[string][]string{}
	for _, file := range files {
		content, err := static.Files.ReadFile(file)
		if err != nil {
			return nil, err
		}
		hash.Write([]byte(file))
		hash.Write(content)
		for _, match := range importPattern.FindAllSubmatch(content, -1) {
			name := strings.TrimSuffix(path.Base(file), ".js")
			direct[name] = append(direct[name], string(match[1]))
		}
	}
	return &assets{version: hex.EncodeToString(hash.Sum(nil)[:5]), files: files, imports: allImports(direct)}, nil
}

var importPattern = regexp.MustCompile(`(?m) from "\./(\w+)\.js";$`)

func allImports(direct map[string][]string) map[string][]string {
	all := map[string][]string{}
	for script, modules := range direct {
		modules = slices.Clone(modules)
		for i := 0; i < len(modules); i++ {
			for _, next := range direct[modules[i]] {
				if !slices.Contains(modules, next) {
					modules = append(modules, next)
				}
			}
		}
		all[script] = modules
	}
	return all
}

var compressed = func() func(http.Handler) http.HandlerFunc {
	const worthwhileBytes = 200
	wrap, err := gzhttp.NewWrapper(gzhttp.MinSize(worthwhileBytes), gzhttp.EnableZstd(false))
	if err != nil {
		panic(err)
	}
	return wrap
}()

func (a *assets) serve(w http.ResponseWriter, r *http.Request) {
	file := r.PathValue("file")
	if !slices.Contains(a.files, file) {
		http.NotFound(w, r)
		return
	}
	// During an upgrade a page may ask one node for another's version. That answer must not be kept.
	if r.PathValue("version") == a.version {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	http.ServeFileFS(w, r, static.Files, file)
}
