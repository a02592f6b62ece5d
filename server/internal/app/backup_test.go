package app_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/backup"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func (w *world) export() []byte {
	var file bytes.Buffer
	Must(backup.Export(w.t.Context(), backup.Live(w.store), &file, backup.ExportOptions{}))
	return file.Bytes()
}

// vacantWorld has an empty store, a little after noon, and no node yet.
func vacantWorld(t *testing.T, kind string) *world {
	w := &world{Backend: NewBackend(t, kind), t: t}
	w.SkipTo(today + "T12:01:00Z")
	w.store = w.openStore()
	return w
}

func importInto(t *testing.T, s store.Store, file []byte, merge bool) error {
	checked := Must(backup.Open(t.Context(), bytes.NewReader(file), nil))
	defer func() { Check(t, checked.Close()) }()
	return checked.Import(t.Context(), s, merge)
}

// halt stops the world's node and lets its lease lapse.
func (w *world) halt() {
	w.stop()
	w.Skip(10 * time.Second)
}

func wantRefusal(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got %v, want %q", err, text)
	}
}

func TestEverythingMovesFromEitherStoreToEither(t *testing.T) {
	atNoon(t, func(t *testing.T, from *world) {
		f := fillStore(from)
		Check(t, store.Save(t.Context(), from.store, "a kind added later", "<&> é"))
		file := from.export()
		Equal(t, bytes.Contains(file, []byte(f.Ann.Token)), false)
		for _, kind := range Kinds {
			to := vacantWorld(t, kind)
			Check(t, importInto(t, to.store, file, false))
			Equal(t, Must(store.Load[string](t.Context(), to.store, "a kind added later")), "<&> é")
			to.node = to.addNode()
			to.Get(t, stranger, f.Link).Want(t, http.StatusNotFound)
			f := f
			f.Link = to.Submit(t, f.Ann, "/me/link", "").Location(t)
			checkStore(to, f)
		}
	})
}

func TestAMoveGivesNoOneASecondAttemptAndLosesNoRunningOne(t *testing.T) {
	atNoon(t, func(t *testing.T, from *world) {
		ann, bob := from.NewPlayer(t, "Ann"), from.NewPlayer(t, "Bob")
		from.playDaily(ann, "easy", "", 46)
		running, socket := from.BeginDaily(t, bob, "easy", "")
		board := socket.PlayDownTo(1, 45)

		to := vacantWorld(t, "bolt")
		Check(t, importInto(t, to.store, from.export(), false))
		to.node = to.addNode()
		again := to.Sit(t, ann, to.Attempt(t, ann, "easy", "").Code)
		again.Send(`{"type":"start"}`)
		again.Refused("closed")
		Equal(t, to.Get(t, bob, "/daily").Location(t), "/r/"+running.Code)

		// Bob never returns, and no one opens his room.
		to.Skip(2 * time.Hour)
		Eventually(t, "Bob's attempt is ranked", func() bool { return len(to.Leaders(t, today, "easy")) == 2 })
		Equal(t, to.Leaders(t, today, "easy")[0].Left, board.Left)
		Eventually(t, "both rooms are due to expire", func() bool {
			return len(Must(to.store.Range(t.Context(), "rooms/due", to.store.Now().UnixMilli(), 9))) == 2
		})
	})
}

func TestAnImportCountsItsProgressToTheEnd(t *testing.T) {
	t.Parallel()
	from := vacantWorld(t, "bolt")
	from.node = from.addNode()
	from.playDaily(from.NewPlayer(t, "Ann"), "easy", "", 47)
	progress := new(backup.Progress)
	checked := Must(backup.Open(t.Context(), bytes.NewReader(from.export()), progress))
	Check(t, errors.Join(checked.Import(t.Context(), vacantWorld(t, "bolt").store, false), checked.Close()))
	Equal(t, progress.String(), "Rebuilding the histories and leaderboards: 100%")
}

