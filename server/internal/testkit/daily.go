package testkit

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// Attempt returns a player's room for a daily. An empty date means today.
func (a API) Attempt(t testing.TB, as Player, level, date string) Room {
	t.Helper()
	return a.attemptAt(t, as, "/api/v1/daily/"+level, date)
}

func (a API) attemptAt(t testing.TB, as Player, path, date string) (room Room) {
	t.Helper()
	answer := a.Post(t, as, path, fmt.Sprintf(`{"date":%q}`, date))
	if answer.Status != http.StatusOK {
		answer.Want(t, http.StatusCreated)
	}
	answer.Into(t, &room)
	return room
}

// BeginDaily starts a player's attempt, and returns once they have their board.
func (a API) BeginDaily(t testing.TB, as Player, level, date string) (Room, *Socket) {
	t.Helper()
	room := a.Attempt(t, as, level, date)
	return room, a.Begin(t, as, room)
}

// Begin starts the clock of an attempt, and returns once the player has their board.
func (a API) Begin(t testing.TB, as Player, room Room) *Socket {
	t.Helper()
	socket := a.Sit(t, as, room.Code)
	socket.Send(`{"type":"start"}`)
	socket.Board(as.ID, 0)
	return socket
}

// Leaders returns a daily's leaderboard.
func (a API) Leaders(t testing.TB, date, level string) []Seat {
	t.Helper()
	var board struct {
		Entries []Seat `json:"entries"`
	}
	a.Get(t, Player{}, "/api/v1/daily/"+date+"/"+level).Want(t, http.StatusOK).Into(t, &board)
	return board.Entries
}

// PlayDownTo discards and deals, on whatever deal the player has, until their count is as given.
func (s *Socket) PlayDownTo(race, left int) (board Message) {
	s.t.Helper()
	s.Sync()
	board = s.Await("the own board", func(m Message) bool { return m.Type == "board" && m.Player == s.ID })
	for board.Left > left {
		board = s.Play(race, board.N+1, PlainMove(board.Piles))
	}
	return board
}

// Finish resigns, and returns the room once the race is over.
func (s *Socket) Finish(race int) Message {
	s.t.Helper()
	s.Send(`{"type":"resign","race":%d}`, race)
	return s.Phase(race, "finished")
}

// PlainMove is the first plain discard, or else a deal.
func PlainMove(piles [][]string) string {
	const ranks = "23456789TJQKA"
	for i, pile := range piles {
		for _, other := range piles {
			if len(pile) == 0 || len(other) == 0 {
				continue
			}
			card, rival := pile[len(pile)-1], other[len(other)-1]
			if card[1] == rival[1] && strings.IndexByte(ranks, card[0]) < strings.IndexByte(ranks, rival[0]) {
				return fmt.Sprint("x", i+1)
			}
		}
	}
	return "d"
}
