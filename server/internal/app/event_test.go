package app_test

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/limit"
	"github.com/acesup/acesup/server/internal/replica"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func (w *world) shortCode(event Room) string {
	return Must(replica.Read(w.t.Context(), w.store, event.WatchCode)).ShortCode
}

func TestHostingAnEventTakesOnePress(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		made := w.Submit(t, stranger, "/events", "name=&level=hard")
		invite, page := path.Split(made.Location(t))
		Equal(t, page, "screen")
		presenter := Player{Token: Must(http.ParseSetCookie(made.Header.Get("Set-Cookie"))).Value}
		host := w.Sit(t, presenter, path.Base(invite))
		lobby := host.Sync()
		Answer{Body: lobby.Raw}.Want(t, 0, `"players":[]`, `"rounds":3`, `"finish_within":60`, `"fair":true`, `"presenter":true`, `"level":"hard"`)
		host.Send(`{"type":"start"}`)
		host.Refused("forbidden")

		w.Get(t, presenter, path.Clean(invite)).Want(t, http.StatusOK, `id="room"`)
		w.Get(t, stranger, path.Clean(invite)).Want(t, http.StatusOK, lobby.HostName+"</bdi> invites you")
		w.Submit(t, presenter, "/events", "level=tricky").Want(t, http.StatusBadRequest, "tricky")
	})
}

func TestAShortCodeLeadsToTheInviteOnlyWhileTheEventIsOpen(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		event, sockets := w.lobby(cupSettings, "Teacher")
		host, short := sockets[0], w.shortCode(event)
		typed := url.PathEscape(strings.ToLower(short[:3] + " " + short[3:]))
		ways := []string{"/join?code=" + typed, "/" + typed, "/r/" + typed, "/join?code=example.com/" + short}
		for _, way := range ways {
			Equal(t, w.Get(t, stranger, way).Location(t), "/r/"+event.Code)
		}
		values := map[string][]string{"{$}": {""}, "{date}": {today}, "{level}": {"easy"}, "{id}": {"none"}, "{player}": {"none"}, "{code}": {event.WatchCode}}
		Answer{Body: w.walk(w.NewPlayer(t, "Watcher"), values)}.Without(t, short, event.Code)
		// A socket is not counted as a guess, so it must not tell a right code from a wrong one.
		w.Dial(t, stranger, short, "?watch=1").Refused("not_found")

		host.Send(`{"type":"lock"}`)
		host.Settle()
		for _, way := range ways {
			w.Get(t, stranger, way).Want(t, http.StatusNotFound).Without(t, event.Code)
		}
		host.Send(`{"type":"lock","locked":false}`)
		host.Settle()
		w.Get(t, stranger, "/"+short).Location(t)

		host.Close()
		Eventually(t, "the event has closed", func() bool {
			w.Skip(time.Hour)
			return w.Get(t, stranger, "/"+short).Status == http.StatusNotFound
		})
		w.expire(event)
		Equal(t, slices.Contains(Must(store.RecordsUnder(t.Context(), w.store, "short/")), short), false)
	})
}

func TestAGuesserIsStoppedAndTheirClassStillGetsIn(t *testing.T) {
	const tries = 5
	inWorld(t, func(t *testing.T, w *world) {
		own, _ := w.lobby(cupSettings, "Teacher")
		other, _ := w.lobby(cupSettings, "Another teacher")
		w.Get(t, stranger, "/"+w.shortCode(own)).Location(t)
		for range tries - 1 {
			w.Get(t, stranger, "/join?code=CCCCCC").Want(t, http.StatusNotFound, "event is open under that code")
		}
		for _, way := range []string{"/join?code=", "/", "/r/"} {
			w.Get(t, stranger, way+"CCCCCC").Want(t, http.StatusTooManyRequests)
			w.Get(t, stranger, way+w.shortCode(other)).Want(t, http.StatusTooManyRequests)
			Equal(t, w.Get(t, stranger, way+w.shortCode(own)).Location(t), "/r/"+own.Code)
		}
		w.Get(t, stranger, "/r/"+other.Code).Want(t, http.StatusOK)
	}, func(o *app.Options) { o.Limits.ShortCodes = limit.NewGuesses(0, tries) })
}

func TestAPresenterIsShownNoCardWhileAnyoneIsPlaying(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		event, sockets := w.lobby(cupSettings, "Teacher", "Ann", "Bob")
		host, ann, bob := sockets[0], sockets[1], sockets[2]
		screen := w.Watch(t, host.Player, event.WatchCode)
		beginRound(1, host, ann, bob)
		ann.PlayDownTo(1, 40)
		resign(1, ann)
		ann.Settle()
		host.Send(`{"type":"follow","ids":[%q]}`, ann.ID)
		cup := host.Sync().Cup.ID
		screen.Sync()
		for _, message := range append(host.All(), screen.All()...) {
			Equal(t, cardsIn(message.Raw), nil)
		}
		values := map[string][]string{
			"{$}": {""}, "{date}": {today}, "{level}": {"easy"}, "{id}": {cup, cup + ".csv"}, "{player}": {ann.ID},
			"{code}": {event.Code, event.WatchCode, w.shortCode(event)},
		}
		Equal(t, cardsIn(w.walk(host.Player, values)), nil)

		resign(1, bob)
		host.Board(bob.ID, 0)
		screen.Board(bob.ID, 0)
	})
}

func TestAStoryNamesTheWinnerAndWhereTheOthersLost(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, sockets := w.lobby(cupSettings, "Teacher", "Ann", "Bob", "Cat")
		host, ann, bob, cat := sockets[0], sockets[1], sockets[2], sockets[3]
		beginRound(1, host, ann, bob, cat)
		bob.Play(1, 1, winning...)
		// Ann never fills a space, and Cat stops with all her chances.
		for board := ann.Play(1, 1, "x2"); board.Stock > 0; {
			board = ann.Play(1, board.N+1, PlainMove(board.Piles))
		}
		resign(1, ann, cat)
		var story struct {
			Level  string
			Rows   [][]string
			Winner struct {
				ID    string
				Moves []any
			}
			LostOn  []int `json:"lost_on"`
			Cleared int
		}
		w.Get(t, stranger, fmt.Sprintf("/api/v1/games/%s/story", host.Phase(1, "finished").Game)).Want(t, http.StatusOK).Into(t, &story)
		lost := 0
		for _, people := range story.LostOn {
			lost += people
		}
		Equal(t, []any{story.Level, len(story.Rows), story.Winner.ID, len(story.Winner.Moves)}, []any{"hardest", 13, bob.ID, len(winning)})
		Equal(t, []int{story.Cleared, len(story.LostOn), lost}, []int{1, 13, 1})
	})
}
