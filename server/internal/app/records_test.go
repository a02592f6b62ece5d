package app_test

import (
	"fmt"
	"html"
	"net/http"
	"path"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestAGhostKeepsItsRecordedPace(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, ann, bob := w.duel(Settings)
		ann.Play(1, 1, winning[:10]...)
		w.Skip(2 * time.Minute)
		ann.Play(1, 11, winning[10:]...)
		game := bob.Finish(1).Game

		// There is still a move to make when a won game is tried again from its end.
		retry := w.Submit(t, bob.Player, "/g/"+game+"/retry", fmt.Sprint("player=", ann.ID, "&n=", len(winning)))
		Equal(t, w.Sit(t, bob.Player, path.Base(retry.Location(t))).Next("board").Left, 1)

		cat := w.NewPlayer(t, "Cat")
		w.Submit(t, cat, "/g/"+game+"/ghost", "").Want(t, http.StatusForbidden, "Only someone who played")
		link := w.Submit(t, ann.Player, "/g/"+game+"/ghost", "").Location(t)
		w.Get(t, cat, link).Want(t, http.StatusOK, "Cleared in 2:").Without(t, game)

		racer := w.Sit(t, cat, path.Base(w.Submit(t, cat, link, "name=Cat").Location(t)))
		racer.Send(`{"type":"start"}`)
		racer.Phase(1, "countdown")
		w.Skip(time.Minute)
		racer.Board(cat.ID, 0)
		ghost := racer.Sync().Players[1]
		Equal(t, []any{ghost.Name, ghost.Kind, ghost.Left}, []any{"Ann", "ghost", After(Seed, engine.Hardest, winning[:10]).Left()})
		Equal(t, count(racer.All(), boardsOf(ghost.ID)), 0)

		racer.Play(1, 1, winning...)
		end := racer.Phase(1, "finished")
		Equal(t, []int{end.Seat(cat.ID).Place, end.Seat(ghost.ID).Place, end.Seat(ghost.ID).Left}, []int{1, 2, 0})
		Equal(t, []int{w.historyLength(ann.Player), w.historyLength(cat)}, []int{1, 1})
	})
}

func TestHistoryIsPagedAndExportedWhole(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, sockets := w.lobby(`{"countdown":0}`, "Ann")
		ann := sockets[0]
		var games []string
		for race := 1; race <= 23; race++ {
			start(race, ann)
			games = append(games, ann.Finish(race).Game)
		}
		first := w.Get(t, ann.Player, "/me").Want(t, http.StatusOK, games[3:]...)
		Equal(t, w.historyLength(ann.Player), 20)
		older := html.UnescapeString(regexp.MustCompile(`href="(/me\?from=\d+)"`).FindStringSubmatch(first.Body)[1])
		_, second, _ := strings.Cut(w.Get(t, ann.Player, older).Body, `id="history"`)
		Answer{Body: second}.Want(t, 0, games[:3]...).Without(t, games[3], "Older games")

		w.Get(t, ann.Player, "/me/export").Want(t, http.StatusOK, games...).Without(t, ann.Token)
		w.Get(t, stranger, "/me/export").Want(t, http.StatusUnauthorized)
	})
}

func TestRenamingAndDeletingReachEveryRecord(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		_, ann, bob := w.duel(Settings)
		ann.Play(1, 1, winning...)
		shared := bob.Finish(1).Game
		own := w.playDaily(ann.Player, "easy", "", 47).Game
		ghost := w.Submit(t, ann.Player, "/g/"+shared+"/ghost", "").Location(t)

		w.Submit(t, ann.Player, "/me/name", "name="+strings.Repeat("n", 25)).Want(t, http.StatusBadRequest, "at most 24")
		w.Submit(t, ann.Player, "/me/name", "name=Annie").Location(t)
		w.Get(t, stranger, "/g/"+shared).Want(t, http.StatusOK, "Annie won a race of 2")
		Equal(t, w.Leaders(t, today, "easy")[0].Name, "Annie")

		w.Submit(t, ann.Player, "/me/delete", "").Want(t, http.StatusOK, "Your data is deleted")
		w.Get(t, stranger, "/g/"+shared).Want(t, http.StatusOK, "Anonymous won a race of 2", "Bob").Without(t, "Annie", ann.ID)
		w.Get(t, stranger, "/g/"+own).Want(t, http.StatusNotFound)
		w.Get(t, stranger, ghost).Want(t, http.StatusNotFound)
		w.Post(t, ann.Player, "/api/v1/rooms", "").Want(t, http.StatusUnauthorized)
		Equal(t, len(w.Leaders(t, today, "easy")), 0)
		Equal(t, w.historyLength(bob.Player), 1)
	})
}

func TestAFinishSeenByTwoNodesCountsOnce(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		other := w.addNode()
		ann := w.NewPlayer(t, "Ann")
		room, socket := w.BeginDaily(t, ann, "easy", "")
		elsewhere := other.Sit(t, ann, room.Code)
		socket.Finish(1)
		elsewhere.Phase(1, "finished")
		// Reading makes each node finish its own recording.
		for _, n := range []*node{w.node, other, w.node} {
			n.Get(t, ann, "/daily/"+today+"/easy").Want(t, http.StatusOK, "1st of 1")
		}
		Equal(t, w.historyLength(ann), 1)
		w.wantTally(ann, "Easy", "1")
		w.wantStreak(ann, "1 day", "1 day")
	})
}
