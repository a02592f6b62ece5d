package app_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/app"
	race "github.com/acesup/acesup/server/internal/room"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func awaitAway(observer *Socket, player string) {
	observer.Room("the player to be away", func(m Message) bool { return m.Seat(player).ID != "" && !m.Seat(player).Connected })
}

func awaitHost(observer *Socket, host string) Message {
	return observer.Room("another host", func(m Message) bool { return m.Host == host })
}

func TestWhenTheHostLeavesInAnyPhaseSomeoneElseCanStart(t *testing.T) {
	t.Parallel()
	for _, phase := range []string{"lobby", "countdown", "racing", "finished"} {
		t.Run(phase, func(t *testing.T) {
			inWorld(t, func(t *testing.T, w *world) {
				_, sockets := w.lobby(`{"countdown":60}`, "Ann", "Bob")
				ann, bob := sockets[0], sockets[1]
				next := 1
				if phase != "lobby" {
					ann.Send(`{"type":"start"}`)
					bob.Phase(1, "countdown")
					next = 2
				}
				if phase == "racing" || phase == "finished" {
					w.Skip(time.Minute)
					bob.Phase(1, "racing")
				}
				if phase == "finished" {
					resign(1, ann, bob)
					bob.Phase(1, "finished")
				}
				ann.Close()
				awaitAway(bob, ann.ID)
				w.Skip(time.Minute)
				if awaitHost(bob, bob.ID).Phase == "racing" {
					resign(1, bob)
				}
				bob.Send(`{"type":"start"}`)
				bob.Phase(next, "countdown")
			})
		})
	}
}

func TestTheInviteOutlivesTheLoneHostsSleepingPhone(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Ann")
		ann, watcher := sockets[0], w.Watch(t, stranger, room.Code)
		ann.Close()
		awaitAway(watcher, ann.ID)
		watcher.Close()
		w.Skip(5 * time.Minute)

		w.Get(t, stranger, "/r/"+room.Code).Want(t, http.StatusOK, "invites you")
		bob := w.Sit(t, w.NewPlayer(t, "Bob"), room.Code)
		awaitHost(bob, bob.ID)
		ann = w.Sit(t, ann.Player, room.Code)
		awaitHost(bob, ann.ID)
		start(1, ann, bob)
	})
}

func TestTheHostCanEndARaceOnlyWhenTheRestHaveLeft(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, ann, bob := w.duel(Settings)
		bob.Play(1, 1, "x2")
		resign(1, ann)
		for _, kind := range []string{"start", "end"} {
			ann.Send(`{"type":%q,"race":%d}`, kind, map[string]int{"start": 2, "end": 1}[kind])
			ann.Refused("race_running")
		}
		bob.Close()
		awaitAway(ann, bob.ID)
		w.Skip(race.Grace)
		ann.Send(`{"type":"end","race":1}`)
		Equal(t, ann.Phase(1, "finished").Seat(bob.ID), Seat{ID: bob.ID, Name: "Bob", Left: 47, Status: "timeout", Place: 1, Wins: 1})
	})
}

func TestLateFriendsAreSeatedOrWatch(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(`{"countdown":60,"seed":"2"}`, "Ann", "Gone")
		ann, gone := sockets[0], sockets[1]
		ann.Send(`{"type":"start"}`)
		ann.Phase(1, "countdown")
		gone.Close()
		awaitAway(ann, gone.ID)
		bob := w.Sit(t, w.NewPlayer(t, "Bob"), room.Code)
		w.Skip(time.Minute)
		dealt := bob.Phase(1, "racing")
		Equal(t, []string{dealt.Seat(bob.ID).Status, dealt.Seat(gone.ID).Status}, []string{"playing", ""})

		cat := w.Sit(t, w.NewPlayer(t, "Cat"), room.Code)
		Equal(t, cat.Next("room").Seat(cat.ID).Status, "waiting")
		ann.Play(1, 1, "x2")
		cat.Board(ann.ID, 1)
		cat.SendMove(1, 1, "x2")
		cat.Refused("illegal_move")

		resign(1, ann, bob)
		ann.Phase(1, "finished")
		ann.Send(`{"type":"start","countdown":0}`)
		Equal(t, cat.Phase(2, "racing").Seat(cat.ID).Status, "playing")
	})
}

