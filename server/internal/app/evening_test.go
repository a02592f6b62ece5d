package app_test

import (
	"net/http"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// playRound has the winners clear a card, and everyone resign.
func playRound(race int, everyone []*Socket, winners ...*Socket) Message {
	everyone[0].Send(`{"type":"settings","seed":"2"}`)
	start(race, everyone...)
	for _, winner := range winners {
		winner.Play(race, 1, "x2")
	}
	resign(race, everyone...)
	return everyone[0].Phase(race, "finished")
}

func TestASeriesIsScoredUntilSomeoneTakesIt(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, all := w.lobby(`{"level":"hardest","countdown":0,"first_to":2,"relaxed":true}`, "Ann", "Bob", "Cat")
		ann, bob := all[0], all[1]
		for race, round := range []struct {
			winners  []*Socket
			wins     []int
			champion string
		}{
			{nil, []int{0, 0, 0}, ""},
			{[]*Socket{ann, bob}, []int{1, 1, 0}, ""},
			{[]*Socket{ann, bob}, []int{2, 2, 0}, ""},
			{[]*Socket{bob}, []int{2, 3, 0}, bob.ID},
			{[]*Socket{ann}, []int{1, 0, 0}, ""},
		} {
			end := playRound(race+1, all, round.winners...)
			Equal(t, []any{end.Players[0].Wins, end.Players[1].Wins, end.Players[2].Wins, end.Champion},
				[]any{round.wins[0], round.wins[1], round.wins[2], round.champion})
		}
		ann.Send(`{"type":"settings","first_to":26}`)
		ann.Refused("bad_request")
		ann.Send(`{"type":"settings","first_to":3}`)
		Equal(t, ann.Sync().Players[0].Wins, 1)
	})
}

func TestNoOneIsTimedOutInARelaxedRoom(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, ann, bob := w.duel(`{"level":"hardest","seed":"2","countdown":0,"public":true,"relaxed":true}`)
		ann.Play(1, 1, "x2")
		w.Skip(3 * time.Hour)
		bob.Play(1, 1, "x2")
		resign(1, ann)
		end := bob.Finish(1)
		Equal(t, []int{end.Seat(ann.ID).Place, end.Seat(bob.ID).Place}, []int{1, 1})
	})
}

func TestALockedRoomTakesBackOnlyItsOwn(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Ann", "Bob")
		ann, bob, cat := sockets[0], sockets[1], w.NewPlayer(t, "Cat")
		bob.Send(`{"type":"lock","locked":true}`)
		bob.Refused("forbidden")
		ann.Send(`{"type":"lock","locked":true}`)
		bob.Close()
		awaitAway(ann, bob.ID)
		start(1, ann)

		shutOut := w.Dial(t, cat, room.Code, "")
		shutOut.Refused("locked")
		Equal(t, shutOut.CloseCode(), 4023)
		w.Watch(t, cat, room.Code)
		w.Sit(t, bob.Player, room.Code)
		ann.Send(`{"type":"lock","locked":false}`)
		ann.Settle()
		w.Sit(t, cat, room.Code)
	})
}

func TestTheHostCanHandOverForGood(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Ann", "Bob")
		ann, bob := sockets[0], sockets[1]
		ann.Send(`{"type":"add_bot"}`)
		ann.Send(`{"type":"hand_over","player":"bot-club-1"}`)
		ann.Refused("forbidden")
		ann.Send(`{"type":"hand_over","player":%q}`, bob.ID)
		awaitHost(bob, bob.ID)
		ann.Close()
		awaitAway(bob, ann.ID)
		Equal(t, w.Sit(t, ann.Player, room.Code).Next("room").Host, bob.ID)
	})
}

func TestReactionsAreFewAndFixed(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, bob := w.duel(Settings)
		watcher := w.addNode().Watch(t, stranger, room.WatchCode)
		ann.Send(`{"type":"react","emoji":"hello"}`)
		ann.Refused("bad_request")
		ann.Send(`{"type":"react","emoji":"🔥"}`)
		for _, socket := range []*Socket{bob, watcher} {
			reaction := socket.Next("reaction")
			Equal(t, []string{reaction.Player, reaction.Emoji}, []string{ann.ID, "🔥"})
		}
		for range 30 {
			ann.Send(`{"type":"react","emoji":"👏"}`)
		}
		ann.Refused("rate_limited")
		ann.Play(1, 1, "x2")
	})
}

func (n *node) quickMatch(t *testing.T, as Player, level string) (room Room) {
	n.Post(t, as, "/api/v1/quick/"+level, "").Want(t, http.StatusOK).Into(t, &room)
	return room
}

