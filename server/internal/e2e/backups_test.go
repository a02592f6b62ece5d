package e2e

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/acesup/acesup/server/internal/backup"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// refuses wants a command to end with status 1, and to say all the texts.
func refuses(t *testing.T, args []string, texts ...string) {
	t.Helper()
	output, err := command(t, args...).CombinedOutput()
	if exit, ended := errors.AsType[*exec.ExitError](err); !ended || exit.ExitCode() != 1 {
		t.Fatalf("%v ended with %v and said %q", args, err, output)
	}
	Answer{Body: string(output)}.Want(t, 0, texts...).Without(t, "goroutine")
}

func backupsOf(backend *Backend) []string { return Must(backup.DatedIn(backend.Folder).Files()) }

func TestADamagedStoreIsNamedLeftAloneAndRestoredByOneCommand(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t, "bolt")
	server := serve(t, backend)
	ann, date := enterDaily(t, server.API)
	server.kill()
	server.restart()
	Eventually(t, "the store is backed up", func() bool { return len(backupsOf(backend)) == 1 })
	Equal(t, Must(os.Stat(backupsOf(backend)[0])).Mode().Perm(), 0o600)
	server.terminate()

	file := boltstore.File(backend.Folder)
	whole, advice := Must(os.ReadFile(file)), "acesup restore --data "+backend.Folder
	commands := [][]string{{"--addr", "127.0.0.1:0"}, {"export"}, {"unlist", ann.ID}, {"compact"}, {"import", "--merge", backupsOf(backend)[0]}}
	Check(t, os.Remove(file))
	for _, args := range commands[:2] {
		refuses(t, append(args, backend.Flag()), file+" is missing", advice)
	}
	for _, length := range []int{0, 100, 3 * os.Getpagesize()} {
		Check(t, os.WriteFile(file, whole[:length], 0o600))
		for _, args := range commands {
			refuses(t, append(args, backend.Flag()), file+" is damaged", advice)
		}
		Equal(t, Must(os.ReadFile(file)), whole[:length])
	}

	// A newer backup that is itself damaged is not passed over in silence.
	sound := backupsOf(backend)[0]
	cut := filepath.Join(filepath.Dir(sound), "2999-01-01T000000Z.jsonl.gz")
	Check(t, os.WriteFile(cut, Must(os.ReadFile(sound))[:200], 0o600))
	refuses(t, []string{"restore", backend.Flag()}, "cut short", advice+" "+sound)
	Check(t, os.Remove(cut))

	operate(t, true, "The store that it replaced is kept", "restore", backend.Flag())
	kept := Must(filepath.Glob(filepath.Join(backend.Folder, "backups", "*-replaced", "acesup.db")))
	Equal(t, Must(os.ReadFile(kept[0])), whole[:3*os.Getpagesize()])
	server.restart()
	Equal(t, server.Leaders(t, date, "easiest")[0].ID, ann.ID)
	server.Get(t, ann, "/me").Want(t, http.StatusOK, "Ann")
}

func TestOneBadByteInOneGameCostsOnlyThatGame(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t, "bolt")
	server := serve(t, backend)
	_, ann, bob := duel(t, server.API, server.API)
	bob.Send(`{"type":"resign","race":1}`)
	damaged := ann.Finish(1).Game
	_, daily := server.BeginDaily(t, ann.Player, "easiest", "")
	sound := daily.Finish(1).Game
	server.terminate()
	earlier := filepath.Join(t.TempDir(), "earlier.jsonl")
	operate(t, true, "Exported", "export", backend.Flag(), earlier)

	s := backend.Open(t)
	game := Must(s.Get(t.Context(), "game/"+damaged))
	Check(t, s.Close())
	flipped, file := bytes.Clone(game), boltstore.File(backend.Folder)
	flipped[len(game)/2] ^= 1
	Check(t, os.WriteFile(file, bytes.ReplaceAll(Must(os.ReadFile(file)), game, flipped), 0o600))

	server.restart()
	server.Get(t, ann.Player, "/api/v1/games/"+damaged).Want(t, http.StatusInternalServerError)
	rest := filepath.Join(t.TempDir(), "rest.jsonl")
	refuses(t, []string{"export", backend.Flag(), rest}, "game/"+damaged+" is damaged", "--skip-damaged")
	Equal(t, len(Must(os.ReadDir(filepath.Dir(rest)))), 0)
	operate(t, true, "Left out:\n  the record game/"+damaged+" is damaged: its checksum is wrong\n", "export", "--skip-damaged", backend.Flag(), rest)
	server.terminate()
	Answer{Body: server.logs.String()}.Want(t, 0, "the store holds damaged data")

	operate(t, true, "Restored", "restore", backend.Flag(), rest)
	operate(t, true, "now has all that it lacked", "import", "--merge", backend.Flag(), earlier)
	server.restart()
	server.Get(t, ann.Player, "/me").Want(t, http.StatusOK, sound, damaged)
	operate(t, true, "Exported", "export", backend.Flag(), rest)
}

