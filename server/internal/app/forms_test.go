package app_test

import (
	"fmt"
	"html"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
)

var hiddenField = regexp.MustCompile(`<input type="hidden" name="(\w+)"(?: value="([^"]*)")?>`)

// hiddenFields returns what a browser would send for the hidden fields of the page's form that holds a text.
func hiddenFields(t *testing.T, page Answer, text string) string {
	t.Helper()
	for form := range strings.SplitSeq(page.Want(t, page.Status, text).Body, "<form") {
		form, _, _ = strings.Cut(form, "</form>")
		if strings.Contains(form, text) {
			values := url.Values{}
			for _, field := range hiddenField.FindAllStringSubmatch(form, -1) {
				values.Set(field[1], html.UnescapeString(field[2]))
			}
			return values.Encode()
		}
	}
	return ""
}

func TestEveryWayIntoPracticeAsksBeforeItEndsAGame(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		_, racer, bob := w.duel(Settings)
		resign(1, racer)
		ann, replay := racer.Player, "/g/"+bob.Finish(1).Game
		const closed = "/daily/2027-03-01"
		fields := func(page, button string) string { return hiddenFields(t, w.Get(t, ann, page), button) }
		// All these pages were opened before the game was begun.
		forms := [][2]string{
			{"/play", fields("/", "Learn in a minute")},
			{"/play", fields("/play", `id="deal"`) + "&level=easy"},
			{closed, fields(closed, "Practise") + "&level=easiest"},
			{replay + "/retry", "player=" + ann.ID + "&" + fields(replay, "Try again from here")},
		}
		game := w.practise(ann, "level=hard")
		for i, form := range forms {
			game.Play(i+1, 1, PlainMove(game.Board(ann.ID, 0).Piles))
			asked := w.Submit(t, ann, form[0], form[1]).Want(t, http.StatusOK, "End your practice game?", "Go back to it")
			Equal(t, game.Sync().Race, i+1)
			w.Submit(t, ann, form[0], hiddenFields(t, asked, `id="replace"`)).Location(t)
			game.Phase(i+2, "racing")
		}
		// A game with no move is not worth asking about.
		w.Submit(t, ann, forms[0][0], forms[0][1]).Location(t)
		w.Submit(t, ann, "/play", "level=easy&seed=0").Want(t, http.StatusBadRequest, "This ends the game")
	})
}

func TestAnOldPageUndoesNoRenameAndMakesNoPlayer(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		home := hiddenFields(t, w.Get(t, ann, "/"), "Start a race") + "&level=easy"
		w.Submit(t, ann, "/me/name", "name=Annie").Location(t)
		for _, path := range []string{"/rooms", "/quick", "/bot"} {
			w.Submit(t, ann, path, home+"&name=Ann").Location(t)
		}
		w.Get(t, ann, "/me").Want(t, http.StatusOK, `value="Annie"`)
		w.Submit(t, ann, "/rooms", home+"&name=Nan").Location(t)
		w.Get(t, ann, "/me").Want(t, http.StatusOK, `value="Nan"`)
		w.Submit(t, ann, "/me/name", "name=+").Want(t, http.StatusBadRequest, "required autofocus")

		w.Submit(t, ann, "/me/delete", "").Want(t, http.StatusOK)
		Equal(t, w.Submit(t, ann, "/me/name", "name=Ann").Want(t, http.StatusUnauthorized).Header.Get("Set-Cookie"), "")
	})
}

func TestTwoServersOnOneHostEachKeepTheirPlayer(t *testing.T) {
	t.Parallel()
	browser := &http.Client{Jar: Must(cookiejar.New(nil)), Transport: &http.Transport{DisableKeepAlives: true}}
	servers := map[string]API{}
	for _, name := range []string{"Ann", "Bob", "Cat"} {
		servers[name] = API{URL: newWorld(t, NewBackend(t, "bolt")).URL, HTTP: browser}
		servers[name].Submit(t, stranger, "/rooms", "level=easy&name="+name).Want(t, http.StatusOK)
	}
	for name, server := range servers {
		server.Get(t, stranger, "/me").Want(t, http.StatusOK, `value="`+name+`"`)
	}
	servers["Ann"].Submit(t, stranger, "/me/delete", "").Want(t, http.StatusOK)
	servers["Bob"].Get(t, stranger, "/me").Want(t, http.StatusOK, `value="Bob"`)
}

