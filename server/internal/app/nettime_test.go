package app_test

import (
	"context"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/room"
	. "github.com/acesup/acesup/server/internal/testkit"
)

const thinkingPerMove = 40 * time.Millisecond

// timing is a player's result as it is sent, in milliseconds.
type timing struct {
	ID           string
	Time, Credit int64
	Moves        []struct {
		Move string
		At   int64
	}
}

func timingIn(t *testing.T, answer Answer, player string) timing {
	var all struct{ Players []timing }
	answer.Into(t, &all)
	for _, one := range all.Players {
		if one.ID == player {
			return one
		}
	}
	t.Fatalf("%s is not in %s", player, answer.Body)
	return timing{}
}

// recordedTiming also checks that the room and the game agree, and that the times add up.
func (w *world) recordedTiming(finished Message, player string) timing {
	recorded := timingIn(w.t, w.Get(w.t, stranger, "/api/v1/games/"+finished.Game), player)
	told := timingIn(w.t, Answer{Body: finished.Raw}, player)
	Equal(w.t, []int64{told.Time, told.Credit}, []int64{recorded.Time, recorded.Credit})
	Equal(w.t, recorded.Time+recorded.Credit, recorded.Moves[len(recorded.Moves)-1].At)
	return recorded
}

// winLikeABrowser waits only for rows, and returns all the time that it did not spend on that.
// beforeFirstMove is called on each row, and returns the socket to go on with.
func winLikeABrowser(socket *Socket, beforeFirstMove func(row int) *Socket) (own time.Duration) {
	row, rowArrived := 1, socket.Board(socket.ID, 0).Arrived
	for i, move := range winning {
		time.Sleep(thinkingPerMove)
		if i == 0 || winning[i-1] == "d" {
			socket = beforeFirstMove(row)
		}
		socket.SendMove(1, i+1, move)
		if move == "d" {
			own += time.Since(rowArrived)
			row, rowArrived = row+1, socket.Board(socket.ID, i+1).Arrived
		}
	}
	return own + time.Since(rowArrived)
}

func (n *node) behind(t *testing.T, link SlowLink) API {
	return API{URL: link.Start(t, strings.TrimPrefix(n.URL, "http://"))}
}

// A busy machine does not let two players think for equally long, so each one's net time is
// compared with the time that they really took. Time spent on reconnecting is the player's own.
func TestEqualPlayersAreTimedAlikeThoughOneIsFarAway(t *testing.T) {
	t.Parallel()
	steady := SlowLink{Delay: 150 * time.Millisecond}
	for name, c := range map[string]struct {
		link       SlowLink
		reconnects bool
	}{
		"steady":       {link: steady},
		"with jitter":  {link: SlowLink{Delay: steady.Delay, Jitter: 25 * time.Millisecond, Seed: 1}},
		"reconnecting": {link: steady, reconnects: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The last kind is Redis where there is one.
			w := newWorld(t, NewBackend(t, Kinds[len(Kinds)-1]))
			lobby, sockets := w.lobby(Settings, "Near")
			near, far := sockets[0], w.behind(t, c.link).Sit(t, w.NewPlayer(t, "Far"), lobby.Code)
			otherNode := w.addNode().behind(t, c.link)
			near.Send(`{"type":"start"}`)

			var nearOwn time.Duration
			var playing sync.WaitGroup
			defer playing.Wait()
			playing.Go(func() { nearOwn = winLikeABrowser(near, func(int) *Socket { return near }) })
			farOwn := winLikeABrowser(far, func(row int) *Socket {
				if c.reconnects && row == 7 {
					far.Close()
					// The next move is sent at once, before the new node has measured anything.
					far = otherNode.Dial(t, far.Player, lobby.Code, "")
				}
				return far
			})
			playing.Wait()

			finished := far.Phase(1, "finished")
			nearTiming, farTiming := w.recordedTiming(finished, near.ID), w.recordedTiming(finished, far.ID)
			nearExcess, farExcess := nearTiming.Time-nearOwn.Milliseconds(), farTiming.Time-farOwn.Milliseconds()
			t.Logf("net time beyond their own: near %d ms, far %d ms; credits: %d and %d ms", nearExcess, farExcess, nearTiming.Credit, farTiming.Credit)
			if gap := farExcess - nearExcess; max(gap, -gap) > 300 {
				t.Errorf("the far player was timed %d ms slower than the near one", gap)
			}
		})
	}
}

// lateAnswerer is a client that reads at once, but answers pings only when it chooses.
type lateAnswerer struct {
	mu   sync.Mutex
	conn net.Conn
	ping []byte
}

func (l *lateAnswerer) api(url string) API {
	dial := func(ctx context.Context, network, address string) (conn net.Conn, err error) {
		l.conn, err = new(net.Dialer).DialContext(ctx, network, address)
		return l.conn, err
	}
	return API{URL: url, HTTP: &http.Client{Transport: &http.Transport{DialContext: dial}}, OnPing: func(_ context.Context, payload []byte) bool {
		l.mu.Lock()
		defer l.mu.Unlock()
		if len(payload) > 0 {
			l.ping = append(l.ping[:0], payload...)
		}
		return false
	}}
}

// answer writes a pong whose mask is all zeros.
func (l *lateAnswerer) answer() {
	l.mu.Lock()
	defer l.mu.Unlock()
	Must(l.conn.Write(append([]byte{0x8A, 0x80 | byte(len(l.ping)), 0, 0, 0, 0}, l.ping...)))
}

func TestAnsweringPingsLateGainsAtMostHalfASecondARowAndOnlyTimeThatPassed(t *testing.T) {
	t.Parallel()
	const lateRows = 3
	w, client := newWorld(t, NewBackend(t, "bolt")), new(lateAnswerer)
	player := w.NewPlayer(t, "Late")
	socket := client.api(w.URL).Sit(t, player, w.NewRoom(t, player, Settings).Code)
	socket.Send(`{"type":"start"}`)
	// After the late rows it moves quickly, on the long round trip that was last measured.
	winLikeABrowser(socket, func(row int) *Socket {
		if row <= lateRows {
			time.Sleep(2 * room.MaxRowCredit)
			client.answer()
		}
		return socket
	})

	result, mostPerRow := w.recordedTiming(socket.Phase(1, "finished"), player.ID), room.MaxRowCredit.Milliseconds()
	allowed := min(mostPerRow, result.Moves[0].At)
	for i, timed := range result.Moves[:len(result.Moves)-1] {
		if timed.Move == "d" {
			allowed += min(mostPerRow, result.Moves[i+1].At-timed.At)
		}
	}
	t.Logf("credited %d ms of the %d allowed", result.Credit, allowed)
	if result.Credit < lateRows*mostPerRow || result.Credit > allowed {
		t.Errorf("the credit is %d ms, and should be from %d to %d", result.Credit, lateRows*mostPerRow, allowed)
	}
}
