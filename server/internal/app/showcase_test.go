package app_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

type recording struct {
	Kind string `json:"kind"`
	Game struct {
		ID      string          `json:"id"`
		Seed    string          `json:"seed"`
		Rows    [][]engine.Card `json:"rows"`
		Players []Seat          `json:"players"`
	} `json:"record"`
	Racers     int            `json:"racers"`
	RowChances [][]RowChances `json:"row_chances"`
}

func recordingsIn(message Message) []recording {
	var offer struct {
		Recordings []recording `json:"recordings"`
	}
	Must(0, json.Unmarshal([]byte(message.Raw), &offer))
	return offer.Recordings
}

// awaitPush returns the next message of a type that holds a text.
func awaitPush(socket *Socket, kind, text string) Message {
	return socket.Await(text, func(m Message) bool { return m.Type == kind && strings.Contains(m.Raw, text) })
}

// awaitPage waits for a reader that pages do not wait for.
func (w *world) awaitPage(as Player, path, text string) (page Answer) {
	w.t.Helper()
	Eventually(w.t, path+" shows "+text, func() bool {
		page = w.Get(w.t, as, path).Want(w.t, http.StatusOK)
		return strings.Contains(page.Body, text)
	})
	return page
}

// annClears plays a race that Ann clears and Bob resigns.
func (w *world) annClears(settings string) (room Room, ann, bob *Socket, game string) {
	room, ann, bob = w.duel(settings)
	ann.Play(1, 1, winning...)
	return room, ann, bob, bob.Finish(1).Game
}

func TestAnEmptySiteOffersAnExhibitionAndStoresNothingOfIt(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		watcher := w.Follow(t, stranger, "/live/watch")
		offered := recordingsIn(watcher.Next("recordings"))
		Equal(t, len(offered), 1)
		first := offered[0]
		Equal(t, []string{first.Kind, first.Game.Players[0].Kind, first.Game.Players[1].Kind}, []string{"exhibition", "bot", "bot"})
		Equal(t, first.RowChances[0][0].Row, 1)

		// What a reader sends is ignored.
		watcher.Send(`{"type":"move"}`)
		w.Skip(time.Minute)
		watcher.Await("another exhibition", func(m Message) bool { return m.Type == "recordings" && recordingsIn(m)[0].Game.Seed != first.Game.Seed })
		Equal(t, Must(store.RecordsUnder(t.Context(), w.store, "game/")), nil)
		w.Get(t, stranger, "/live/watch").Want(t, http.StatusUpgradeRequired)
		w.Do(t, http.MethodGet, "/live/watch", stranger.Header("Origin", "https://elsewhere.example"), "").Want(t, http.StatusForbidden)
	})
}

func TestOnlyPublicRacesAreRerunAndListedUnderTheirPresentNames(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		watcher := w.addNode().Follow(t, stranger, "/live/watch")
		_, _, _, private := w.annClears(Settings)
		room, ann, bob, public := w.annClears(publicSettings)
		rerun := recordingsIn(awaitPush(watcher, "recordings", public))[0]
		Equal(t, []any{rerun.Kind, rerun.Racers, len(rerun.RowChances[0]), len(rerun.RowChances[1])}, []any{"rerun", 2, 12, 0})
		w.awaitPage(stranger, "/watch", public).Want(t, http.StatusOK, "Ann\u2069 beat \u2068Bob").Without(t, private, room.Code)
		Equal(t, ann.Sync().Audience, 0)

		w.Submit(t, ann.Player, "/me/name", "name=Zelda").Location(t)
		awaitPush(watcher, "recordings", "Zelda")
		w.Submit(t, ann.Player, "/me/delete", "").Want(t, http.StatusOK)
		Answer{Body: awaitPush(watcher, "recordings", "Anonymous").Raw}.Without(t, "Zelda", ann.ID)
		w.Submit(t, bob.Player, "/me/delete", "").Want(t, http.StatusOK)
		w.Get(t, stranger, "/watch").Without(t, public)
		Equal(t, Must(store.All(t.Context(), w.store, "races/public")), nil)
		for _, message := range watcher.All() {
			Answer{Body: message.Raw}.Without(t, private, room.Code)
		}
	})
}

func TestTheListOfPublicRacesKeepsOnlyTheNewest(t *testing.T) {
	w := newWorld(t, NewBackend(t, "bolt"))
	var games []string
	for range 10 {
		_, ann, bob := w.duel(publicSettings)
		ann.Play(1, 1, "x2")
		resign(1, ann)
		games = append(games, bob.Finish(1).Game)
	}
	Eventually(t, "the list is cut down", func() bool {
		listed := Must(store.All(t.Context(), w.store, "races/public"))
		return len(listed) == 8 && listed[0].Member == games[9] && listed[7].Member == games[2]
	})
	// No one got far in them, so none is rerun.
	Equal(t, len(recordingsIn(w.Follow(t, stranger, "/live/watch").Next("recordings"))), 1)
}

func TestThreeHundredOpenPagesHearOfAnotherNodeOnTheDefaultLimits(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		other := w.addNode()
		var watchers, readers []*Socket
		for range 300 {
			watchers = append(watchers, other.Follow(t, stranger, "/live/watch"))
			readers = append(readers, other.Follow(t, stranger, "/live/leaderboard/"+today+"/easy"))
		}
		room, _, _ := w.duel(publicSettings)
		w.playDaily(w.NewPlayer(t, "<Cat>"), "easy", "", 44)
		for i := range 300 {
			awaitPush(watchers[i], "page", `"live":["`+room.WatchCode)
			awaitPush(readers[i], "page", `lt;Cat`)
		}
		other.Sit(t, other.NewPlayer(t, "Dan"), room.Code)

		w.SkipTo(tomorrow + "T00:00:01Z")
		awaitPush(readers[0], "page", `"edition":"`+tomorrow)
	})
}

func TestAFairRoomGivesTheChancesOfTheRowThatAllHaveLeft(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, bob := w.duel(publicSettings)
		watcher, peek := w.Watch(t, stranger, room.WatchCode), w.Watch(t, bob.Player, room.WatchCode)
		isJudged := func(m Message) bool { return m.LastRow.Row > 0 }
		ann.Play(1, 1, winning[:12]...)
		watcher.Sync()
		watcher.Settle()
		Equal(t, count(watcher.All(), isJudged), 0)

		bob.Play(1, 1, "x2", "x4", "d")
		board := watcher.Await("a judged row", isJudged)
		Equal(t, []any{board.LastRow.Row, board.Stock, board.Chance == nil}, []any{1, 44, true})
		Equal(t, board.LastRow.After > 0 && board.LastRow.After <= board.LastRow.Before, true)
		peek.Board(bob.ID, 3)
		Equal(t, count(ann.All(), isJudged)+count(bob.All(), isJudged)+count(peek.All(), isJudged), 0)
	})
}

func TestARaceInWhichNoOneMovesGivesWayUntilSomeoneDoes(t *testing.T) {
	w := newWorld(t, NewBackend(t, "bolt"))
	room, ann, _ := w.duel(`{"level":"hardest","seed":"2","countdown":0,"public":true,"relaxed":true}`)
	watcher := w.Follow(t, stranger, "/live/watch")
	awaitPush(watcher, "page", `"live":["`+room.WatchCode)
	w.Skip(time.Minute)
	awaitPush(watcher, "page", `"still":["`+room.WatchCode)
	awaitPush(watcher, "recordings", "exhibition")
	ann.Play(1, 1, "x2")
	awaitPush(watcher, "page", `"live":["`+room.WatchCode)
}