func TestALinkOffersToDeleteThePlayerItReplacesAndSurvivesASecondPress(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann, phone := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Phone")
		w.playDaily(phone, "easy", "", 47)
		link := w.Submit(t, ann, "/me/link", "").Location(t)
		page := w.Get(t, phone, link).Want(t, http.StatusOK, "who has 1 game", "Delete that player")
		elsewhere := hiddenFields(t, w.Get(t, stranger, link), "that is me")
		press := hiddenFields(t, page, "that is me") + "&delete=on"
		for range 2 {
			cookie := Must(http.ParseSetCookie(w.Submit(t, phone, link, press).Header.Get("Set-Cookie")))
			w.Get(t, Player{Token: cookie.Value}, "/me").Want(t, http.StatusOK, `value="Ann"`)
		}
		Equal(t, len(w.Leaders(t, today, "easy")), 0)
		w.Submit(t, stranger, link, elsewhere).Want(t, http.StatusNotFound)
		w.Get(t, stranger, link).Want(t, http.StatusNotFound)
		w.Skip(61 * time.Second)
		w.Submit(t, phone, link, press).Want(t, http.StatusNotFound)
	})
}

func TestAnInviteRefusesBeforeItAsksForAName(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Ann")
		ann, invite := sockets[0], "/r/"+room.Code
		ann.Send(`{"type":"lock"}`)
		ann.Settle()
		w.Get(t, stranger, invite).Want(t, http.StatusOK, "has locked this room", "Try again", "Just watch").Without(t, `name="name"`)
		Equal(t, w.Submit(t, stranger, invite+"/name", "name=Bob").Want(t, http.StatusOK, "has locked").Header.Get("Set-Cookie"), "")
		w.Get(t, ann.Player, invite+"/name").Want(t, http.StatusOK, "<h1>Change your name", "Back to the room").Without(t, "Take a seat")
		ann.Send(`{"type":"lock","locked":false}`)
		ann.Settle()
		w.Get(t, stranger, invite).Want(t, http.StatusOK, "Take a seat")
	})
}

func TestAnOldPageDoesNotActOnThePlayerThatTheBrowserWasLinkedToSince(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, phone := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Phone")
		page := w.Get(t, phone, "/me")
		w.Submit(t, ann, "/me/delete", hiddenFields(t, page, "Delete everything")).Want(t, http.StatusForbidden, "nothing was changed")
		w.Submit(t, ann, "/me/name", hiddenFields(t, page, `id="rename"`)+"&name=Old").Want(t, http.StatusForbidden)
		link := w.Submit(t, w.NewPlayer(t, "Cat"), "/me/link", "").Location(t)
		w.Submit(t, ann, link, hiddenFields(t, w.Get(t, phone, link), "that is me")+"&delete=on").Location(t)
		w.Get(t, ann, "/me").Want(t, http.StatusOK, `value="Ann"`)
	})
}

func TestOfOverlappingUsesOfALinkOnlyOnePageWins(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		link := w.Submit(t, w.NewPlayer(t, "Ann"), "/me/link", "").Location(t)
		statuses := make([]int, 8)
		var presses sync.WaitGroup
		for i := range statuses {
			presses.Go(func() { statuses[i] = w.Submit(t, stranger, link, fmt.Sprint("press=", i/4)).Status })
		}
		presses.Wait()
		statuses = slices.Compact(statuses)
		slices.Sort(statuses)
		Equal(t, statuses, []int{http.StatusSeeOther, http.StatusNotFound})
	})
}