func TestEveryonePressesRematchAtOnceOnDifferentNodes(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Ann")
		sockets = append(sockets, w.addNode().Sit(t, sockets[0].Player, room.Code))
		for _, name := range []string{"Bob", "Cat"} {
			sockets = append(sockets, w.addNode().Sit(t, w.NewPlayer(t, name), room.Code))
		}
		for number := 1; number <= 5; number++ {
			for _, socket := range sockets {
				socket.Send(`{"type":"start","race":%d}`, number)
			}
			for _, socket := range sockets {
				for _, seat := range socket.Phase(number, "racing").Players {
					Equal(t, seat.Status, "playing")
				}
			}
			resign(number, sockets...)
			for _, socket := range sockets {
				Equal(t, len(socket.Phase(number, "finished").Players), 3)
				// A late copy is harmless.
				socket.Send(`{"type":"start","race":%d}`, number)
				Equal(t, socket.Sync().Phase, "finished")
			}
		}
	})
}

func TestAGuestsStartMarksThemReady(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, sockets := w.lobby(Settings, "Ann", "Bob", "Cat")
		sockets[1].Send(`{"type":"start"}`)
		marked := sockets[0].Room("a ready mark", func(m Message) bool { return m.Seat(sockets[1].ID).Ready })
		Equal(t, marked.Phase, "lobby")
		start(1, sockets...)
	})
}

func TestLookalikeNamesAreToldApartAndAnyoneCanBeRemoved(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Ann", " ANN ", "Ann (2)", "<b>x</b>", "שרה", "🦊")
		host := sockets[0]
		var names []string
		for _, seat := range host.Sync().Players {
			names = append(names, seat.Name)
		}
		Equal(t, names, []string{"Ann", "ANN (2)", "Ann (2) (2)", "<b>x</b>", "שרה", "🦊"})

		sockets[1].Send(`{"type":"remove","player":%q}`, sockets[2].ID)
		sockets[1].Refused("forbidden")
		start(1, sockets...)
		for _, guest := range sockets[1:] {
			host.Send(`{"type":"remove","player":%q}`, guest.ID)
			guest.Refused("removed")
			Equal(t, guest.CloseCode(), 4003)
			w.Dial(t, guest.Player, room.Code, "").Refused("removed")
		}
		// The race does not wait for the removed.
		resign(1, host)
		Equal(t, len(host.Phase(1, "finished").Players), 1)
	})
}

func TestAClassroomFitsBehindOneAddressAndTheNextPupilIsToldItIsFull(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Teacher", "Ann", "Bob")
		for i := len(sockets); i < race.MaxSeats; i++ {
			w.SitUnheard(t, w.NewPlayer(t, fmt.Sprint("Pupil ", i)), room.Code)
		}
		late := w.Dial(t, w.NewPlayer(t, "Late"), room.Code, "")
		late.Refused("full")
		Equal(t, late.CloseCode(), 4009)
		w.Watch(t, late.Player, room.Code)
		w.Sit(t, sockets[1].Player, room.Code)

		sockets[2].Close()
		awaitAway(sockets[0], sockets[2].ID)
		sockets[2] = w.Sit(t, late.Player, room.Code)
		start(1, sockets...)
		Equal(t, len(slices.DeleteFunc(sockets[0].Sync().Players, func(seat Seat) bool { return seat.Status != "playing" })), race.MaxSeats)
	})
}

func TestASilentlyDeadSocketIsNoticed(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Ann")
		impatient := w.addNode(func(o *app.Options) { o.PingInterval = 500 * time.Millisecond })
		proxy := StartProxy(t, strings.TrimPrefix(impatient.URL, "http://"))
		bob := API{URL: "http://" + proxy.Address}.Sit(t, w.NewPlayer(t, "Bob"), room.Code)
		proxy.Silence()
		awaitAway(sockets[0], bob.ID)
	})
}

func TestEachViewerIsToldWhatTheyMayDo(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Ann", "Bob")
		ann, bob := sockets[0], sockets[1]
		Equal(t, ann.Sync().May, []string{"start", "settings", "lock", "remove", "rename", "hand_over", "add_bot", "react"})
		Equal(t, bob.Sync().May, []string{"ready", "react"})
		Equal(t, w.Watch(t, ann.Player, room.Code).Sync().May, []string{})

		start(1, ann, bob)
		resign(1, ann)
		bob.Close()
		awaitAway(ann, bob.ID)
		w.Skip(5 * time.Second)
		ann.Room("the offer to end the race", func(m Message) bool { return slices.Contains(m.May, "end") })
		ann.Send(`{"type":"end","race":1}`)
		ann.Phase(1, "finished")
	})
}
