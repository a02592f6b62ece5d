package server

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/server/internal/backup"
	"github.com/acesup/acesup/server/internal/control"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore"
)

const (
	snapshotRoute = "/snapshot"
	// Moves may have to wait for a snapshot, so a command that stops reading one is soon dropped.
	snapshotPatience = 2 * time.Second
)

// backupDays is how long the server's own backups are kept, or 0 if it makes none.
func (c Config) backupDays() int {
	if c.Redis != "" {
		return 0
	}
	return backup.KeptDays
}

// startUpkeep has a server back up its embedded store and take the owner's commands, until ctx ends.
// A failure of either is logged, and does not take the site down.
func startUpkeep(ctx context.Context, group *errgroup.Group, s store.Store) {
	embedded, isEmbedded := s.(*boltstore.Store)
	if !isEmbedded {
		return
	}
	group.Go(func() error {
		backup.DatedIn(embedded.Folder()).Keep(ctx, embedded)
		return nil
	})
	listener, err := control.Listen(ctx, embedded.Folder())
	if err != nil {
		slog.Warn("export, unlist, rename and compact will work only while the server is stopped", "error", err)
		return
	}
	mux := http.NewServeMux()
	mux.HandleFunc("POST "+snapshotRoute, func(w http.ResponseWriter, _ *http.Request) { sendSnapshot(w, embedded) })
	handleOperation[listing](mux, s)
	handleOperation[renaming](mux, s)
	handleOperation[compaction](mux, s)
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "the running server is a release that lacks this command: restart it", http.StatusNotFound)
	})
	group.Go(func() error {
		// A compaction may outlast the time that a page is given.
		err := serveHTTP(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			limits := http.NewResponseController(w)
			_, _ = limits.SetReadDeadline(time.Time{}), limits.SetWriteDeadline(time.Time{})
			mux.ServeHTTP(w, r)
		}))
		if err != nil {
			slog.Error("the owner's commands are no longer taken", "error", err)
		}
		return nil
	})
}

func handleOperation[Op operation](mux *http.ServeMux, s store.Store) {
	var blank Op
	mux.HandleFunc("POST "+blank.route(), func(w http.ResponseWriter, r *http.Request) {
		var op Op
		if err := json.NewDecoder(r.Body).Decode(&op); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		// A change that has begun is finished, even if the command is interrupted.
		report, err := op.run(context.WithoutCancel(r.Context()), s)
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		slog.Info("carried out a command of the owner's", "command", op.route()[1:])
		_, _ = io.WriteString(w, report)
	})
}

func sendSnapshot(w http.ResponseWriter, s *boltstore.Store) {
	if _, err := s.WriteTo(impatientWriter{w}); err != nil {
		slog.Warn("an export was cut short", "error", err)
		// Only a broken connection tells the command that it does not have the whole file.
		panic(http.ErrAbortHandler)
	}
}

type impatientWriter struct{ w http.ResponseWriter }

func (i impatientWriter) Write(data []byte) (int, error) {
	if err := http.NewResponseController(i.w).SetWriteDeadline(time.Now().Add(snapshotPatience)); err != nil {
		return 0, err
	}
	return i.w.Write(data)
}
