package testkit

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
)

// API is a client of one running server. It spells out the JSON itself, so that a renamed field fails a test.
type API struct {
	URL string
	// HTTP may be nil. The default follows no redirect, keeps no connection and asks for no compression.
	HTTP *http.Client
	// OnPing, if set, is told of each WebSocket ping, and says whether to answer it.
	OnPing func(ctx context.Context, payload []byte) bool
}

var plainClient = &http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true, DisableCompression: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

func (a API) client() *http.Client { return cmp.Or(a.HTTP, plainClient) }

// Player is an identity. The zero value is a stranger.
type Player struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Token string `json:"token"`
}

// Header returns the header that signs a request as the player, plus the given name and value pairs.
func (p Player) Header(pairs ...string) http.Header {
	header := http.Header{}
	if p.Token != "" {
		header.Set("Authorization", "Bearer "+p.Token)
	}
	for i := 0; i < len(pairs); i += 2 {
		header.Set(pairs[i], pairs[i+1])
	}
	return header
}

// Room holds a room's codes.
type Room struct {
	Code      string `json:"code"`
	WatchCode string `json:"watch_code"`
	// Date is set for a daily.
	Date string `json:"date"`
}

// Answer is an HTTP response, read to its end.
type Answer struct {
	Status int
	Header http.Header
	Body   string
}

// Want fails the test unless the answer has the status and holds each text.
func (a Answer) Want(t testing.TB, status int, texts ...string) Answer {
	t.Helper()
	if a.Status != status {
		t.Fatalf("status %d, want %d: %.300s", a.Status, status, a.Body)
	}
	for _, text := range texts {
		if !strings.Contains(a.Body, text) {
			t.Fatalf("no %q in the answer: %s", text, a.Body)
		}
	}
	return a
}

// Into decodes the answer's JSON.
func (a Answer) Into(t testing.TB, value any) {
	t.Helper()
	Check(t, json.Unmarshal([]byte(a.Body), value))
}

// Without fails the test if the answer holds any of the texts.
func (a Answer) Without(t testing.TB, texts ...string) Answer {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(a.Body, text) {
			t.Fatalf("%q is in the answer: %s", text, a.Body)
		}
	}
	return a
}

// Location returns where a redirect leads.
func (a Answer) Location(t testing.TB) string {
	t.Helper()
	return a.Want(t, http.StatusSeeOther).Header.Get("Location")
}

// Do makes one request.
func (a API) Do(t testing.TB, method, path string, header http.Header, body string) Answer {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	defer cancel()
	request := Must(http.NewRequestWithContext(ctx, method, a.URL+path, strings.NewReader(body)))
	request.Header = header
	response, err := a.client().Do(request)
	Check(t, err)
	defer func() { _ = response.Body.Close() }()
	return Answer{response.StatusCode, response.Header, string(Must(io.ReadAll(response.Body)))}
}

// Get fetches a path as a player.
func (a API) Get(t testing.TB, as Player, path string) Answer {
	t.Helper()
	return a.Do(t, http.MethodGet, path, as.Header(), "")
}

// Post sends JSON as a player.
func (a API) Post(t testing.TB, as Player, path, body string) Answer {
	t.Helper()
	return a.Do(t, http.MethodPost, path, as.Header("Content-Type", "application/json"), body)
}

// Submit sends a form as a player.
func (a API) Submit(t testing.TB, as Player, path, form string) Answer {
	t.Helper()
	return a.Do(t, http.MethodPost, path, as.Header("Content-Type", "application/x-www-form-urlencoded"), form)
}

// NewPlayer makes an identity.
func (a API) NewPlayer(t testing.TB, name string) (player Player) {
	t.Helper()
	body := Must(json.Marshal(map[string]string{"name": name}))
	a.Post(t, Player{}, "/api/v1/players", string(body)).Want(t, http.StatusCreated).Into(t, &player)
	return player
}

// NewRoom makes a room from JSON settings.
func (a API) NewRoom(t testing.TB, host Player, settings string) (room Room) {
	t.Helper()
	a.Post(t, host, "/api/v1/rooms", settings).Want(t, http.StatusCreated).Into(t, &room)
	return room
}

// Game is the record of a finished race.
type Game struct {
	Seed    string `json:"seed"`
	Players []struct {
		Seat
		Moves []struct {
			Move string `json:"move"`
			At   int64  `json:"at"`
		} `json:"moves"`
	} `json:"players"`
}

// MovesOf returns a player's recorded moves.
func (g Game) MovesOf(player string) (moves []string) {
	for _, result := range g.Players {
		for _, timed := range result.Moves {
			if result.ID == player {
				moves = append(moves, timed.Move)
			}
		}
	}
	return moves
}

// AwaitGame waits for a race to be recorded.
func (a API) AwaitGame(t testing.TB, id string) (game Game) {
	t.Helper()
	var answer Answer
	Eventually(t, "the race is recorded", func() bool {
		answer = a.Get(t, Player{}, "/api/v1/games/"+id)
		return answer.Status == http.StatusOK
	})
	answer.Into(t, &game)
	return game
}
