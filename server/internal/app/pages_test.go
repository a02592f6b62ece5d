package app_test

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/width"

	"github.com/acesup/acesup/server/internal/app"
	. "github.com/acesup/acesup/server/internal/testkit"
	"github.com/acesup/acesup/server/internal/web"
)

func TestACodeJoinsHoweverItIsTyped(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Ann")
		lower := strings.ToLower(room.Code)
		for _, typed := range []string{
			lower,
			" " + lower[:5] + " " + lower[5:] + "\n",
			lower[:5] + "-" + lower[5:],
			strings.NewReplacer("O", "0", "I", "1").Replace(room.Code),
			w.URL + "/r/" + room.Code,
			"cards.example.com/" + lower,
			width.Widen.String(room.Code),
			"Join me: https://example.com/r/aces/r/" + lower + "/?utm=chat.",
		} {
			answer := w.Get(t, stranger, "/join?code="+url.QueryEscape(typed)).Want(t, http.StatusSeeOther)
			Equal(t, answer.Header.Get("Location"), "/r/"+room.Code)
			w.Sit(t, sockets[0].Player, url.PathEscape(typed))
		}
		for _, path := range []string{"/r/" + lower, "/r/" + room.Code + "/", "/r/" + room.Code + ".", "/" + lower, "/r/" + width.Widen.String(lower)} {
			Equal(t, w.Get(t, stranger, path).Header.Get("Location"), "/r/"+room.Code)
		}
		Equal(t, w.Get(t, stranger, "/play/?seed=7").Location(t), "/play?seed=7")
		Equal(t, w.Get(t, stranger, "/join?code="+url.QueryEscape("See https://example.com/g/ABC23.")).Location(t), "/g/ABC23")
		w.Get(t, stranger, "/join?code=NO+SUCH").Want(t, http.StatusNotFound, "no room with that code", `value="NO SUCH"`)
	})
}

func TestALinkPreviewTakesNoSeatAndSaysWhatTheInviteIs(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, `<i>"Ann"`)
		preview := w.Get(t, stranger, "/r/"+room.Code).Want(t, http.StatusOK,
			`property="og:title" content="&lt;i&gt;&#34;Ann&#34; invites you to a race"`, "race at the hardest level")
		Equal(t, strings.Contains(preview.Body, "<i>"), false)
		Equal(t, preview.Header.Get("Set-Cookie"), "")
		w.Get(t, w.NewPlayer(t, "Bob"), "/r/"+room.Code).Want(t, http.StatusOK, w.URL+"/r/"+room.Code)
		Equal(t, len(sockets[0].Sync().Players), 1)
	})
}

func TestARefusedFormKeepsWhatWasTyped(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		long := strings.Repeat("n", 30)
		w.Submit(t, stranger, "/rooms", "level=hard&name="+long).
			Want(t, http.StatusBadRequest, "at most 24 characters", `value="`+long+`"`, `value="hard" checked`)
		room, _ := w.lobby(Settings, "Ann")
		w.Submit(t, stranger, "/r/"+room.Code+"/name", "name=%E2%80%8B").Want(t, http.StatusBadRequest, "visible character")
	})
}

func TestRenamingKeepsTheSeat(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Ann")
		w.Submit(t, sockets[0].Player, "/r/"+room.Code+"/name", "name=Annie").Want(t, http.StatusSeeOther)
		Equal(t, w.Sit(t, sockets[0].Player, room.Code).Next("room").Players,
			[]Seat{{ID: sockets[0].ID, Name: "Annie", Left: 48, Status: "waiting", Connected: true}})
	})
}

var localLink = regexp.MustCompile(`(?:href|src)="(/[^"]*)"`)

func TestEveryLinkWorksUnderASubPath(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		// These requests come as from a proxy that strips the path; the links followed keep it.
		room, sockets := w.lobby(Settings, "Ann")
		ann := sockets[0].Player
		for _, path := range []string{
			"/", "/rules", "/daily", "/watch", "/play", "/me", "/r/" + room.Code, "/r/" + room.Code + "/name", "/r/" + room.Code + "/watch",
		} {
			links := localLink.FindAllStringSubmatch(w.Get(t, ann, path).Want(t, http.StatusOK).Body, -1)
			Equal(t, len(links) > 3, true)
			for _, link := range links {
				Equal(t, link[1][:6], "/aces/")
				w.Get(t, ann, html.UnescapeString(link[1])).Want(t, http.StatusOK)
			}
		}
		page := w.Get(t, ann, "/r/"+room.Code).Want(t, http.StatusOK, `value="https://example.com/aces/r/`+room.Code+`"`)
		cookie := Must(http.ParseSetCookie(page.Header.Get("Set-Cookie")))
		Equal(t, []any{cookie.Path, cookie.Secure}, []any{"/aces/", true})
		Must(w.Upgrade(t, ann.Header("Origin", "https://example.com"), room.Code, ""))
		w.Get(t, ann, "/api/v1/rooms/"+room.Code+"/ws").Want(t, http.StatusUpgradeRequired, "Upgrade")
	}, func(o *app.Options) { o.Site = Must(web.NewSite("https://Example.com:443/aces/", nil)) })
}
