package app_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/limit"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestBadMessagesAreRefusedAndTheSocketStaysOpen(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, ann, _ := w.duel(Settings)
		for message, code := range map[string]string{
			``:                                    "bad_request",
			`x2`:                                  "bad_request",
			`[1]`:                                 "bad_request",
			`null`:                                "bad_request",
			`{"type":"dance"}`:                    "bad_request",
			`{"type":"move","race":1,"n":"1"}`:    "bad_request",
			`{"type":"move","race":1,"n":1e99}`:   "bad_request",
			`{"type":"resign"}`:                   "stale_race",
			`"` + strings.Repeat("a", 9999) + `"`: "too_large",
		} {
			ann.Send("%s", message)
			ann.Refused(code)
		}
		ann.Send(`{"type":"move","race":1,"n":1,"move":"x2","from_the_future":true}`)
		Equal(t, ann.Board(ann.ID, 1).Left, 47)
	})
}

func TestBadRequestsGetACodeAndTheCause(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		for _, bad := range []struct {
			as          Player
			path, body  string
			status      int
			code, cause string
		}{
			{stranger, "players", `{"name":" "}`, 400, "bad_request", "visible"},
			{stranger, "players", `{"name":"` + strings.Repeat("a", 25) + `"}`, 400, "bad_request", "at most 24"},
			{stranger, "players", `{"name":"` + strings.Repeat("a", 20000) + `"}`, 413, "too_large", "16384 bytes"},
			{stranger, "players", `{"name"`, 400, "bad_request", "JSON"},
			{stranger, "rooms", `{}`, 401, "unauthorized", "Bearer"},
			{Player{Token: "guess"}, "rooms", `{}`, 401, "unauthorized", "Bearer"},
			{ann, "rooms", `{"level":"medium"}`, 400, "bad_request", "hardest, hard, easy or easiest"},
			{ann, "rooms", `{"seed":"0"}`, 400, "bad_request", "1 to 2147483647"},
			{ann, "rooms", `{"seed":617}`, 400, "bad_request", `\"seed\" cannot be a JSON number`},
			{ann, "rooms", `{"countdown":-1}`, 400, "bad_request", "0 to 60"},
			{ann, "rooms", `{"time_limit":99999999999}`, 400, "bad_request", "1 to 7200"},
			{ann, "nothing", `{}`, 404, "not_found", "nothing at this address"},
			{ann, "games/X", `{}`, 405, "method_not_allowed", "GET"},
		} {
			w.Post(t, bad.as, "/api/v1/"+bad.path, bad.body).Want(t, bad.status, `"code":"`+bad.code+`"`, bad.cause)
		}
		room := w.NewRoom(t, ann, "")
		w.Get(t, stranger, "/api/v1/rooms/"+room.Code+"/ws").Want(t, http.StatusUnauthorized)
		for _, code := range []string{"AAAAAAAAAA", "AAAAAAAAAAAA", "x"} {
			lost := w.Dial(t, ann, code, "")
			lost.Refused("not_found")
			Equal(t, lost.CloseCode(), 4004)
		}
	})
}

func TestOtherSitesCannotActForAPlayer(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		room := w.NewRoom(t, ann, "")
		from := func(origin string) http.Header {
			return stranger.Header("Cookie", "acesup="+ann.Token, "Origin", origin)
		}
		for _, path := range []string{"/api/v1/rooms", "/rooms", "/r/" + room.Code + "/name"} {
			w.Do(t, http.MethodPost, path, from("https://other.example"), "").Want(t, http.StatusForbidden)
		}
		if _, err := w.Upgrade(t, from("https://other.example"), room.Code, ""); err == nil {
			t.Error("another site opened a socket")
		}
		Must(w.Upgrade(t, from(w.URL), room.Code, ""))
	})
}

