package app_test

import (
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// logs is where the default logger writes during these tests.
var logs syncedLog

type syncedLog struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *syncedLog) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.text.Write(line)
	return os.Stderr.Write(line)
}

// awaitLogged repeats a request until the log holds the text, since repeated failures are not all logged.
func awaitLogged(t *testing.T, text string, request func()) {
	t.Helper()
	Eventually(t, text+" is logged", func() bool {
		request()
		logs.mu.Lock()
		defer logs.mu.Unlock()
		return strings.Contains(logs.text.String(), text)
	})
}

func TestOneDamagedGameIsAnInternalErrorAndTakesNothingElseDown(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		_, ann, bob := w.duel(Settings)
		resign(1, ann)
		sound := bob.Finish(1).Game
		damaged := w.playDaily(ann.Player, "easy", "", 47).Game
		w.wantStreak(ann.Player, "1 day", "1 day")
		data := Must(w.store.Get(t.Context(), "game/"+damaged))
		data[len(data)/2] ^= 1
		Check(t, w.store.Put(t.Context(), "game/"+damaged, data))

		awaitLogged(t, "game/"+damaged, func() {
			w.Get(t, ann.Player, "/api/v1/games/"+damaged).Want(t, http.StatusInternalServerError, `"code":"internal"`).Without(t, "try again")
		})
		w.Get(t, ann.Player, "/me").Want(t, http.StatusOK, sound)
		w.wantStreak(ann.Player, "1 day", "1 day")
		w.Get(t, ann.Player, "/daily/"+today+"/easy").Want(t, http.StatusOK, "1st of 1")
		w.Get(t, ann.Player, "/me/export").Want(t, http.StatusOK, sound, `"damaged_games":1`)
		w.Submit(t, ann.Player, "/me/delete", "").Want(t, http.StatusOK)
		Equal(t, len(w.Leaders(t, today, "easy")), 0)
	})
}

func TestANodeStopsServingARoomThatItCannotReadAndSaysWhy(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		for entry, want := range map[string]struct {
			code, cause       string
			closeCode, status int
		}{
			`{"v":2,"value":{"kind":"danced"}}`:                     {"unavailable", "newer version", 1013, 503},
			`{"v":99,"value":[]}`:                                   {"unavailable", "newer version", 1013, 503},
			`{"v":2,"value":{"kind":"mo`:                            {"internal", "damaged data", 4500, 500},
			`{"v":2,"value":{"kind":"bot_added","player":"%HOST"}}`: {"internal", "damaged data", 4500, 500},
		} {
			room, ann, _ := w.duel(publicSettings)
			Must(w.store.Append(t.Context(), "room/"+room.WatchCode, []byte(strings.ReplaceAll(entry, "%HOST", ann.ID))))
			for _, socket := range []*Socket{ann, w.Dial(t, ann.Player, room.Code, "")} {
				Answer{Body: socket.Refused(want.code).Text}.Want(t, 0, want.cause)
				Equal(t, socket.CloseCode(), want.closeCode)
			}
			awaitLogged(t, "room/"+room.WatchCode, func() { w.Get(t, ann.Player, "/r/"+room.Code).Want(t, want.status, want.cause) })
			w.Get(t, stranger, "/watch").Want(t, http.StatusOK).Without(t, room.WatchCode)
		}
		_, ann, _ := w.duel(Settings)
		ann.Play(1, 1, "x2")
	}, noLimits)
}

func TestADamagedPracticeRoomIsReplaced(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		w.practise(ann, "level=hard").Close()
		Must(w.store.Append(t.Context(), Must(w.store.Names(t.Context(), store.Log))[0], []byte("garbage")))
		w.Get(t, ann, "/play").Want(t, http.StatusOK)
		w.practise(ann, "level=hardest&seed=2").Play(1, 1, "x2")
	})
}
