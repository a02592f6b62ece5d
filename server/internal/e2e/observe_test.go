//go:build integration

package e2e

import (
	"encoding/json"
	"net/http"
	"os"
	"path"
	"strconv"
	"strings"
	"testing"

	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// gauge returns a sample's value, or -1.
func gauge(t *testing.T, metrics API, sample string) float64 {
	for line := range strings.Lines(metrics.Get(t, stranger, "/metrics").Want(t, http.StatusOK).Body) {
		if value, ok := strings.CutPrefix(line, sample+" "); ok {
			return Must(strconv.ParseFloat(strings.TrimSpace(value), 64))
		}
	}
	return -1
}

func TestMetricsAndLogsTellOfTroubleAndHoldNoSecret(t *testing.T) {
	t.Parallel()
	backend, metricsAddress := NewBackend(t, "redis"), FreeAddress(t)
	server := serve(t, backend, "--metrics-addr", metricsAddress, "--log-format", "json")
	metrics := API{URL: "http://" + metricsAddress}
	await := func(sample string, least, most float64) {
		t.Helper()
		Eventually(t, sample+" is right", func() bool {
			value := gauge(t, metrics, sample)
			return least <= value && value <= most
		})
	}
	server.Get(t, stranger, "/metrics").Want(t, http.StatusNotFound)

	ann := server.NewPlayer(t, "Ann")
	link := server.Submit(t, ann, "/me/link", "").Location(t)
	room, socket := server.BeginDaily(t, ann, "easiest", "")
	server.Watch(t, stranger, room.WatchCode)
	older := t.TempDir()
	Check(t, os.CopyFS(older, os.DirFS(backend.Redis.Folder)))
	moves := float64(socket.PlayDownTo(1, 44).N)
	await("acesup_rooms", 1, 1)
	await(`acesup_sockets{role="player"}`, 1, 1)
	await(`acesup_sockets{role="spectator"}`, 1, 1)
	await("acesup_move_seconds_count", moves, moves)
	await(`acesup_store_errors_total{access="write"}`, 0, 0)
	s := backend.Open(t)
	seed := Must(store.Load[string](t.Context(), s, "daily/"+room.Date+"/easiest"))
	Check(t, s.Close())

	// Each request that fails now carries a secret.
	backend.Redis.Kill()
	socket.Send(`{"type":"resign","race":1}`)
	server.Get(t, ann, "/r/"+room.Code).Want(t, http.StatusServiceUnavailable)
	server.Get(t, stranger, link).Want(t, http.StatusServiceUnavailable)
	await("acesup_store_up", 0, 0)
	await(`acesup_store_errors_total{access="write"}`, 1, 1e6)
	await(`acesup_sockets{role="spectator"}`, 0, 0)
	backend.Redis.Folder = older
	backend.Redis.Restart(t)
	await("acesup_store_up", 1, 1)
	await(`acesup_resyncs_total{cause="rollback"}`, 1, 1)
	await("acesup_rooms", 0, 0)
	backend.Redis.Kill()
	backend.Redis.Folder = t.TempDir()
	backend.Redis.Restart(t)
	await(`acesup_resyncs_total{cause="rollback"}`, 2, 2)
	published := metrics.Get(t, stranger, "/metrics").Body
	server.terminate()

	var messages []string
	for line := range strings.Lines(server.logs.String()) {
		var entry struct{ Msg string }
		Check(t, json.Unmarshal([]byte(line), &entry))
		messages = append(messages, entry.Msg)
	}
	Answer{Body: strings.Join(messages, "\n")}.Want(t, 0, "request failed", "the store is lost", "the store is back", "latest entries", "all its data")
	told := Answer{Body: strings.ToLower(server.logs.String() + published)}
	for _, secret := range []string{ann.Token, seed, room.Code, room.WatchCode, path.Base(link)} {
		told.Without(t, strings.ToLower(secret))
	}
}
