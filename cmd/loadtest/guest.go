package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

const (
	// browserPing is how often a page asks for a pong.
	browserPing   = 2 * time.Second
	boardsWatched = 8
	// One racer in this many keeps the age of every count. All of them would keep over ten million.
	sampledOneIn = 10
)

// guest is one socket of a cup: a racer's phone, or the big screen.
type guest struct {
	racer
	cup *cup
	// number is an index among the racers, or watching for the big screen.
	number   int
	stream   stream
	conn     *websocket.Conn
	received atomic.Int64

	// The rest belongs to the goroutine that listens.
	latencies
	// players is the room's, as every message so far leaves them.
	players  []standing
	isSeated bool
	race     int
	// ownStep is the latest step of this round that was acknowledged, and steps the latest whose count came, by racer.
	ownStep    int
	steps      []int
	isDone     bool
	firstRowAt []time.Time
}

func (g *guest) connect(ctx context.Context) (err error) {
	url := "ws://" + g.cup.server.address + "/api/v1/rooms/" + g.cup.code + "/ws"
	if g.conn, err = g.stream.dial(ctx, url, g.Token, &g.received); err != nil {
		return err
	}
	g.cup.spawn(func() error { return listen(g.conn, g.hear) })
	if g.number == watching {
		return nil
	}
	return g.send([]byte(`{"type":"start","race":1}`))
}

func (g *guest) send(request []byte) error {
	return g.conn.Write(context.Background(), websocket.MessageText, request)
}

func (g *guest) keepPinging(ctx context.Context) (err error) {
	for pause := rand.N(browserPing); err == nil && sleep(ctx, pause) == nil; pause = browserPing {
		err = g.send([]byte(`{"type":"ping"}`))
	}
	return err
}

// play sends each move when it is due, and then watches some of the rest, as a page does.
func (g *guest) play(ctx context.Context, race int) error {
	r := g.cup.rounds[race-1]
	for _, s := range r.scripts[g.number][1:] {
		if err := sleep(ctx, s.due-r.elapsed()); err != nil {
			return err
		}
		if err := g.send(s.request(race)); err != nil {
			return err
		}
	}
	var ids []string
	for _, rival := range g.cup.racers[:min(boardsWatched, len(g.cup.racers))] {
		ids = append(ids, rival.ID)
	}
	return g.send(encode(map[string]any{"type": "follow", "ids": ids}))
}

func (g *guest) hear(text []byte) error {
	head, body, err := g.cup.read(text)
	if err == nil {
		err = g.note(head, body)
	}
	if err != nil {
		return fmt.Errorf("%w, on receiving %s", err, text[:min(len(text), 500)])
	}
	if !g.isSeated && len(g.players) == len(g.cup.racers) {
		g.isSeated = true
		g.cup.seated.Add(1)
	}
	return nil
}

func (g *guest) note(head, body *news) error {
	switch head.Type {
	case "error":
		return errors.New("the server refused a request")
	case "room":
		return g.noteRoom(head, body)
	case "board":
		return g.noteBoard(body)
	case "progress":
		return g.noteCounts(body.Players)
	case "changes":
		return g.noteCounts(g.apply(body))
	}
	return nil
}

func (g *guest) noteRoom(head, body *news) error {
	if head.Race != g.race {
		g.race, g.ownStep, g.steps, g.isDone = head.Race, -1, make([]int, len(g.cup.racers)), false
	}
	g.players = append(g.players[:0], body.Players...)
	if head.Phase != "finished" || g.isDone {
		return g.noteCounts(body.Players)
	}
	r := g.cup.rounds[g.race-1]
	for number, steps := range r.scripts {
		if g.steps[number] != steps.last() || number == g.number && g.ownStep != steps.last() {
			return fmt.Errorf("%w: the round ended before its last boards and counts came", errMismatch)
		}
	}
	r.results.CompareAndSwap(nil, body)
	if first := r.results.Load(); !slices.Equal(first.Players, body.Players) || !slices.Equal(first.Cup.Table, body.Cup.Table) {
		return fmt.Errorf("%w: two guests were told different results", errMismatch)
	}
	err := g.noteCounts(body.Players)
	g.isDone = true
	r.done.Add(1)
	return err
}

// apply follows a compact message, and returns the players that it changed.
func (g *guest) apply(changes *news) []standing {
	changed := make([]standing, 0, len(changes.Counts)+len(changes.Seats))
	for _, count := range changes.Counts {
		const beforeSplits = 4
		player := &g.players[count[0]]
		player.Left, player.Row = count[1], player.Row+len(count)-beforeSplits
		changed = append(changed, *player)
	}
	for seat, player := range changes.Seats {
		for len(g.players) <= seat {
			g.players = append(g.players, standing{})
		}
		g.players[seat], changed = player, append(changed, player)
	}
	return changed
}

// noteCounts finds the step that each racer is shown on. One that was merged away is as late as the count that includes it.
func (g *guest) noteCounts(players []standing) error {
	if g.race == 0 {
		return nil
	}
	r := g.cup.rounds[g.race-1]
	at := r.elapsed()
	for _, player := range players {
		if player.Status == "waiting" {
			continue
		}
		number := g.cup.numbers[player.ID]
		steps, i := r.scripts[number], g.steps[number]
		for !steps[i].shows(player) {
			if i++; i == len(steps) || steps[i].due > at {
				return fmt.Errorf("%w: no move so far leads to %+v", errMismatch, player)
			}
			if isSampled := g.number == watching || g.number%sampledOneIn == 0; isSampled && number != g.number && steps.changesStanding(i) {
				g.rivalsCount.add(at - steps[i].due)
			}
		}
		g.steps[number] = i
	}
	return nil
}

func (g *guest) noteBoard(board *news) error {
	if board.Race != g.race {
		return fmt.Errorf("%w: the board is not of race %d", errMismatch, g.race)
	}
	r := g.cup.rounds[g.race-1]
	steps := r.scripts[g.cup.numbers[board.Player]]
	i, err := steps.stepOf(board.message)
	switch {
	case err != nil || board.Player != g.ID:
		return err
	case i > g.ownStep+1:
		return fmt.Errorf("%w: the racer's own board for step %d never came", errMismatch, g.ownStep+1)
	case i <= g.ownStep:
		return nil
	case i == 0:
		g.firstRowAt = append(g.firstRowAt, time.Now())
		r.dealtIn.Add(1)
	default:
		g.acknowledgement.add(r.elapsed() - steps[i].due)
	}
	g.ownStep = i
	return nil
}
