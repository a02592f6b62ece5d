package e2e

import (
	"bytes"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/acesup/acesup/server/internal/avatar"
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
		operate(t, true, "Exported", "export", backend.Flag(), file)
		Equal(t, Must(os.Stat(file)).Mode().Perm(), 0o600)
		if backend.Redis != nil {
			operate(t, false, "stop every server", "import", "--merge", backend.Flag(), file)
			operate(t, false, "for the embedded store", "restore", backend.Flag(), file)
			operate(t, false, "for the embedded store", "compact", backend.Flag())
		} else {
			operate(t, false, "stop that one", "import", "--merge", backend.Flag(), file)
			operate(t, false, "stop it, and then restore", "restore", backend.Flag(), file)
			operate(t, true, "acesup.db went from", "compact", backend.Flag())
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

		operate(t, false, "no player has the ID", "unlist", backend.Flag(), "Zed")
		operate(t, false, ann.ID+"  joined", "unlist", backend.Flag(), " ann")
		operate(t, true, "Ann is off the leaderboards", "unlist", backend.Flag(), ann.ID)
		Equal(t, len(server.Leaders(t, date, "easiest")), 0)

		server.kill()
		moved := NewBackend(t, "bolt")
		move(t, backend, moved)
		operate(t, true, "Ann is back", "unlist", "--undo", moved.Flag(), ann.ID)
		Equal(t, serve(t, moved).Leaders(t, date, "easiest")[0].ID, ann.ID)
	})
}

func TestTheOwnerReplacesANameWhetherOrNotTheServerRuns(t *testing.T) {
	OnEachBackend(t, func(t *testing.T, backend *Backend) {
		server := serve(t, backend)
		rude := server.NewPlayer(t, "Rude Word")
		daily, socket := server.BeginDaily(t, rude, "easiest", "")
		socket.Finish(1)
		socket.Close()
		room := server.NewRoom(t, rude, Settings)
		server.Sit(t, rude, room.Code)
		bob := server.Sit(t, server.NewPlayer(t, "Bob"), room.Code)

		operate(t, false, "at most 24 characters", "rename", backend.Flag(), rude.ID, strings.Repeat("x", 25))
		operate(t, true, "Rude Word is now called Kind Soul.", "rename", backend.Flag(), strings.ToUpper(rude.ID), "Kind", "Soul")
		bob.Room("the new name", func(m Message) bool { return m.Seat(rude.ID).Name == "Kind Soul" })
		Equal(t, server.Leaders(t, daily.Date, "easiest")[0].Name, "Kind Soul")
		Eventually(t, "the old name has left the store", func() bool {
			return !bytes.Contains(Must(command(t, "export", backend.Flag()).Output()), []byte("Rude Word"))
		})

		server.kill()
		operate(t, true, "Kind Soul is now called", "rename", backend.Flag(), rude.ID)
		server.restart()
		name := server.Leaders(t, daily.Date, "easiest")[0].Name
		Equal(t, name, avatar.Words(avatar.Of(rude.ID, "")))
		Equal(t, server.Sit(t, bob.Player, room.Code).Sync().Seat(rude.ID).Name, name)
	})
}

func TestOnlyTheOwnerCanReachTheServerHoweverLongTheFoldersPath(t *testing.T) {
	t.Parallel()
	backend := &Backend{Folder: filepath.Join(t.TempDir(), strings.Repeat("long name ", 15)+"folder")}
	socketFolder := filepath.Join(backend.Folder, "acesup.control")
	Check(t, os.MkdirAll(socketFolder, 0o777))
	server := serve(t, backend)
	Equal(t, Must(os.Stat(socketFolder)).Mode().Perm(), 0o700)
	operate(t, true, "Exported", "export", backend.Flag())
	for _, route := range []string{"/snapshot", "/list", "/rename", "/compact"} {
		server.Post(t, stranger, route, "{}").Want(t, http.StatusNotFound)
	}
	server.terminate()
	_, err := os.Stat(socketFolder)
	Equal(t, errors.Is(err, os.ErrNotExist), true)
}

func TestACommandSaysSoWhenTheFolderIsHeldByWhatIsNotAServer(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t, "bolt")
	s := backend.Open(t)
	defer func() { Check(t, s.Close()) }()
	operate(t, false, "takes no commands", "export", backend.Flag())
	operate(t, false, "takes no commands", "compact", backend.Flag())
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
