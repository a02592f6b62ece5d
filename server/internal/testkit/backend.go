package testkit

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore"
	"github.com/acesup/acesup/server/internal/store/redisstore"
)

// Backend is an empty place to keep data for one test: a folder or a real Redis.
type Backend struct {
	Clock
	Folder string
	// Redis is set for a single Redis, and Group for Sentinels or a cluster.
	Redis *Redis
	Group *RedisGroup
}

// Kinds names the stores under test. The integration build tag adds "redis".
var Kinds = []string{"bolt"}

// NewBackend prepares a backend of one of the Kinds.
func NewBackend(t testing.TB, kind string) *Backend {
	t.Helper()
	if kind == "redis" {
		return &Backend{Redis: StartRedis(t)}
	}
	return &Backend{Folder: t.TempDir()}
}

// OnEachBackend runs a test once on each kind of store, in parallel with other tests.
func OnEachBackend(t *testing.T, test func(t *testing.T, backend *Backend)) {
	t.Parallel()
	for _, kind := range Kinds {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			test(t, NewBackend(t, kind))
		})
	}
}

// RedisURL is empty for the embedded store.
func (b *Backend) RedisURL() string {
	switch {
	case b.Group != nil:
		return b.Group.URL
	case b.Redis != nil:
		return b.Redis.URL()
	}
	return ""
}

// Open opens the backend's store. The caller closes it.
func (b *Backend) Open(t testing.TB) store.Store {
	t.Helper()
	if url := b.RedisURL(); url != "" {
		return Must(redisstore.Open(t.Context(), url, b.Shift))
	}
	return Must(boltstore.Open(b.Folder, b.Shift))
}

// Flag returns the command-line flag that points the program at the backend.
func (b *Backend) Flag() string {
	if url := b.RedisURL(); url != "" {
		return "--redis=" + url
	}
	return "--data=" + b.Folder
}

// Contents returns the bytes of every file that the store has written.
func (b *Backend) Contents(t testing.TB) string {
	t.Helper()
	folder := b.Folder
	if b.Redis != nil {
		folder = b.Redis.Folder
	}
	var all []byte
	Check(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			all = append(all, Must(os.ReadFile(path))...)
		}
		return err
	}))
	return string(all)
}
