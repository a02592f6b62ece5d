package app_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestOnlyThoseWhoAreNotPlayingSeeOthersBoards(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, bob := w.duel(Settings)
		peek := w.Watch(t, bob.Player, room.WatchCode)
		ann.Play(1, 1, "x2", "x4", "d")
		// Joining late shows the present at once.
		Equal(t, w.Watch(t, stranger, room.Code).Await("a board", boardsOf(ann.ID)).N, 3)
		for _, socket := range []*Socket{bob, peek} {
			socket.Count(ann.ID, 46)
			socket.Sync()
			socket.Settle()
			Equal(t, count(socket.All(), boardsOf(ann.ID)), 0)
		}
		resign(1, bob)
		bob.Board(ann.ID, 3)
		peek.Board(ann.ID, 3)
	})
}

func TestAFairRoomHoldsBoardsAtTheSlowestRow(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, bob := w.duel(`{"level":"hardest","seed":"2","countdown":0,"public":true}`)
		watcher := w.Watch(t, stranger, room.WatchCode)
		Equal(t, watcher.Next("room").Fair, true)
		left := ann.Play(1, 1, "x2", "x4", "d", "x2").Left
		watcher.Count(ann.ID, left)
		watcher.Sync()
		held := watcher.Board(ann.ID, 2)
		Equal(t, []any{held.Held, held.Stock}, []any{true, 48})
		Equal(t, count(watcher.All(), func(m Message) bool { return m.Type == "board" && m.Stock < 48 }), 0)

		bob.Play(1, 1, "x2", "x4", "d")
		Equal(t, watcher.Board(ann.ID, 4).Held, false)
	})
}

func TestAWatchCodeOnlyWatches(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, _ := w.duel(Settings)
		cat := w.NewPlayer(t, "Cat")
		seat := w.Dial(t, cat, room.WatchCode, "")
		seat.Refused("not_found")
		Equal(t, seat.CloseCode(), 4004)

		watcher := w.Watch(t, cat, room.WatchCode)
		for _, kind := range []string{"start", "resign", "settings", "move"} {
			watcher.Send(`{"type":%q,"race":1,"n":1,"move":"x2"}`, kind)
			watcher.Refused("forbidden")
		}
		Equal(t, len(ann.Sync().Players), 2)
		for suffix, status := range map[string]int{
			"": http.StatusSeeOther, "/watch": http.StatusOK, "/name": http.StatusNotFound, "/qr.svg": http.StatusNotFound,
		} {
			answer := w.Get(t, cat, "/r/"+room.WatchCode+suffix).Want(t, status)
			Equal(t, strings.Contains(fmt.Sprint(answer, watcher.All()), room.Code), false)
		}
	})
}

func TestInALargeRaceSpectatorsGetOnlyTheBoardsTheyFollow(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, racers := w.lobby(Settings, strings.Split("ABCDEFGHI", "")...)
		start(1, racers...)
		watcher := w.Watch(t, stranger, room.WatchCode)
		watcher.Send(`{"type":"follow","ids":["1","2","3","4","5","6","7","8","9"]}`)
		watcher.Refused("bad_request")
		watcher.Send(`{"type":"follow","ids":[%q]}`, racers[8].ID)
		watcher.Board(racers[8].ID, 0)
		racers[0].Play(1, 1, "x2")
		watcher.Count(racers[0].ID, 47)
		racers[8].Play(1, 1, "x2")
		watcher.Board(racers[8].ID, 1)
		Equal(t, count(watcher.All(), func(m Message) bool { return m.Type == "board" }), 2)
	})
}
