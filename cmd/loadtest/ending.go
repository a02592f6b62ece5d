package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/coder/websocket"

	"github.com/acesup/acesup/engine"
)

// ending is a game of one, which is played up to its last deal and held there until all are ended together.
// A game on a known deal is not rated, so it cannot have a script, and goes by the boards that it is sent.
type ending struct {
	racer
	conn *websocket.Conn
	// unread holds the rest of the latest WebSocket message.
	unread [][]byte
	// finished gets nil once the game is stored, or else the reason that the socket ended.
	finished chan error
}

type endings []*ending

// holdGames plays the load's games that are to end together. Call drop when done, even if it fails.
func (s *suite) holdGames(ctx context.Context, server product, l load) (all endings, err error) {
	for range l.endings {
		all = append(all, &ending{finished: make(chan error, 1)})
	}
	settings := map[string]any{"level": s.Level, "winnable": false, "countdown": 0, "time_limit": (maxDuration + 2*patience).Seconds()}
	if l.isUnrated {
		settings["seed"] = "1"
	}
	// Each batch has the whole of the patience.
	for batch := range slices.Chunk(all, 4*dialers) {
		if err == nil {
			err = forEach(ctx, batch, func(limited context.Context, e *ending) error {
				err := e.play(limited, server, settings)
				if err == nil {
					go e.hold(ctx)
				}
				return err
			})
		}
	}
	return all, err
}

// end returns once every game is stored, which is when its rating can begin.
func (all endings) end(ctx context.Context) error {
	err := forEach(ctx, all, func(ctx context.Context, e *ending) error { return e.send(ctx, `{"type":"resign","race":1}`) })
	if err != nil {
		return err
	}
	return forEach(ctx, all, func(ctx context.Context, e *ending) error {
		select {
		case err := <-e.finished:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}

// hold keeps reading until the game is over, since the server drops a socket that answers no pings.
func (e *ending) hold(ctx context.Context) {
	_, err := e.await(ctx, func(m message) bool { return m.Phase == "finished" })
	e.finished <- err
}

func (all endings) drop() {
	for _, e := range all {
		if e.conn != nil {
			_ = e.conn.CloseNow()
		}
	}
}

func (e *ending) play(ctx context.Context, server product, settings map[string]any) (err error) {
	var codes struct{ Code string }
	err = server.post(ctx, "players", "", map[string]any{"name": "Ending"}, &e.racer)
	if err == nil {
		err = server.post(ctx, "rooms", e.Token, settings, &codes)
	}
	if err == nil {
		e.conn, err = server.dial(ctx, &room{code: codes.Code, racers: []racer{e.racer}}, 0)
	}
	request := `{"type":"start","race":1}`
	for n := 0; err == nil; n++ {
		if err := e.send(ctx, request); err != nil {
			return err
		}
		var board message
		board, err = e.await(ctx, func(m message) bool { return m.Type == "board" && m.N == n })
		move := plainMove(board.Piles)
		if move == "d" && board.Stock == len(board.Piles) {
			break
		}
		request = fmt.Sprintf(`{"type":"move","race":1,"n":%d,"move":%q}`, n+1, move)
	}
	return err
}

func (e *ending) send(ctx context.Context, request string) error {
	return e.conn.Write(ctx, websocket.MessageText, []byte(request))
}

func (e *ending) await(ctx context.Context, matches func(message) bool) (message, error) {
	for {
		if len(e.unread) == 0 {
			_, text, err := e.conn.Read(ctx)
			if err != nil {
				return message{}, err
			}
			e.unread = bytes.Split(bytes.TrimSpace(text), []byte("\n"))
		}
		var m message
		line := e.unread[0]
		e.unread = e.unread[1:]
		if err := json.Unmarshal(line, &m); err != nil || matches(m) {
			return m, err
		} else if m.Type == "error" {
			return m, fmt.Errorf("the server refused a request: %s", line)
		}
	}
}

// plainMove is a plain discard, or else a card into a space, or else a deal.
func plainMove(piles [4][]engine.Card) string {
	const ranks = "23456789TJQKA"
	move := "d"
	for from, pile := range piles {
		for to, other := range piles {
			if len(pile) > 1 && len(other) == 0 {
				move = fmt.Sprint("m", 10*(from+1)+to+1)
			} else if len(pile) > 0 && len(other) > 0 {
				card, rival := pile[len(pile)-1].String(), other[len(other)-1].String()
				if card[1] == rival[1] && strings.IndexByte(ranks, card[0]) < strings.IndexByte(ranks, rival[0]) {
					return fmt.Sprint("x", from+1)
				}
			}
		}
	}
	return move
}
