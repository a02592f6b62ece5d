package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// operate runs a command to its end, and wants it to succeed or fail with the text on standard error.
func operate(t *testing.T, succeeds bool, text string, args ...string) {
	t.Helper()
	process, said := command(t, args...), new(strings.Builder)
	process.Stderr = said
	if err := process.Run(); (err == nil) != succeeds || !strings.Contains(said.String(), text) {
		t.Fatalf("%v ended with %v and said %q; want %q", args, err, said, text)
	}
}

// move pipes one store's export into another's import.
func move(t *testing.T, from, to *Backend) {
	t.Helper()
	exporter, importer := command(t, "export", from.Flag()), command(t, "import", to.Flag(), "-")
	importer.Stdin = Must(exporter.StdoutPipe())
	exporter.Stderr, importer.Stderr = t.Output(), t.Output()
	Check(t, exporter.Start())
	Check(t, importer.Run())
	Check(t, exporter.Wait())
}

// enterDaily puts a new player on today's leaderboard.
func enterDaily(t *testing.T, server API) (player Player, date string) {
	player = server.NewPlayer(t, "Ann")
	room, socket := server.BeginDaily(t, player, "easiest", "")
	socket.Finish(1)
	Equal(t, len(server.Leaders(t, room.Date, "easiest")), 1)
	return player, room.Date
}

func TestTheOperatorsCommands(t *testing.T) {
	OnEachBackend(t, func(t *testing.T, backend *Backend) {
		server := serve(t, backend)
		ann, date := enterDaily(t, server.API)
		file := filepath.Join(t.TempDir(), "backup.jsonl")
		if backend.Redis == nil {
			operate(t, false, "stop that one", "export", backend.Flag(), file)
			server.kill()
		}
		operate(t, true, "Exported", "export", backend.Flag(), file)
		Equal(t, Must(os.Stat(file)).Mode().Perm(), 0o600)
		if backend.Redis != nil {
			operate(t, false, "stop every server", "import", "--merge", backend.Flag(), file)
		}

		// A failed export leaves the last one alone, and a damaged import leaves no store.
		whole, target := Must(os.ReadFile(file)), NewBackend(t, "bolt")
		operate(t, false, "holds no Aces Up data", "export", target.Flag(), file)
		Check(t, os.WriteFile(file+".cut", whole[:len(whole)-10], 0o600))
		operate(t, false, "the file is cut short", "import", target.Flag(), file+".cut")
		Equal(t, target.Contents(t), "")
		operate(t, true, "Imported", "import", target.Flag(), file)
		operate(t, false, "would be overwritten", "export", target.Flag(), filepath.Join(t.TempDir(), "acesup.db"))
		operate(t, true, "nothing was changed", "import", target.Flag(), file)

		operate(t, false, "no player has the ID", "unlist", backend.Flag(), "Ann")
		operate(t, true, "Ann is off the leaderboards", "unlist", backend.Flag(), ann.ID)
		if backend.Redis == nil {
			server.restart()
		}
		Equal(t, len(server.Leaders(t, date, "easiest")), 0)

		server.kill()
		moved := NewBackend(t, "bolt")
		move(t, backend, moved)
		operate(t, true, "Ann is back", "unlist", "--undo", moved.Flag(), ann.ID)
		Equal(t, serve(t, moved).Leaders(t, date, "easiest")[0].ID, ann.ID)
	})
}

func TestATypedDataFolderIsNotOverriddenByTheEnvironment(t *testing.T) {
	t.Setenv("ACESUP_REDIS", "redis://"+FreeAddress(t))
	operate(t, false, "ACESUP_REDIS is set", "export", "--data", t.TempDir())
	operate(t, false, "holds no Aces Up data", "export", "--data", t.TempDir(), "--redis", "")
}

func TestKeepPracticeIsReadFromTheEnvironment(t *testing.T) {
	t.Setenv("ACESUP_KEEP_PRACTICE", "1ms")
	server := serve(t, NewBackend(t, "bolt"))
	ann := server.NewPlayer(t, "Ann")
	socket := server.Sit(t, ann, filepath.Base(server.Submit(t, ann, "/play", "level=hardest&seed=2").Location(t)))
	socket.Play(1, 1, "x2")
	game := socket.Finish(1).Game
	Eventually(t, "the replay expires", func() bool { return server.Get(t, ann, "/api/v1/games/"+game).Status == http.StatusGone })
}
