package app_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/limit"
	"github.com/acesup/acesup/server/internal/room"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// releasedView is the room as a program has it that knows only of room and progress.
func releasedView(s *Socket) (seats []Seat) {
	for _, m := range s.All() {
		switch m.Type {
		case "room":
			seats = slices.Clone(m.Players)
		case "progress":
			for i, seat := range seats {
				if standing := m.Seat(seat.ID); standing.ID != "" {
					seats[i].Left, seats[i].Status = standing.Left, standing.Status
				}
			}
		}
	}
	return seats
}

func TestAProgramThatAsksForNothingFollowsALargeLobbyAndRace(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		const size = 40
		var names []string
		for i := range size {
			names = append(names, fmt.Sprint("Racer ", i))
		}
		codes, racers := w.lobby(Settings, names...)
		watcher := w.addNode().Watch(t, stranger, codes.WatchCode)
		wantAll := func(what string, holds func(Seat) bool) {
			t.Helper()
			for _, s := range []*Socket{racers[0], racers[size-1], watcher} {
				Eventually(t, what, func() bool {
					seats := releasedView(s)
					return len(seats) == size && !slices.ContainsFunc(seats[1:], func(seat Seat) bool { return !holds(seat) })
				})
			}
		}
		for _, guest := range racers[1:] {
			guest.Send(`{"type":"start","race":1}`)
		}
		wantAll("all are shown as ready", func(seat Seat) bool { return seat.Ready })

		start(1, racers...)
		for _, racer := range racers {
			racer.Play(1, 1, "x2", "x4")
		}
		wantAll("all are shown on 46", func(seat Seat) bool { return seat.Left == 46 && seat.Status == "playing" })

		racers[size-1].Play(1, 3, "u")
		resign(1, racers...)
		results := watcher.Phase(1, "finished")
		Equal(t, results.Seat(racers[size-1].ID).Place, size)
		wantAll("all are shown as finished", func(seat Seat) bool { return seat.Status == "resigned" && seat.Place > 0 })
	})
}

func TestADeflatedRoomHasItsOwnPartAndTheSharedOne(t *testing.T) {
	w := newWorld(t, NewBackend(t, "bolt"))
	codes, seated := w.lobby(Settings, "Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
	//nolint:bodyclose // Dial closes the body itself.
	conn, _, err := websocket.Dial(t.Context(), w.URL+"/api/v1/rooms/"+codes.Code+"/ws",
		&websocket.DialOptions{HTTPHeader: seated[1].Header(), CompressionMode: websocket.CompressionNoContextTakeover})
	Check(t, err)
	defer func() { _ = conn.CloseNow() }()
	_, data, err := conn.Read(t.Context())
	Check(t, err)
	var greeting Message
	Check(t, json.Unmarshal(data, &greeting))
	Equal(t, []string{greeting.You, greeting.Players[5].Name}, []string{seated[1].ID, "Fay"})
}

func TestAFullRoomOfBrowsersFitsTheLimitsOfOneAddress(t *testing.T) {
	w := newWorld(t, NewBackend(t, "bolt"))
	codes := w.NewRoom(t, w.NewPlayer(t, "Host"), `{"presenter":true}`)
	path, socket := "/r/"+codes.Code, "/api/v1/rooms/"+codes.Code+"/ws"
	for i := range room.MaxSeats {
		w.Get(t, stranger, path).Want(t, http.StatusOK)
		w.Submit(t, stranger, path+"/name", "name=%00").Want(t, http.StatusBadRequest)
		joined := w.Submit(t, stranger, path+"/name", fmt.Sprint("name=Guest+", i)).Want(t, http.StatusSeeOther)
		guest := Player{Token: Must(http.ParseSetCookie(joined.Header.Get("Set-Cookie"))).Value}
		// The page is loaded, and then reloaded twice.
		for range 3 {
			w.Get(t, guest, path).Want(t, http.StatusOK)
			w.Get(t, guest, socket).Want(t, http.StatusUpgradeRequired)
		}
	}
}

func TestPagesAndWatchersCannotGetAPlayersSocketRefused(t *testing.T) {
	w := newWorld(t, NewBackend(t, "bolt"))
	codes, ann, _ := w.duel(Settings)
	socket := "/api/v1/rooms/" + codes.Code + "/ws"
	strict := w.addNode(func(o *app.Options) {
		o.Limits.Requests, o.Limits.Watchers = limit.NewRate("requests", 0, 1), limit.NewRate("new spectators", 0, 1)
		o.Limits.Seats = limit.NewRate("new sockets", 0, 2)
	})
	strict.Get(t, stranger, "/watch").Want(t, http.StatusOK)
	strict.Get(t, stranger, "/watch").Want(t, http.StatusTooManyRequests)
	strict.Watch(t, stranger, codes.WatchCode)
	strict.Get(t, stranger, socket+"?watch=1").Want(t, http.StatusTooManyRequests, "new spectators")

	strict.Get(t, ann.Player, socket).Want(t, http.StatusUpgradeRequired)
	strict.Sit(t, ann.Player, codes.Code).Play(1, 1, "x2")
	strict.Get(t, ann.Player, socket).Want(t, http.StatusTooManyRequests, "new sockets")
}

func TestACrowdThatPressesQuickMatchIsSharedAmongRoomsAndDealtIn(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		crowd, sent := make([]Player, room.MaxSeats), make([]Room, room.MaxSeats)
		for i := range crowd {
			crowd[i] = w.NewPlayer(t, fmt.Sprint("Guest ", i))
		}
		answers := make([]Answer, len(crowd))
		var pressing sync.WaitGroup
		for i, player := range crowd {
			pressing.Go(func() {
				// On a slow machine the last in the queue are told to try again.
				Eventually(t, "the request is taken", func() bool {
					answers[i] = w.Post(t, player, "/api/v1/quick/easiest", "")
					return !strings.Contains(answers[i].Body, "too many are asking")
				})
			})
		}
		pressing.Wait()
		matches := map[string][]Player{}
		for i, answer := range answers {
			answer.Want(t, http.StatusOK).Into(t, &sent[i])
			matches[sent[i].Code] = append(matches[sent[i].Code], crowd[i])
		}
		Equal(t, len(matches), (len(crowd)+room.MaxFollowed-1)/room.MaxFollowed)
		var sockets []*Socket
		for code, players := range matches {
			if len(players) > room.MaxFollowed {
				t.Errorf("%d were sent to one match", len(players))
			}
			for _, player := range players {
				sockets = append(sockets, w.Sit(t, player, code))
			}
		}
		for _, socket := range sockets {
			socket.Board(socket.ID, 0)
		}
	})
}
