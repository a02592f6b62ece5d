package app_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/room"
	. "github.com/acesup/acesup/server/internal/testkit"
)

const cupSettings = `{"level":"hardest","countdown":0,"relaxed":true,"rounds":2,"presenter":true}`

// beginRound starts a race on the tests' deal. It waits for the racers' boards, of which the host need not be one.
func beginRound(race int, host *Socket, racers ...*Socket) {
	host.Send(`{"type":"start","race":%d,"seed":%q}`, race, Seed)
	for _, racer := range racers {
		racer.Phase(race, "racing")
		racer.Board(racer.ID, 0)
	}
}

// playCupRound has the first racer discard one card, and the others none.
func playCupRound(race int, host *Socket, racers ...*Socket) Message {
	beginRound(race, host, racers...)
	racers[0].Play(race, 1, "x2")
	resign(race, racers...)
	return host.Phase(race, "finished")
}

func (w *world) wantSheet(cup string, rows ...string) {
	w.t.Helper()
	sheet := w.Get(w.t, stranger, "/cup/"+cup+".csv").Want(w.t, http.StatusOK)
	Equal(w.t, sheet.Header.Get("Content-Type"), "text/csv; charset=utf-8")
	Equal(w.t, sheet.Body, "\ufeff"+strings.Join(rows, "\r\n")+"\r\n")
}

func TestACupFromItsLobbyToItsLastingPage(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		event, sockets := w.lobby(cupSettings, "Teacher", "Ann", "Bob")
		host, ann, bob := sockets[0], sockets[1], sockets[2]
		lobby := host.Sync()
		Equal(t, []any{lobby.Presenter, lobby.Host, lobby.HostName, len(lobby.Players)}, []any{true, host.ID, "Teacher", 2})

		first := playCupRound(1, host, ann, bob)
		cup := first.Cup.ID
		Equal(t, first.Cup, Cup{ID: cup, Rounds: 2, Round: 1, Table: []CupRow{
			{ID: ann.ID, Points: 100, Place: 1, Gained: 100, Left: 47}, {ID: bob.ID, Points: 50, Place: 2, Gained: 50, Left: 48},
		}})
		Equal(t, count(host.All(), func(m Message) bool { return m.Phase == "racing" && len(m.Cup.Table) > 0 }), 0)
		w.Get(t, ann.Player, "/cup/"+cup).Want(t, http.StatusOK, "Ann leads the cup", "1 of 2 rounds played", "/g/"+first.Game)

		ann.Close()
		awaitAway(host, ann.ID)
		w.Skip(time.Minute)
		cat := w.Sit(t, w.NewPlayer(t, "Cat"), event.Code)
		last := playCupRound(2, host, bob, cat)
		Equal(t, last.Cup, Cup{ID: cup, Rounds: 2, Round: 2, Over: true, Table: []CupRow{
			{ID: bob.ID, Points: 150, Place: 1, Gained: 100, Was: 2, Left: 95},
			{ID: ann.ID, Points: 100, Place: 2, Was: 1, Left: 95, Name: "Ann"},
			{ID: cat.ID, Points: 50, Place: 3, Gained: 50, Left: 96},
		}})
		Equal(t, []string{first.Champion, last.Champion}, []string{"", bob.ID})

		for _, socket := range []*Socket{host, bob, cat} {
			socket.Close()
		}
		w.expire(event)
		w.Get(t, ann.Player, "/cup/"+strings.ToLower(cup)).Want(t, http.StatusOK, "Bob won the cup", "You: 2nd of 3", "/g/"+last.Game)
		w.wantSheet(cup, "Place,Name,Points,Round 1,Round 2,Cards left", "1,Bob,150,50,100,95", "2,Ann,100,100,,95", "3,Cat,50,,50,96")
		w.Get(t, stranger, "/g/"+first.Game).Want(t, http.StatusOK, "/cup/"+cup)
		w.Get(t, ann.Player, "/me").Want(t, http.StatusOK, "/cup/"+cup, "2nd of 3")
		w.Get(t, host.Player, "/me").Want(t, http.StatusOK, "/cup/"+cup)
		w.Get(t, ann.Player, "/me/export").Want(t, http.StatusOK, `"by_round":[100,null]`)
		w.Get(t, stranger, "/cup/NONE").Want(t, http.StatusNotFound)
	})
}

// expire skips time until a room that everyone has left is gone.
func (w *world) expire(left Room) {
	Eventually(w.t, "the room has expired", func() bool {
		w.Skip(25 * time.Hour)
		_, err := w.store.Read(w.t.Context(), "room/"+left.WatchCode, 0)
		return err != nil
	})
}

func TestACupThatIsLeftUnfinishedEndsWithItsRoom(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		event, sockets := w.lobby(cupSettings, "Teacher", "Ann", "Bob")
		cup := playCupRound(1, sockets[0], sockets[1:]...).Cup.ID
		for _, socket := range sockets {
			socket.Close()
		}
		w.expire(event)
		w.Get(t, stranger, "/cup/"+cup).Want(t, http.StatusOK, "Ann won the cup", "Ended after 1 of 2 rounds")
	})
}