func TestEveryDamagedLineIsNamed(t *testing.T) {
	t.Parallel()
	w := vacantWorld(t, "bolt")
	w.node = w.addNode()
	w.playDaily(w.NewPlayer(t, "Ann"), "easy", "", 47)
	lines := slices.Collect(bytes.Lines(w.export()))
	wantLine := func(number int, parts ...[][]byte) {
		t.Helper()
		_, err := backup.Open(t.Context(), bytes.NewReader(bytes.Join(slices.Concat(parts...), nil)), nil)
		wantRefusal(t, err, fmt.Sprintf("line %d: ", number))
	}
	for i, line := range lines {
		flipped := bytes.Clone(line)
		flipped[len(line)*2/3] ^= 1
		wantLine(i+1, lines[:i], [][]byte{flipped}, lines[i+1:])
		wantLine(i+1, lines[:i], [][]byte{line[:len(line)/2]})
		wantLine(i+1, lines[:i])
		wantLine(i+1, lines[:i], lines[i+1:])
		wantLine(i+2, lines[:i+1], lines[i:])
	}
	// A copy that gained Windows line ends is not damaged.
	Check(t, Must(backup.Open(t.Context(), bytes.NewReader(bytes.ReplaceAll(w.export(), []byte("\n"), []byte("\r\n"))), nil)).Close())
}

func TestImportingAgainChangesNothingAndMergingKeepsWhatIsThere(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann, bob, cat := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Bob"), w.NewPlayer(t, "Cat")
		for i, player := range []Player{ann, bob, cat} {
			w.playDaily(player, "easy", "", 45+i)
		}
		w.wantStreak(cat, "1 day", "1 day")
		file := w.export()

		to := vacantWorld(t, "bolt")
		Check(t, importInto(t, to.store, file, false))
		to.node = to.addNode()
		to.Submit(t, ann, "/me/name", "name=Anne").Location(t)
		to.Submit(t, bob, "/me/delete", "").Want(t, http.StatusOK)
		Check(t, to.archive().SetListed(t.Context(), cat.ID, false))
		Equal(t, importInto(t, to.store, file, false), backup.ErrImported)
		Equal(t, to.leaderNames(today), []string{"Anne"})

		to.halt()
		wantRefusal(t, importInto(t, to.store, w.export(), false), "--merge")
		Check(t, importInto(t, to.store, file, true))
		to.node = to.addNode()
		Equal(t, to.leaderNames(today), []string{"Anne", "Bob"})
	})
}

// brittle fails every write of a record after the first few.
type brittle struct {
	store.Store
	claims atomic.Int64
}

func (b *brittle) Claim(ctx context.Context, key string, value []byte) ([]byte, error) {
	if b.claims.Add(1) > 3 {
		return nil, errors.New("this test refuses the write")
	}
	return b.Store.Claim(ctx, key, value)
}

func TestHalfAnImportIsNotServedAndCanBeFinished(t *testing.T) {
	atNoon(t, func(t *testing.T, from *world) {
		ann := from.NewPlayer(t, "Ann")
		from.playDaily(ann, "easy", "", 47)
		from.wantStreak(ann, "1 day", "1 day")
		file, to := from.export(), vacantWorld(t, "bolt")
		wantRefusal(t, importInto(t, &brittle{Store: to.store}, file, false), "refuses the write")
		_, err := app.Start(t.Context(), to.store, app.DefaultOptions())
		wantRefusal(t, err, "run it again")

		Check(t, importInto(t, to.store, file, false))
		to.node = to.addNode()
		to.wantStreak(ann, "1 day", "1 day")
	})
}

// beforeLogs lets something happen in the middle of an export.
type beforeLogs struct {
	store.Store
	do func()
}

func (s beforeLogs) Names(ctx context.Context, kind store.Kind) ([]string, error) {
	if kind == store.Log {
		s.do()
	}
	return s.Store.Names(ctx, kind)
}

func TestAGameThatEndsDuringAnExportIsInIt(t *testing.T) {
	atNoon(t, func(t *testing.T, from *world) {
		_, ann, bob := from.duel(`{"countdown":0}`)
		var game string
		var file bytes.Buffer
		Must(backup.Export(t.Context(), backup.Live(beforeLogs{from.store, func() {
			resign(1, ann, bob)
			game = ann.Phase(1, "finished").Game
		}}), &file, backup.ExportOptions{}))
		to := vacantWorld(t, "bolt")
		Check(t, importInto(t, to.store, file.Bytes(), false))
		to.node = to.addNode()
		to.Get(t, stranger, "/api/v1/games/"+game).Want(t, http.StatusOK)
	})
}
