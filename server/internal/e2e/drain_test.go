//go:build integration

package e2e

import (
	"context"
	"math/rand/v2"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestSIGTERMDoesNotWaitForASilentRedis(t *testing.T) {
	t.Parallel()
	link := StartProxy(t, StartRedis(t).Address)
	server := serve(t, &Backend{Redis: &Redis{Address: link.Address}})
	var racers []*Socket
	for range 10 {
		_, ann, _ := duel(t, server.API, server.API)
		racers = append(racers, ann)
	}
	link.Silence()
	link.Cut()
	for _, ann := range racers {
		ann.SendMove(1, 1, "x2")
	}
	server.terminate()
}

// fan is one of a crowd, each from an address of their own.
type fan struct {
	header http.Header
	path   string
	// awaits is a text in the message that shows them to be served.
	awaits  string
	conn    *websocket.Conn
	retries int
}

// enter tries again, as the browser does, if the server was too busy. Being turned away by a limit fails it.
func (f *fan) enter(ctx context.Context, server API) error {
	for f.retries = 0; ; f.retries++ {
		//nolint:bodyclose // Dial closes the body itself.
		conn, answer, err := websocket.Dial(ctx, server.URL+f.path, &websocket.DialOptions{HTTPHeader: f.header})
		if err == nil {
			f.conn = conn
			err = f.await(ctx)
		}
		if err == nil || ctx.Err() != nil || answer != nil && answer.StatusCode == http.StatusTooManyRequests {
			return err
		}
		time.Sleep(rand.N(time.Second))
	}
}

func (f *fan) leave() {
	if f.conn != nil {
		_ = f.conn.CloseNow()
	}
}

func (f *fan) await(ctx context.Context) error {
	for {
		if _, message, err := f.conn.Read(ctx); err != nil || strings.Contains(string(message), f.awaits) {
			return err
		}
	}
}

func inParallel(t *testing.T, crowd []*fan, do func(*fan, context.Context) error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*Patience)
	defer cancel()
	var all errgroup.Group
	for _, f := range crowd {
		all.Go(func() error { return do(f, ctx) })
	}
	Check(t, all.Wait())
}

// gather makes rooms of four seated players, and spectators who all watch the first room.
func gather(t *testing.T, server API, rooms, spectators int) (crowd []*fan) {
	api, address := API{URL: server.URL, HTTP: &http.Client{}}, netip.MustParseAddr("10.0.0.0")
	defer api.HTTP.CloseIdleConnections()
	from := func(player Player) http.Header {
		address = address.Next()
		return player.Header("X-Forwarded-For", address.String())
	}
	for range rooms {
		var room Room
		for seat := range 4 {
			var player Player
			api.Do(t, http.MethodPost, "/api/v1/players", from(stranger), `{"name":"Ann"}`).Want(t, http.StatusCreated).Into(t, &player)
			if seat == 0 {
				api.Do(t, http.MethodPost, "/api/v1/rooms", from(player), Settings).Want(t, http.StatusCreated).Into(t, &room)
			}
			crowd = append(crowd, &fan{header: from(player), path: "/api/v1/rooms/" + room.Code + "/ws"})
		}
	}
	for range spectators {
		crowd = append(crowd, &fan{header: from(stranger), path: crowd[0].path + "?watch=1"})
	}
	t.Cleanup(func() {
		for _, f := range crowd {
			f.leave()
		}
	})
	return crowd
}

// Everyone returns in the same instant, which is harder on the server than the browser's jitter.
func TestSIGTERMDrainsFiveThousandAndAllAreServedOnTheirReturn(t *testing.T) {
	const rooms, spectators = 250, 4000
	server := serve(t, NewBackend(t, "redis"), "--trusted-proxies", "127.0.0.1")
	crowd := gather(t, server.API, rooms, spectators)
	enter := func(f *fan, ctx context.Context) error { return f.enter(ctx, server.API) }
	inParallel(t, crowd, enter)
	for room := range rooms {
		Check(t, crowd[4*room].conn.Write(t.Context(), websocket.MessageText, []byte(`{"type":"start"}`)))
	}
	for _, f := range crowd {
		f.awaits = `"type":"board"`
	}
	inParallel(t, crowd, (*fan).await)

	drained := server.terminate()
	for _, f := range crowd {
		f.leave()
	}
	server.restart()
	began, retries := time.Now(), 0
	inParallel(t, crowd, enter)
	for _, f := range crowd {
		retries += f.retries
	}
	t.Logf("drained in %v; %d had their boards again in %v, after %d retries", drained, len(crowd), time.Since(began), retries)
}