func TestTheCookieIsHiddenFromScriptsAndOnlyItsHashIsStored(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		answer := w.Submit(t, stranger, "/rooms", "name=Ann&level=easy").Want(t, http.StatusSeeOther)
		cookie := Must(http.ParseSetCookie(answer.Header.Get("Set-Cookie")))
		Equal(t, []any{cookie.HttpOnly, cookie.SameSite, cookie.Secure}, []any{true, http.SameSiteLaxMode, false})
		policy := w.Get(t, stranger, "/").Header.Get("Content-Security-Policy")
		Equal(t, strings.HasPrefix(policy, "default-src 'none'") && !strings.Contains(policy, "unsafe"), true)

		stored := w.Contents(t)
		Equal(t, []bool{strings.Contains(stored, "Ann"), strings.Contains(stored, cookie.Value)}, []bool{true, false})
	})
}

func TestRatesAreLimited(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, _ := w.duel(Settings)
		strict := w.addNode(func(o *app.Options) {
			o.Limits = limit.Limits{
				Requests: limit.NewRate("requests", 0, 4),
				Players:  limit.NewRate("new players", 0, 1),
				Rooms:    limit.NewRate("new rooms", 0, 1),
				Messages: limit.NewRate("messages", 0, 1),
			}
		})
		tab := strict.Sit(t, ann.Player, room.Code)
		tab.Play(1, 1, "x2")
		tab.SendMove(1, 2, "x4")
		Equal(t, tab.Refused("rate_limited").N, 2)
		tab.Board(ann.ID, 1)

		strict.NewRoom(t, strict.NewPlayer(t, "Cat"), "")
		strict.Post(t, ann.Player, "/api/v1/rooms", "").Want(t, http.StatusTooManyRequests, "new rooms")
		// An untrusted peer cannot claim another address.
		strict.Do(t, http.MethodPost, "/api/v1/players", stranger.Header("X-Forwarded-For", "192.0.2.1"), `{"name":"x"}`).
			Want(t, http.StatusTooManyRequests, "new players")
		strict.Get(t, stranger, "/").Want(t, http.StatusTooManyRequests, "Too many requests")
		strict.Get(t, stranger, "/healthz").Want(t, http.StatusOK)
	})
}

func TestASlowReaderIsDroppedAndDelaysNoOne(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, bob := w.duel(Settings)
		slow := w.NewPlayer(t, "Slow")
		conn := Must(w.Upgrade(t, slow.Header(), room.Code, ""))
		// Each is answered with an error that is never read, until the network's buffers and the outbox are full.
		unknown := fmt.Appendf(nil, `{"type":%q}`, strings.Repeat("<", 30))
		sent := 0
		for ; conn.Write(t.Context(), websocket.MessageText, unknown) == nil; sent++ {
			if round := sent / 5000; sent%5000 == 0 {
				ann.Play(1, round+1, []string{"x2", "u"}[round%2])
				bob.Count(ann.ID, 47+round%2)
			}
			if sent > 2_000_000 {
				t.Fatal("the slow reader was never dropped")
			}
		}
		Eventually(t, "the slow reader is away", func() bool { return !ann.Sync().Seat(slow.ID).Connected })
	}, noLimits)
}

func TestAnExpiredRoomLeavesNothingButItsGames(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, bob := w.duel(Settings)
		resign(1, ann, bob)
		game := ann.Phase(1, "finished").Game
		ann.Close()
		bob.Close()
		Eventually(t, "the room expires", func() bool {
			w.Skip(25 * time.Hour)
			return len(Must(w.store.Range(t.Context(), "rooms/due", 0, 1))) == 0
		})
		w.Get(t, stranger, "/r/"+room.Code).Want(t, http.StatusNotFound, "expired", "Start a new race")
		Equal(t, len(Must(store.All(t.Context(), w.store, "visited/"+ann.ID))), 0)
		_, err := w.store.Get(t.Context(), "invite/"+room.Code)
		Equal(t, errors.Is(err, store.ErrNotFound), true)
		w.AwaitGame(t, game)
	})
}
