package app_test

import (
	"html"
	"image/png"
	"net/http"
	"regexp"
	"strings"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

var previewAddress = regexp.MustCompile(`property="og:image" content="([^"]*)"`)

// previewOf fetches a page and then its picture, as a chat app does.
func (w *world) previewOf(path string) string {
	w.t.Helper()
	address := previewAddress.FindStringSubmatch(w.Get(w.t, stranger, path).Want(w.t, http.StatusOK).Body)[1]
	picture := w.Get(w.t, stranger, strings.TrimPrefix(html.UnescapeString(address), w.URL)).Want(w.t, http.StatusOK).Body
	size := Must(png.DecodeConfig(strings.NewReader(picture)))
	Equal(w.t, []int{size.Width, size.Height}, []int{1200, 630})
	return picture
}

func TestEachKindOfLinkHasAPictureOfItsOwn(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		room, ann, bob := w.duel(Settings)
		ann.Play(1, 1, winning[:5]...)
		resign(1, ann)
		game := "/g/" + bob.Finish(1).Game
		ghost := w.Submit(t, ann.Player, game+"/ghost", "").Location(t)
		sealed, daily := w.playDaily(ann.Player, "easy", "", 47).Game, "/daily/"+today+"/easy"
		pictures := map[string]bool{}
		for _, path := range []string{"/", "/r/" + room.Code, game, ghost, daily, daily + "?by=" + ann.ID} {
			pictures[w.previewOf(path)] = true
		}
		Equal(t, len(pictures), 6)

		Equal(t, w.previewOf("/r/"+room.WatchCode+"/watch") == w.previewOf("/"), true)
		w.Get(t, stranger, "/r/"+room.WatchCode+"/preview.png").Want(t, http.StatusNotFound).Without(t, room.Code)
		w.Get(t, ann.Player, "/g/"+sealed+"/preview.png").Want(t, http.StatusForbidden)

		w.Submit(t, ann.Player, "/me/delete", "").Want(t, http.StatusOK)
		Equal(t, pictures[w.previewOf(game)], false)
		Equal(t, w.previewOf(daily+"?by="+ann.ID) == w.previewOf(daily), true)
	})
}

func TestAPictureLeavesOutANameThatItCannotDraw(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		inviteFrom := func(name string) string {
			room, _ := w.lobby(Settings, name)
			return w.previewOf("/r/" + room.Code)
		}
		nameless := inviteFrom("李雷")
		for name, isLeftOut := range map[string]bool{"Ann 🦊": true, "مريم": true, "נועה": true, "Zoë": false, "Иван": false} {
			Equal(t, []any{name, inviteFrom(name) == nameless}, []any{name, isLeftOut})
		}
	})
}
