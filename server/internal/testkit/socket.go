package testkit

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// Seat is a player in a room or progress message.
type Seat struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Left      int    `json:"left"`
	Status    string `json:"status"`
	Place     int    `json:"place"`
	Connected bool   `json:"connected"`
	Ready     bool   `json:"ready"`
	Kind      string `json:"kind"`
	Wins      int    `json:"wins"`
	StallsAt  int64  `json:"stalls_at"`
}

// Cup is the cup in a room message.
type Cup struct {
	ID     string   `json:"id"`
	Rounds int      `json:"rounds"`
	Round  int      `json:"round"`
	Over   bool     `json:"over"`
	Table  []CupRow `json:"table"`
}

// CupRow is one player's total in a Cup.
type CupRow struct {
	ID     string `json:"id"`
	Points int    `json:"points"`
	Place  int    `json:"place"`
	Gained int    `json:"gained"`
	Was    int    `json:"was"`
	Left   int    `json:"left"`
	Name   string `json:"name"`
}

// RowChances holds the chances to clear as a row was dealt, and as it was left.
type RowChances struct {
	Row    int     `json:"row"`
	Before float64 `json:"before"`
	After  float64 `json:"after"`
}

// Message is any message from the server.
type Message struct {
	Type       string     `json:"type"`
	Race       int        `json:"race"`
	Phase      string     `json:"phase"`
	You        string     `json:"you"`
	May        []string   `json:"may"`
	Host       string     `json:"host"`
	Level      string     `json:"level"`
	Fair       bool       `json:"fair"`
	KnownDeal  bool       `json:"known_deal"`
	Now        int64      `json:"now"`
	StartsAt   int64      `json:"starts_at"`
	EndsAt     int64      `json:"ends_at"`
	Players    []Seat     `json:"players"`
	Commitment string     `json:"commitment"`
	Seed       string     `json:"seed"`
	Game       string     `json:"game"`
	Player     string     `json:"player"`
	N          int        `json:"n"`
	Piles      [][]string `json:"piles"`
	Stock      int        `json:"stock"`
	Left       int        `json:"left"`
	Status     string     `json:"status"`
	Held       bool       `json:"held"`
	Chance     *float64   `json:"chance"`
	LastRow    RowChances `json:"last_row"`
	Winnable   bool       `json:"winnable"`
	Champion   string     `json:"champion"`
	Move       string     `json:"move"`
	Reason     string     `json:"reason"`
	Emoji      string     `json:"emoji"`
	Redo       string     `json:"redo"`
	Audience   int        `json:"audience"`
	CountsOnly bool       `json:"counts_only"`
	Code       string     `json:"code"`
	Text       string     `json:"message"`

	Cup       Cup    `json:"cup"`
	Presenter bool   `json:"presenter"`
	HostName  string `json:"host_name"`
	EndingBy  string `json:"ending_by"`
	GroupLink string `json:"group_link"`
	Edition   string `json:"edition"`

	Raw     string    `json:"-"`
	Arrived time.Time `json:"-"`
}

// Seat returns a player's entry, or the zero Seat.
func (m Message) Seat(player string) Seat {
	if index := slices.IndexFunc(m.Players, func(seat Seat) bool { return seat.ID == player }); index >= 0 {
		return m.Players[index]
	}
	return Seat{}
}

// Socket is a client's connection to a room. It reads all the time and keeps every message.
type Socket struct {
	Player
	t    testing.TB
	conn *websocket.Conn

	mu       sync.Mutex
	received []Message
	consumed int
	arrived  chan struct{}
	// ended is closed once reading has failed with readError.
	ended     chan struct{}
	readError error
}

// Upgrade opens a bare connection to a room, given its code and any query.
func (a API) Upgrade(t testing.TB, header http.Header, code, query string) (*websocket.Conn, error) {
	return a.upgrade(t, header, "/api/v1/rooms/"+code+"/ws"+query)
}

func (a API) upgrade(t testing.TB, header http.Header, path string) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	defer cancel()
	//nolint:bodyclose // Dial closes the body itself.
	conn, _, err := websocket.Dial(ctx, a.URL+path,
		&websocket.DialOptions{HTTPHeader: header, HTTPClient: a.client(), OnPingReceived: a.OnPing})
	if err == nil {
		conn.SetReadLimit(-1)
		t.Cleanup(func() { _ = conn.CloseNow() })
	}
	return conn, err
}

// Dial opens a socket and does not wait for the server's first word.
func (a API) Dial(t testing.TB, as Player, code, query string) *Socket {
	t.Helper()
	return a.Follow(t, as, "/api/v1/rooms/"+code+"/ws"+query)
}

// Follow is Dial for a socket at any path.
func (a API) Follow(t testing.TB, as Player, path string) *Socket {
	t.Helper()
	conn, err := a.upgrade(t, as.Header(), path)
	Check(t, err)
	s := &Socket{Player: as, t: t, conn: conn, arrived: make(chan struct{}, 1), ended: make(chan struct{})}
	go s.readAll()
	t.Cleanup(s.Close)
	return s
}

// Sit takes a seat. The first room message has arrived, and is the next to be read.
func (a API) Sit(t testing.TB, as Player, code string) *Socket {
	t.Helper()
	return a.Dial(t, as, code, "").greeted()
}

