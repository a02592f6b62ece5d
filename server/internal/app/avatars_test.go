package app_test

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/acesup/acesup/server/internal/avatar"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// avatarIn returns the avatar beside a name, in the JSON of a room, a game or a leaderboard.
func avatarIn(t *testing.T, text, name string) string {
	t.Helper()
	var lists struct {
		Players, Entries []struct{ Name, Avatar string }
	}
	Check(t, json.Unmarshal([]byte(text), &lists))
	for _, each := range append(lists.Players, lists.Entries...) {
		if each.Name == name {
			return each.Avatar
		}
	}
	t.Fatalf("%s is not in %s", name, text)
	return ""
}

var drawnAvatar = regexp.MustCompile(`class="avatar" data-colour="(\w+)"[^>]*><use href="#figure(-\w+)"`)

func firstAvatar(t *testing.T, page Answer) string {
	t.Helper()
	parts := drawnAvatar.FindStringSubmatch(page.Want(t, http.StatusOK, `class="avatar"`).Body)
	return parts[1] + parts[2]
}

func TestAnAvatarIsTheSameEverywhereUntilItsPlayerIsDeleted(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		room, ann, bob := w.duel(Settings)
		ann.Play(1, 1, "x2")
		resign(1, ann)
		game := bob.Finish(1).Game
		w.playDaily(ann.Player, "easy", "", 48)
		ghost := w.Submit(t, ann.Player, "/g/"+game+"/ghost", "").Location(t)
		haunted := w.Sit(t, bob.Player, strings.TrimPrefix(w.Submit(t, bob.Player, ghost, "").Location(t), "/r/"))
		everywhere := func(want string) {
			t.Helper()
			for _, text := range []string{
				bob.Sync().Raw, w.Get(t, stranger, "/api/v1/games/"+game).Body, w.Get(t, stranger, "/api/v1/daily/"+today+"/easy").Body,
			} {
				Equal(t, avatarIn(t, text, "Ann"), want)
			}
			Equal(t, firstAvatar(t, w.Get(t, ann.Player, "/me")), want)
			for _, path := range []string{"/g/" + game, ghost, "/r/" + room.Code} {
				Equal(t, firstAvatar(t, w.Get(t, stranger, path)), want)
			}
			colour, _, _ := strings.Cut(want, "-")
			Equal(t, avatarIn(t, haunted.Sync().Raw, "Ann"), colour+"-ghost")
		}
		everywhere(avatar.Of(ann.ID, ""))
		w.Submit(t, ann.Player, "/me/avatar", "colour=teal&animal=fox").Location(t)
		everywhere("teal-fox")
		Equal(t, w.Submit(t, ann.Player, "/r/"+room.Code+"/name", "name=Ann&colour=pink&animal=owl").Location(t), "/r/"+room.Code)
		everywhere("pink-owl")

		w.Submit(t, ann.Player, "/me/delete", "").Want(t, http.StatusOK)
		Equal(t, avatarIn(t, bob.Sync().Raw, "Anonymous"), avatar.Anonymous)
		Equal(t, firstAvatar(t, w.Get(t, stranger, "/g/"+game)), avatar.Anonymous)
	})
}

func TestABadOrStaleAvatarChangesNothing(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Ann")
		ann := sockets[0].Player
		w.Submit(t, ann, "/me/avatar", "colour=teal&animal=fox").Location(t)
		for _, path := range []string{"/me/avatar", "/r/" + room.Code + "/name"} {
			w.Submit(t, ann, path, "colour=grey&animal=fox").Want(t, http.StatusBadRequest, "Choose one of these colours: red,")
			w.Submit(t, ann, path, "colour=red&animal=bot").Want(t, http.StatusBadRequest, "Choose one of these animals: cat,")
			w.Submit(t, ann, path, "colour=red&animal=cat&had=red-cat").Location(t)
		}
		w.Submit(t, stranger, "/me/avatar", "colour=red&animal=cat").Want(t, http.StatusUnauthorized)
		Equal(t, firstAvatar(t, w.Get(t, ann, "/me")), "teal-fox")
	})
}

func TestEveryAvatarHasItsDrawingAndColour(t *testing.T) {
	t.Parallel()
	w := newWorld(t, NewBackend(t, "bolt"))
	page, styles := w.Get(t, stranger, "/"), w.Get(t, stranger, "/static/any/css/avatars.css")
	for _, animal := range avatar.Animals {
		page.Want(t, http.StatusOK, `id="figure-`+animal+`"`)
	}
	for _, colour := range avatar.Colours {
		styles.Want(t, http.StatusOK, "[data-colour="+colour+"]")
	}
}