func TestADamagedRecordOfTheFormatStopsTheServer(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t, "bolt")
	serve(t, backend).terminate()
	file := boltstore.File(backend.Folder)
	Check(t, os.WriteFile(file, bytes.ReplaceAll(Must(os.ReadFile(file)), []byte(`"value":"acesup"`), []byte(`"value":"acesuq"`)), 0o600))
	refuses(t, []string{"--addr", "127.0.0.1:0", backend.Flag()}, file+" is damaged", "acesup restore")
}

func TestAStoreIsBackedUpBeforeItIsMigratedOrElseIsNotMigrated(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t, "bolt")
	s := backend.Open(t)
	Check(t, s.Put(t.Context(), "format", []byte(`{"v":1,"value":"acesup"}`)))
	Check(t, s.Put(t.Context(), "player/ann", []byte(`{"v":1,"value":{"id":"ann","name":"Ann"}}`)))
	Check(t, s.Close())

	obstacle := backup.DatedIn(backend.Folder).Folder
	Check(t, os.WriteFile(obstacle, nil, 0o600))
	refuses(t, []string{"--addr", "127.0.0.1:0", backend.Flag()}, "could not be backed up first")
	Check(t, os.Remove(obstacle))

	serve(t, backend).terminate()
	files := backupsOf(backend)
	Equal(t, len(files) == 1 && strings.HasSuffix(files[0], "-format-1.jsonl.gz"), true)
	text := Must(io.ReadAll(Must(gzip.NewReader(bytes.NewReader(Must(os.ReadFile(files[0])))))))
	Answer{Body: string(text)}.Want(t, 0, `"acesup_export":1,"format":1`, `"name":"Ann"`)
}

func TestThePagesThatDeleteAPlayerSayHowLongBackupsKeepThem(t *testing.T) {
	OnEachBackend(t, func(t *testing.T, backend *Backend) {
		server := serve(t, backend)
		ann := server.NewPlayer(t, "Ann")
		for _, page := range []Answer{server.Get(t, ann, "/me"), server.Submit(t, ann, "/me/delete", "")} {
			if backend.Redis == nil {
				page.Want(t, http.StatusOK, "backups for up to 7 days")
			} else {
				page.Want(t, http.StatusOK).Without(t, "backups")
			}
		}
	})
}

func TestAnImportShowsProgressObeysTheFirstInterruptAndLeavesNoCopy(t *testing.T) {
	t.Parallel()
	from := NewBackend(t, "bolt")
	s := from.Open(t)
	for i := range 3 {
		Check(t, store.Save(t.Context(), s, fmt.Sprint("record/", i), i))
	}
	Check(t, s.Close())
	file := Must(command(t, "export", from.Flag()).Output())

	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			to, temporary := NewBackend(t, "bolt"), t.TempDir()
			importer := command(t, "import", to.Flag(), "-")
			importer.Env = append(os.Environ(), "TMPDIR="+temporary)
			input, said := Must(importer.StdinPipe()), Must(importer.StderrPipe())
			Check(t, importer.Start())
			// The pipe stays open and silent, so only the signal can end the import.
			Must(input.Write(file[:len(file)-10]))
			lines := bufio.NewScanner(said)
			for lines.Scan() && lines.Text() != "Checking the file: 3 items so far" {
				t.Log(lines.Text())
			}
			Check(t, importer.Process.Signal(signal))
			rest := string(Must(io.ReadAll(said)))
			_ = importer.Wait()
			if signal == os.Interrupt {
				Equal(t, importer.ProcessState.ExitCode(), 1)
				Answer{Body: rest}.Want(t, 0, "nothing was imported: interrupt")
			}
			Equal(t, len(Must(os.ReadDir(temporary)))+len(Must(os.ReadDir(to.Folder))), 0)
		})
	}
}