func TestAQuickMatchGathersPlayersFromAllNodes(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		nodes := []*node{w.node, w.addNode(), w.addNode()}
		people, rooms := make([]Player, len(nodes)), make([]Room, len(nodes))
		var pressing sync.WaitGroup
		for i, n := range nodes {
			people[i] = n.NewPlayer(t, "Ann")
			pressing.Go(func() { rooms[i] = n.quickMatch(t, people[i], "hard") })
		}
		pressing.Wait()
		Equal(t, rooms, []Room{rooms[0], rooms[0], rooms[0]})
		Equal(t, w.quickMatch(t, people[0], "easy") == rooms[0], false)

		first, second := w.Sit(t, people[0], rooms[0].Code), nodes[1].Sit(t, people[1], rooms[0].Code)
		second.Phase(1, "countdown")
		for _, socket := range []*Socket{first, second} {
			socket.Send(`{"type":"remove","player":%q}`, people[2].ID)
			socket.Refused("forbidden")
		}
		w.Skip(5 * time.Second)
		racing := first.Phase(1, "racing")
		Equal(t, []any{racing.Level, racing.Fair, racing.Seat("bot-club-1")}, []any{"hard", true, Seat{}})
		Equal(t, w.quickMatch(t, people[2], "hard") == rooms[0], false)
		w.Get(t, stranger, "/watch").Want(t, http.StatusOK, rooms[0].WatchCode)

		resign(1, first, second)
		for _, socket := range []*Socket{first, second} {
			socket.Phase(1, "finished")
			socket.Send(`{"type":"start","race":2,"seed":"617","level":"easy"}`)
		}
		w.Skip(time.Minute)
		rematch := first.Phase(2, "countdown")
		Equal(t, []any{rematch.Level, rematch.KnownDeal}, []any{"hard", false})
	})
}

func TestBotsFillInForSomeoneLeftAlone(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		code := path.Base(w.Submit(t, ann, "/quick", "name=&level=easy").Location(t))
		socket := w.Sit(t, ann, code)
		w.addNode().Watch(t, stranger, code)
		socket.Send(`{"type":"start"}`)
		Equal(t, socket.Sync().Phase, "lobby")
		w.Skip(10 * time.Second)
		var names []string
		for _, seat := range socket.Phase(1, "countdown").Players {
			names = append(names, seat.Name)
		}
		Equal(t, names, []string{"Ann", "Club bot", "Novice bot"})
	})
}

func TestARemovedLeaderTakesNoPlaceAndNoBoardFromTheRest(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, all := w.lobby(`{"level":"hardest","seed":"2","countdown":0,"first_to":1}`, strings.Split("ABCDEFGHI", "")...)
		start(1, all...)
		watcher := w.Watch(t, stranger, room.WatchCode)
		all[8].Play(1, 1, "x2", "x4")
		all[1].Play(1, 1, "x2")
		all[0].Send(`{"type":"remove","player":%q}`, all[8].ID)
		watcher.Board(all[1].ID, 1)
		resign(1, all[:8]...)
		end := watcher.Phase(1, "finished")
		Equal(t, []any{end.Champion, end.Seat(all[1].ID).Place, count(watcher.All(), boardsOf(all[8].ID))}, []any{all[1].ID, 1, 0})
	})
}

func TestATypedSeedOutlastsACountdownThatEveryoneMissed(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(`{"seed":"617","countdown":60}`, "Ann")
		ann, watcher := sockets[0], w.Watch(t, stranger, room.WatchCode)
		ann.Send(`{"type":"start"}`)
		ann.Phase(1, "countdown")
		ann.Close()
		awaitAway(watcher, ann.ID)
		w.Skip(time.Minute)
		Equal(t, watcher.Phase(1, "lobby").KnownDeal, true)
	})
}

func TestAnAbandonedRaceIsUnlistedAndItsResultToldBeforeTheNext(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, bob := w.duel(`{"seed":"2","countdown":0,"public":true,"relaxed":true}`)
		resign(1, ann)
		bob.Close()
		awaitAway(ann, bob.ID)
		Eventually(t, "it is unlisted", func() bool { return !strings.Contains(w.Get(t, stranger, "/watch").Body, room.WatchCode) })
		w.Skip(time.Minute)
		ann.Send(`{"type":"start"}`)
		Equal(t, ann.Phase(1, "finished").Seed, "2")
		ann.Phase(2, "racing")
	})
}
