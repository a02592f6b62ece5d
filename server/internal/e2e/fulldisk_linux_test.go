package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/sys/unix"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// limitFiles makes the program's writes beyond a size fail, as they do on a full disk.
func (p *program) limitFiles(size uint64) {
	Check(p.t, unix.Prlimit(p.process.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
}

func wantSound(t *testing.T, file string) {
	db := Must(bolt.Open(file, 0o600, &bolt.Options{ReadOnly: true}))
	defer func() { Check(t, db.Close()) }()
	Check(t, db.View(func(tx *bolt.Tx) error {
		for problem := range tx.Check() {
			t.Error(problem)
		}
		return nil
	}))
}

func TestAFullDiskRefusesMovesClearlyAndCorruptsNothing(t *testing.T) {
	t.Parallel()
	// A file that is longer than its limit has no need to grow, and fails in the middle of a page instead.
	for name, fault := range map[string]struct {
		extraLength int64
		failingCall string
	}{
		"the file cannot grow":    {0, "truncate"},
		"a commit is torn midway": {1 << 20, "write"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			backend := NewBackend(t, "bolt")
			server, file := serve(t, backend, "--rate-limit=false"), filepath.Join(backend.Folder, "acesup.db")
			room, ann, bob := duel(t, server.API, server.API)
			size := Must(os.Stat(file)).Size()
			server.limitFiles(uint64(size + 1000))
			if fault.extraLength > 0 {
				Check(t, os.Truncate(file, size+fault.extraLength))
			}

			// A discard and its undo can be played until the space runs out.
			var played []string
			for {
				move := []string{"x2", "u"}[len(played)%2]
				ann.SendMove(1, len(played)+1, move)
				answer := ann.Await("an answer", func(m Message) bool { return m.Type == "error" || m.Type == "board" })
				if answer.Type == "error" {
					Answer{Body: answer.Raw}.Want(t, 0, "unavailable", "disk is full")
					break
				}
				played = append(played, move)
			}
			Equal(t, ann.CloseCode(), 1013)
			server.Get(t, stranger, "/readyz").Want(t, http.StatusServiceUnavailable, "disk is full")
			server.Post(t, stranger, "/api/v1/players", `{"name":"Cat"}`).Want(t, http.StatusServiceUnavailable, "disk is full")
			operate(t, true, "Exported", "export", backend.Flag())

			server.limitFiles(unix.RLIM_INFINITY)
			server.awaitReadiness(http.StatusOK)
			ann = server.Sit(t, ann.Player, room.Code)
			Equal(t, ann.Next("board").N, len(played))
			server.Sit(t, bob.Player, room.Code).Send(`{"type":"resign","race":1}`)
			game := ann.Finish(1).Game

			server.kill()
			Answer{Body: server.logs.String()}.Want(t, 0, fault.failingCall+" "+file)
			wantSound(t, file)
			server.restart()
			Equal(t, server.AwaitGame(t, game).MovesOf(ann.ID), played)
		})
	}
}
