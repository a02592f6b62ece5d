//go:build integration

package app_test

import (
	"net/http"
	"os"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestWithRedisAwayNothingIsAcknowledgedAndNothingIsLost(t *testing.T) {
	t.Parallel()
	w := newWorld(t, NewBackend(t, "redis"))
	room, ann, bob := w.duel(Settings)
	ann.Play(1, 1, "x2")
	w.Redis.Kill()

	w.Get(t, stranger, "/readyz").Want(t, http.StatusServiceUnavailable)
	w.Get(t, stranger, "/healthz").Want(t, http.StatusOK)
	ann.SendMove(1, 2, "x4")
	ann.Refused("unavailable")
	Equal(t, ann.CloseCode(), 1013)
	Equal(t, count(ann.All(), func(m Message) bool { return m.Type == "board" && m.N == 2 }), 0)

	w.Redis.Restart(t)
	Eventually(t, "the node is ready", func() bool { return w.Get(t, stranger, "/readyz").Status == http.StatusOK })
	ann = w.Sit(t, ann.Player, room.Code)
	ann.Board(ann.ID, 1)
	ann.Play(1, 2, "x4")
	bob.Count(ann.ID, 46)
}

func TestARedisThatComesBackOlderOrEmptyIsNoticed(t *testing.T) {
	t.Parallel()
	w := newWorld(t, NewBackend(t, "redis"))
	_, ann, _ := w.duel(Settings)
	ann.Play(1, 1, "x2")
	backup := t.TempDir()
	Check(t, os.CopyFS(backup, os.DirFS(w.Redis.Folder)))
	ann.Play(1, 2, "x4", "d")

	restartFrom := func(folder string) {
		w.Redis.Kill()
		w.Redis.Folder = folder
		w.Redis.Restart(t)
	}
	restartFrom(backup)
	ann.Board(ann.ID, 1)
	Equal(t, ann.Play(1, 2, "u").Left, 48)

	restartFrom(t.TempDir())
	ann.Refused("not_found")
}