// SitUnheard takes a seat and throws away all that it is sent, so that a crowd costs a test little.
func (a API) SitUnheard(t testing.TB, as Player, code string) {
	t.Helper()
	conn, err := a.Upgrade(t, as.Header(), code, "?compact=1")
	Check(t, err)
	_, _, err = conn.Read(t.Context())
	Check(t, err)
	var reading sync.WaitGroup
	reading.Go(func() { _, _ = io.Copy(io.Discard, websocket.NetConn(t.Context(), conn, websocket.MessageText)) })
	t.Cleanup(reading.Wait)
}

// Watch is Sit for a spectator.
func (a API) Watch(t testing.TB, as Player, code string) *Socket {
	t.Helper()
	return a.Dial(t, as, code, "?watch=1").greeted()
}

func (s *Socket) greeted() *Socket {
	s.t.Helper()
	s.Next("room")
	s.consumed = 0
	return s
}

func (s *Socket) readAll() {
	defer close(s.ended)
	for {
		_, data, err := s.conn.Read(context.Background())
		message := Message{Raw: string(data), Arrived: time.Now()}
		if err == nil {
			err = json.Unmarshal(data, &message)
		}
		if s.readError = err; err != nil {
			return
		}
		s.mu.Lock()
		s.received = append(s.received, message)
		s.mu.Unlock()
		select {
		case s.arrived <- struct{}{}:
		default:
		}
	}
}

// Close drops the connection without a goodbye.
func (s *Socket) Close() {
	_ = s.conn.CloseNow()
	<-s.ended
}

// Send writes one message, formatted as by fmt.Sprintf.
func (s *Socket) Send(format string, args ...any) {
	s.t.Helper()
	Check(s.t, s.conn.Write(s.t.Context(), websocket.MessageText, fmt.Appendf(nil, format, args...)))
}

// SendMove writes a move and does not wait.
func (s *Socket) SendMove(race, n int, move string) {
	s.t.Helper()
	s.Send(`{"type":"move","race":%d,"n":%d,"move":%q}`, race, n, move)
}

// Play makes moves numbered from first, and returns the board that answers the last.
func (s *Socket) Play(race, first int, moves ...string) (board Message) {
	s.t.Helper()
	for i, move := range moves {
		s.SendMove(race, first+i, move)
		board = s.Board(s.ID, first+i)
	}
	return board
}

// All returns every message so far, read or not.
func (s *Socket) All() []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clip(s.received)
}

// Await skips messages until one matches.
func (s *Socket) Await(what string, matches func(Message) bool) Message {
	s.t.Helper()
	timeout := time.After(Patience)
	for ended := false; ; {
		for _, message := range s.All()[s.consumed:] {
			if s.consumed++; matches(message) {
				return message
			}
		}
		if ended {
			s.t.Fatalf("%s: the socket ended (%v) before %s; it last got:\n%s", s.Name, s.readError, what, s.tail())
		}
		select {
		case <-s.arrived:
		case <-s.ended:
			ended = true
		case <-timeout:
			s.t.Fatalf("%s: gave up waiting for %s; it last got:\n%s", s.Name, what, s.tail())
		}
	}
}

func (s *Socket) tail() string {
	var lines []string
	for _, message := range s.All() {
		lines = append(lines, message.Raw)
	}
	return strings.Join(lines[max(0, len(lines)-5):], "\n")
}

// Next returns the next message of a type.
func (s *Socket) Next(kind string) Message {
	s.t.Helper()
	return s.Await(kind, func(m Message) bool { return m.Type == kind })
}

// Room returns the next room message that matches.
func (s *Socket) Room(what string, matches func(Message) bool) Message {
	s.t.Helper()
	return s.Await(what, func(m Message) bool { return m.Type == "room" && matches(m) })
}

// Phase waits for a phase of a race.
func (s *Socket) Phase(race int, phase string) Message {
	s.t.Helper()
	return s.Room(fmt.Sprint(phase, " in race ", race), func(m Message) bool { return m.Race == race && m.Phase == phase })
}

// Board waits for a player's board after n moves.
func (s *Socket) Board(player string, n int) Message {
	s.t.Helper()
	return s.Await(fmt.Sprint("board ", n), func(m Message) bool { return m.Type == "board" && m.Player == player && m.N == n })
}

// Count waits for progress that gives a player this count.
func (s *Socket) Count(player string, left int) Message {
	s.t.Helper()
	return s.Await(fmt.Sprint("a count of ", left), func(m Message) bool {
		return m.Type == "progress" && m.Seat(player).ID != "" && m.Seat(player).Left == left
	})
}

// Refused wants the next error to have the code.
func (s *Socket) Refused(code string) Message {
	s.t.Helper()
	refusal := s.Next("error")
	if refusal.Code != code || refusal.Text == "" {
		s.t.Fatalf("got %s, want code %s", refusal.Raw, code)
	}
	return refusal
}

// Settle returns once everything sent so far has been handled and answered.
func (s *Socket) Settle() {
	s.t.Helper()
	s.Send(`{"type":"ping"}`)
	s.Next("pong")
}

// Sync returns the room as it is now.
func (s *Socket) Sync() Message {
	s.t.Helper()
	s.Settle()
	s.Send(`{"type":"sync"}`)
	return s.Next("room")
}

// CloseCode waits for the server to end the connection.
func (s *Socket) CloseCode() int {
	s.t.Helper()
	select {
	case <-s.ended:
	case <-time.After(Patience):
		s.t.Fatal("the socket stayed open")
	}
	return int(websocket.CloseStatus(s.readError))
}
