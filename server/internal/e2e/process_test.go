package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestNoAcknowledgedMoveIsLostOrDoubledByKill9(t *testing.T) {
	OnEachBackend(t, func(t *testing.T, backend *Backend) {
		server := serve(t, backend)
		room, ann, bob := duel(t, server.API, server.API)
		sendUpTo := func(last int) {
			for i, move := range winning[:last] {
				ann.SendMove(1, i+1, move)
			}
		}
		// Each time, the kill lands while later moves are still in flight, and all are then sent again.
		for _, acknowledged := range []int{3, 20, 40} {
			sendUpTo(acknowledged + 10)
			ann.Board(ann.ID, acknowledged)
			server.kill()
			if backend.Redis != nil {
				backend.Redis.Kill()
				backend.Redis.Restart(t)
			}
			ann.CloseCode()
			for _, message := range ann.All() {
				acknowledged = max(acknowledged, message.N)
			}
			server.restart()
			ann = server.Sit(t, ann.Player, room.Code)
			if resumed := ann.Next("board"); resumed.N < acknowledged {
				t.Fatalf("%d moves were acknowledged and %d survived", acknowledged, resumed.N)
			}
		}
		sendUpTo(len(winning))
		server.Sit(t, bob.Player, room.Code).Send(`{"type":"resign","race":1}`)
		game := ann.Phase(1, "finished").Game
		server.AwaitGame(t, game)
		server.kill()
		server.restart()
		Equal(t, server.AwaitGame(t, game).MovesOf(ann.ID), winning)
	})
}

func TestSIGTERMEndsTheProgramCleanlyAndKeepsTheRace(t *testing.T) {
	OnEachBackend(t, func(t *testing.T, backend *Backend) {
		server := serve(t, backend)
		room, ann, _ := duel(t, server.API, server.API)
		ann.Play(1, 1, "x2")
		Check(t, server.process.Process.Signal(syscall.SIGTERM))
		Check(t, server.process.Wait())
		server.restart()
		server.Sit(t, ann.Player, room.Code).Board(ann.ID, 1)
	})
}

func TestStartUpFailuresSayWhatToDo(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t, "bolt")
	running := serve(t, backend)
	for advice, flags := range map[string][]string{
		"another port with --addr":   {"--addr", running.address(), "--data", t.TempDir()},
		"another folder with --data": {backend.Flag()},
		"Choose another with --data": {"--data", filepath.Join(binary, "folder")},
		"such as 127.0.0.1:9090":     {"--metrics-addr", "no port"},
		"leave --redis out":          {"--redis", "redis://:hunter2@" + FreeAddress(t)},
		"such as redis://":           {"--redis", "redis://:hunter2@ nowhere"},
	} {
		process := command(t, flags...)
		process.Env = append(os.Environ(), "ACESUP_ADDR=127.0.0.1:0")
		output, err := process.CombinedOutput()
		if text := string(output); err == nil || !strings.HasPrefix(text, "acesup: ") ||
			!strings.Contains(text, advice) || strings.Contains(text, "hunter2") {
			t.Errorf("%v ended with %v and printed %q; want %q", flags, err, text, advice)
		}
	}
}

func TestWithNoFlagsItUsesTheDataFolderAndReadsTheEnvironment(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	process := command(t)
	process.Env = append(os.Environ(), "ACESUP_ADDR=127.0.0.1:0", "ACESUP_RATE_LIMIT=false", "ACESUP_LOG_FORMAT=", "XDG_DATA_HOME="+home)
	output := Must(process.StdoutPipe())
	Check(t, process.Start())
	defer Kill(process)
	_, port, _ := strings.Cut(AwaitLine(output, "friends on your network"), "--addr ")
	server := API{URL: "http://127.0.0.1" + port}
	server.Get(t, stranger, "/readyz").Want(t, http.StatusOK)
	host := server.NewPlayer(t, "Ann")
	for range 250 {
		server.NewRoom(t, host, "")
	}
	Must(os.Stat(filepath.Join(home, "acesup", "acesup.db")))
}
