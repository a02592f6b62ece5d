package app_test

import (
	"bytes"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// namedEverywhere puts a player called Zelda in every kind of room, and returns the pages that show her name.
func (w *world) namedEverywhere(other *node) (zelda, friend, ghostRacer *Socket, pages []string) {
	t := w.t
	room, sockets := w.lobby(publicSettings, "Zelda")
	zelda, friend = sockets[0], other.Sit(t, w.NewPlayer(t, "Bob"), room.Code)
	start(1, zelda, friend)
	zelda.Play(1, 1, "x2")
	resign(1, zelda)
	game := friend.Finish(1).Game
	link := w.Submit(t, zelda.Player, "/g/"+game+"/ghost", "").Location(t)
	ghostRacer = other.Sit(t, friend.Player, path.Base(w.Submit(t, friend.Player, link, "").Location(t)))
	w.practise(zelda.Player, "level=hard").PlayDownTo(1, 47)
	start(2, zelda, friend)

	// She is in the log of this room, and has no seat in it.
	elsewhere, hosts := w.lobby(Settings, "Cat")
	w.Sit(t, zelda.Player, elsewhere.Code)
	hosts[0].Send(`{"type":"remove","player":%q}`, zelda.ID)
	Answer{Body: hosts[0].Sync().Raw}.Want(t, 0, `"banned":[{"id":"`+zelda.ID+`","name":"Zelda"}]`)

	pages = []string{"/r/" + room.Code, "/r/" + room.WatchCode + "/watch", "/watch", "/g/" + game}
	for _, page := range pages {
		other.Get(t, stranger, page).Want(t, http.StatusOK, "Zelda")
	}
	return zelda, friend, ghostRacer, pages
}

func (w *world) awaitNoZelda(other *node, pages []string, sockets ...*Socket) {
	Eventually(w.t, "the name is on no page and in no export", func() bool {
		shows := func(page string) bool { return strings.Contains(other.Get(w.t, stranger, page).Body, "Zelda") }
		return !slices.ContainsFunc(pages, shows) && !bytes.Contains(w.export(), []byte("Zelda"))
	})
	for _, socket := range sockets {
		Answer{Body: socket.Sync().Raw}.Without(w.t, "Zelda")
	}
}

func TestARenameReachesEveryOpenRoom(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		other := w.addNode()
		zelda, friend, ghostRacer, pages := w.namedEverywhere(other)
		w.Submit(t, zelda.Player, "/me/name", "name=bob").Location(t)
		friend.Room("the new name", func(m Message) bool { return m.Seat(zelda.ID).Name == "bob (2)" })
		ghostRacer.Room("the ghost's new name", func(m Message) bool { return m.Players[1].Name == "bob" })
		w.awaitNoZelda(other, pages, zelda, friend, ghostRacer)
		zelda.PlayDownTo(2, 47)
	})
}

func TestADeletedPlayerIsGoneFromEveryOpenRoom(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		other := w.addNode()
		zelda, friend, ghostRacer, pages := w.namedEverywhere(other)
		ownLink := w.Submit(t, friend.Player, pages[3]+"/ghost", "").Location(t)
		ownRoom := w.Submit(t, zelda.Player, ownLink, "").Location(t)
		phone := other.Sit(t, zelda.Player, path.Base(ownRoom))

		watching := other.Watch(t, zelda.Player, path.Base(pages[0]))

		// A second press, or a reload, gets the same answer.
		for range 2 {
			w.Submit(t, zelda.Player, "/me/delete", "").Want(t, http.StatusOK, "Your data is deleted")
		}
		for _, socket := range []*Socket{zelda, phone, watching} {
			Equal(t, socket.CloseCode() >= 4000, true)
		}
		w.Get(t, stranger, ownRoom+"/watch").Want(t, http.StatusNotFound)
		w.awaitNoZelda(other, pages, friend, ghostRacer)
		end := friend.Finish(2)
		Equal(t, []string{end.Host, end.Seat(zelda.ID).Name, end.Seat(zelda.ID).Status}, []string{friend.ID, "Anonymous", "resigned"})
		Answer{Body: string(w.export())}.Without(t, "visited/"+zelda.ID, "ghostrace/"+zelda.ID, "games/"+zelda.ID)
	})
}