func TestTheHostEndsAndVoidsRoundsAndEndsTheCup(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, sockets := w.lobby(cupSettings, "Teacher", "Ann", "Bob")
		host, ann, bob := sockets[0], sockets[1], sockets[2]
		cup := playCupRound(1, host, bob, ann).Cup.ID
		host.Send(`{"type":"void_round","race":1}`)
		Equal(t, host.Phase(1, "lobby").Cup, Cup{ID: cup, Rounds: 2, Table: []CupRow{}})
		w.wantSheet(cup, "Place,Name,Points,Cards left")

		beginRound(2, host, ann, bob)
		ann.Play(2, 1, "x2")
		for _, action := range []string{"end_round", "void_round", "end_cup", "rename"} {
			Equal(t, slices.Contains(host.Sync().May, action), true)
		}
		host.Send(`{"type":"end_round","race":2}`)
		host.Send(`{"type":"end_cup","race":2}`)
		Equal(t, host.Room("the end of the cup", func(m Message) bool { return m.Cup.Over }).Champion, ann.ID)
		w.wantSheet(cup, "Place,Name,Points,Round 1,Cards left", "1,Ann,100,100,47", "2,Bob,50,50,48")
	})
}

func TestTheFirstClearStartsALastCountdown(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, sockets := w.lobby(`{"level":"hardest","countdown":0,"finish_within":60}`, "Ann", "Bob", "Cat")
		ann, bob, cat := sockets[0], sockets[1], sockets[2]
		beginRound(1, ann, sockets...)
		ann.Play(1, 1, winning...)
		ending := cat.Room("the last countdown", func(m Message) bool { return m.EndingBy == "clear" })
		Equal(t, ending.EndsAt > ending.Now && ending.EndsAt <= ending.Now+60_000, true)
		bob.Play(1, 1, winning...)
		Equal(t, cat.Sync().EndsAt, ending.EndsAt)

		ann.Send(`{"type":"end_soon","race":1}`)
		Equal(t, cat.Room("the host's countdown", func(m Message) bool { return m.EndingBy == "host" }).EndsAt < ending.EndsAt, true)
		w.Skip(time.Minute)
		Equal(t, cat.Phase(1, "finished").Seat(cat.ID).Status, "timeout")
	})
}

func TestNamesStayTextInTheSheetAndOnThePage(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		names := map[string]string{
			"=1+1": "'=1+1", "+x": "'+x", "-x": "'-x", "@x": "'@x", "＝2": "'＝2", "a;=1": "a;'=1",
			`Zoë, "Z"`: `"Zoë, ""Z"""`, "<b>x</b>": "<b>x</b>", "a-b": "a-b",
		}
		event, sockets := w.lobby(cupSettings, "Teacher")
		for name := range names {
			sockets = append(sockets, w.Sit(t, w.NewPlayer(t, name), event.Code))
		}
		cup := playCupRound(1, sockets[0], sockets[1:]...).Cup.ID
		for _, cell := range names {
			w.Get(t, stranger, "/cup/"+cup+".csv").Want(t, http.StatusOK, ","+cell+",")
		}
		w.Get(t, stranger, "/cup/"+cup).Want(t, http.StatusOK, "&lt;b&gt;x").Without(t, "<b>x")
	})
}

func TestAReplacedNameIsShownNowhereInTheCup(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		event, sockets := w.lobby(cupSettings, "Teacher", "Rude one", "Bob")
		host, rude := sockets[0], sockets[1]
		w.Submit(t, rude.Player, "/me/avatar", "colour=teal&animal=fox").Location(t)
		first := playCupRound(1, host, rude, sockets[2])
		host.Send(`{"type":"rename","player":%q}`, rude.ID)
		host.Room("the neutral name", func(m Message) bool { return m.Seat(rude.ID).Name == "Teal Fox" })
		w.Submit(t, rude.Player, "/me/name", "name=Rude+two").Location(t)
		rude.Close()
		rude = w.Sit(t, rude.Player, event.Code)
		Equal(t, rude.Sync().Seat(rude.ID).Name, "Teal Fox")

		host.Send(`{"type":"end_cup","race":1}`)
		host.Send(`{"type":"settings","rounds":0}`)
		plain := playCupRound(2, host, rude, sockets[2])
		cup := "/cup/" + first.Cup.ID
		for _, path := range []string{cup, cup + ".csv", "/g/" + first.Game, "/g/" + plain.Game, "/api/v1/games/" + first.Game + "/story"} {
			w.Get(t, stranger, path).Want(t, http.StatusOK, "Teal Fox").Without(t, "Rude ")
		}
	})
}

func TestARenameOrDeletionReachesACupAndTheLastDeletionRemovesIt(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, sockets := w.lobby(cupSettings, "Teacher", "Ann", "Bob")
		host, ann, bob := sockets[0], sockets[1], sockets[2]
		cup := playCupRound(1, host, ann, bob).Cup.ID
		w.Submit(t, bob.Player, "/me/name", "name=Robert").Location(t)
		w.Submit(t, ann.Player, "/me/delete", "").Want(t, http.StatusOK)
		w.wantSheet(cup, "Place,Name,Points,Round 1,Cards left", "1,Anonymous,100,100,47", "2,Robert,50,50,48")
		w.Get(t, bob.Player, "/me/export").Want(t, http.StatusOK, cup).Without(t, ann.ID)

		w.Submit(t, host.Player, "/me/delete", "").Want(t, http.StatusOK)
		w.Get(t, stranger, "/cup/"+cup).Want(t, http.StatusOK)
		w.Submit(t, bob.Player, "/me/delete", "").Want(t, http.StatusOK)
		w.Get(t, stranger, "/cup/"+cup).Want(t, http.StatusNotFound)
	})
}

func TestAnOlderVersionOfACupNeverReplacesALaterOne(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		for _, version := range []int{1, 3, 2, 3} {
			Check(t, w.archive().RecordCup(t.Context(), "ROOM", &room.Cup{ID: "CUP", Rounds: 1, Version: version}))
			Equal(t, Must(w.archive().Cup(t.Context(), "CUP")).Version == 2, false)
		}
		Equal(t, Must(w.archive().Cup(t.Context(), "CUP")).Version, 3)
	})
}
