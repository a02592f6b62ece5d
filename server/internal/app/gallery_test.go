package app_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/acesup/acesup/server/internal/app"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// wantRacesInOrder checks that each board and count lies within its race, and that none goes back.
func wantRacesInOrder(t *testing.T, messages []Message) {
	t.Helper()
	var room Message
	moves := map[string]int{}
	for _, m := range messages {
		switch m.Type {
		case "room":
			room = m
		case "board", "progress":
			Equal(t, []any{m.Race, "racing"}, []any{room.Race, room.Phase})
			game := fmt.Sprint(m.Race, m.Player)
			Equal(t, m.N >= moves[game], true)
			moves[game] = m.N
		}
	}
}

func TestALargeAudienceSeesEachRaceEndInOrder(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, racers := w.lobby(Settings, "Ann", "Bob")
		ann, bob := racers[0], racers[1]
		var audience []*Socket
		for range 160 {
			audience = append(audience, w.Watch(t, stranger, room.WatchCode))
		}
		for race := 1; race <= 2; race++ {
			start(race, ann, bob)
			for i, move := range winning {
				ann.SendMove(race, i+1, move)
			}
			ann.Board(ann.ID, len(winning))
			// Those who leave in the middle of a round must cost no one else their turn.
			for _, leaver := range audience[:20] {
				leaver.Close()
			}
			audience = audience[20:]
			resign(race, bob)
			ann.Phase(race, "finished")
			ann.Send(`{"type":"settings","seed":%q}`, Seed)
		}
		for _, watcher := range audience {
			for race := 1; race <= 2; race++ {
				watcher.Phase(race, "racing")
				watcher.Board(ann.ID, len(winning))
				watcher.Count(ann.ID, 0)
				watcher.Phase(race, "finished")
			}
			wantRacesInOrder(t, watcher.All())
		}
	}, noLimits)
}

func TestASpectatorsPongComesAfterAllThatWentBefore(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, _ := w.duel(Settings)
		var last *Socket
		for range 160 {
			last = w.Watch(t, stranger, room.WatchCode)
		}
		for i, move := range winning[:10] {
			ann.Play(1, i+1, move)
			last.Send(`{"type":"ping"}`)
			last.Board(ann.ID, i+1)
			last.Next("pong")
		}
	}, noLimits)
}

func TestAWatcherWhoIsThenDealtInSeesOnlyTheirOwnBoard(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, racers := w.lobby(Settings, "Ann")
		ann, player := racers[0], w.NewPlayer(t, "Bob")
		peek := w.Watch(t, player, room.WatchCode)
		bob := w.Sit(t, player, room.Code)
		start(1, ann, bob)
		ann.Play(1, 1, "x2")
		bob.Play(1, 1, "x2", "x4")
		for n := range 3 {
			peek.Board(bob.ID, n)
		}
		peek.Settle()
		Equal(t, slices.ContainsFunc(peek.All(), boardsOf(ann.ID)), false)
	})
}

func TestASocketThatAnswersPingsStaysOpenAndIsHeard(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		pinged := make(chan struct{}, 100)
		//nolint:bodyclose // Dial closes the body itself.
		conn, _, err := websocket.Dial(t.Context(), w.URL+"/api/v1/rooms/"+w.NewRoom(t, ann, "").Code+"/ws?watch=1",
			&websocket.DialOptions{OnPingReceived: func(context.Context, []byte) bool {
				pinged <- struct{}{}
				return true
			}})
		Check(t, err)
		defer func() { _ = conn.CloseNow() }()
		go func() {
			for range 3 {
				select {
				case <-pinged:
					_ = conn.Write(t.Context(), websocket.MessageText, []byte(`{"type":"ping"}`))
				case <-t.Context().Done():
				}
			}
		}()
		ctx, cancel := context.WithTimeout(t.Context(), Patience)
		defer cancel()
		for pongs := 0; pongs < 3; {
			_, message, err := conn.Read(ctx)
			Check(t, err)
			pongs += bytes.Count(message, []byte(`"pong"`))
		}
	}, func(o *app.Options) { o.PingInterval = time.Second })
}
