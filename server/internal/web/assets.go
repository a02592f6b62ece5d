package web

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"net/http"
	"slices"

	"github.com/acesup/acesup/static"
)

// assets are served under one hash of all their contents, so scripts can import
// each other by relative path and still be cached for good.
type assets struct {
	version string
	files   []string
}

func loadAssets() (*assets, error) {
	files, err := fs.Glob(static.Files, "*/*")
	if err != nil {
		return nil, err
	}
	hash := sha256.New()
	for _, file := range files {
		content, err := static.Files.ReadFile(file)
		if err != nil {
			return nil, err
		}
		hash.Write([]byte(file))
		hash.Write(content)
	}
	return &assets{version: hex.EncodeToString(hash.Sum(nil)[:5]), files: files}, nil
}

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
