//go:build integration

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/coder/websocket"

	. "github.com/acesup/acesup/server/internal/testkit"
)

const (
	guestPace = 50 * time.Millisecond
	// As in the browser, a socket that answers no ping for this long is given up.
	guestPatience = 5 * time.Second
)

// guest plays or watches as the browser does: it reconnects to any node, and only then sends a move again.
type guest struct {
	Player
	t      *testing.T
	table  *table
	random *rand.Rand
	// onEnding, if set, is called when the guest learns of a finished game.
	onEnding func()

	room, board Message
	// moves holds every move made, and acknowledged how many the server has confirmed, by race.
	moves        map[int][]string
	acknowledged map[int]int
}

func (g *guest) isWatching() bool { return g.ID == "" }

func (g *guest) run(ctx context.Context, doors []*Proxy) {
	for ctx.Err() == nil {
		url := "ws://" + doors[g.random.IntN(len(doors))].Address + "/api/v1/rooms/" + g.table.Code + "/ws"
		if g.isWatching() {
			url += "?watch=1"
		}
		dialing, cancel := context.WithTimeout(ctx, guestPatience)
		//nolint:bodyclose // Dial closes the body itself.
		conn, _, err := websocket.Dial(dialing, url, &websocket.DialOptions{HTTPHeader: g.Header()})
		cancel()
		if err == nil {
			g.table.connections.Add(1)
			g.converse(ctx, conn)
		}
		time.Sleep(time.Duration(50+g.random.IntN(200)) * time.Millisecond)
	}
}

// converse returns when the socket fails.
func (g *guest) converse(ctx context.Context, conn *websocket.Conn) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	messages := listen(ctx, conn)
	send := func(text string) { _ = conn.Write(ctx, websocket.MessageText, []byte(text)) }
	// Sent blind, so that a move whose answer was lost really does come twice.
	if len(g.moves[g.room.Race]) > g.acknowledged[g.room.Race] {
		send(g.latestMove())
	}
	pace, pings := time.Tick(guestPace), time.Tick(time.Second)
	for asked := ""; ; {
		select {
		case message, open := <-messages:
			if !open {
				return
			}
			if g.hear(message); message.Type == "room" {
				asked = ""
			}
		case <-pings:
			send(`{"type":"ping"}`)
		case <-pace:
			if request := g.nextRequest(); request != "" && request != asked {
				asked = request
				send(request)
			}
		}
	}
}

func listen(ctx context.Context, conn *websocket.Conn) <-chan Message {
	messages := make(chan Message)
	go func() {
		defer close(messages)
		defer func() { _ = conn.CloseNow() }()
		for {
			reading, cancel := context.WithTimeout(ctx, guestPatience)
			_, data, err := conn.Read(reading)
			cancel()
			message := Message{Raw: string(data)}
			if err != nil || json.Unmarshal(data, &message) != nil {
				return
			}
			messages <- message
		}
	}()
	return messages
}

func (g *guest) hear(m Message) {
	switch {
	case m.Type == "room":
		g.room = m
		g.table.note(g, m)
		if m.Game != "" && g.onEnding != nil {
			g.onEnding()
		}
	case m.Type == "error" && m.Code != "unavailable":
		g.t.Errorf("%s was refused: %s", g.Name, m.Raw)
	case m.Type == "board" && m.Player == g.ID:
		known, made := g.acknowledged[m.Race], len(g.moves[m.Race])
		if m.N < known || m.N > made {
			g.t.Errorf("%s made %d moves and had %d acknowledged, but was sent %s", g.Name, made, known, m.Raw)
		}
		g.table.moves.Add(int64(m.N - known))
		g.board, g.acknowledged[m.Race] = m, m.N
	}
}

// nextRequest returns what to send now, or "".
func (g *guest) nextRequest() string {
	race := g.room.Race
	switch {
	case g.isWatching():
		return ""
	case g.room.Host == g.ID && g.table.mayStartAfter(g.room):
		return fmt.Sprintf(`{"type":"start","race":%d}`, race+1)
	case g.board.Race != race || g.board.Status != "playing" || g.board.N < len(g.moves[race]):
		return ""
	}
	move := PlainMove(g.board.Piles)
	if move == "d" && g.board.Stock == 0 {
		return fmt.Sprintf(`{"type":"resign","race":%d}`, race)
	}
	if g.board.N > 0 && g.moves[race][g.board.N-1][0] == 'x' && g.random.IntN(5) == 0 {
		move = "u"
	}
	g.moves[race] = append(g.moves[race], move)
	return g.latestMove()
}

func (g *guest) latestMove() string {
	moves := g.moves[g.room.Race]
	return fmt.Sprintf(`{"type":"move","race":%d,"n":%d,"move":%q}`, g.room.Race, len(moves), moves[len(moves)-1])
}
