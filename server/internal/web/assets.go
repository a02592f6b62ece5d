package web

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/acesup/acesup/static"
)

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
	// files leads from the name in an address to that in static.Files.
	files map[string]string
}

// loadAssets serves a picture as img/NAME, and a bundle as css/NAME.css or js/NAME.js.
var loadAssets = sync.OnceValues(func() (*assets, error) {
	a, hash := &assets{files: map[string]string{}}, sha256.New()
	embedded, err := fs.Glob(static.Files, "*/*")
	if err != nil {
		return nil, err
	}
	for _, file := range embedded {
		content, err := static.Files.ReadFile(file)
		if err != nil {
			return nil, err
		}
		hash.Write([]byte(file))
		hash.Write(content)
		a.files[strings.Replace(file, "bundles", path.Ext(file)[1:], 1)] = file
	}
	a.version = hex.EncodeToString(hash.Sum(nil)[:5])
	return a, nil
})

func (a *assets) serve(w http.ResponseWriter, r *http.Request) {
	file, found := a.files[r.PathValue("file")]
	if !found {
		http.NotFound(w, r)
		return
	}
	// During an upgrade a page may ask one node for another's version. That answer must not be kept.
	if r.PathValue("version") == a.version {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(file)])
	http.ServeFileFS(w, r, static.Files, file)
}
