package app_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/results"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func (w *world) archive() *results.Archive { return results.New(w.store) }

// expireReplays expires every practice replay there is.
func (w *world) expireReplays() {
	archive := w.archive()
	for _, reader := range archive.Readers {
		Check(w.t, reader.CatchUp(w.t.Context()))
	}
	Check(w.t, archive.ExpireReplays(w.t.Context(), 0))
}

func (w *world) leaderNames(date string) (names []string) {
	for _, entry := range w.Leaders(w.t, date, "easy") {
		names = append(names, entry.Name)
	}
	return names
}

func TestAnUnlistedPlayerStaysOffTheLeaderboardsUntilPutBack(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann, bob := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Bob")
		playBoth := func() {
			w.playDaily(ann, "easy", "", 45)
			w.playDaily(bob, "easy", "", 47)
		}
		playBoth()
		Equal(t, w.leaderNames(today), []string{"Ann", "Bob"})
		Check(t, w.archive().SetListed(t.Context(), ann.ID, false))
		// Opening the finished room on a fresh node must not put the game back.
		w.stop()
		w.node = w.addNode()
		w.Sit(t, ann, w.Attempt(t, ann, "easy", "").Code).Settle()
		w.Skip(24 * time.Hour)
		playBoth()
		for _, date := range []string{today, tomorrow} {
			Equal(t, w.Leaders(t, date, "easy"), []Seat{{ID: bob.ID, Name: "Bob", Left: 47, Place: 1}})
		}
		w.wantStreak(ann, "2 days", "2 days")
		w.Get(t, ann, "/daily/"+tomorrow+"/easy").Want(t, http.StatusOK, "Unranked", "taken you off the leaderboards")

		Check(t, w.archive().SetListed(t.Context(), ann.ID, true))
		for _, date := range []string{today, tomorrow} {
			Equal(t, w.leaderNames(date), []string{"Ann", "Bob"})
		}
	})
}

func TestAPracticeReplayExpiresAndItsResultStays(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		practise := func(race int) string {
			socket := w.practise(ann, "level=hard")
			defer socket.Close()
			socket.PlayDownTo(race, 40+race)
			return socket.Finish(race).Game
		}
		old, daily := practise(1), w.playDaily(ann, "easy", "", 47).Game
		ghost := w.Submit(t, ann, "/g/"+old+"/ghost", "").Location(t)
		seed := w.AwaitGame(t, old).Seed
		w.Skip(3 * time.Hour)
		recent := practise(2)
		ownPage := func() string {
			return strings.ReplaceAll(w.Get(t, ann, "/me").Want(t, http.StatusOK, old, recent).Body, w.URL, "")
		}
		before := ownPage()

		w.stop()
		w.node = w.addNode(func(options *app.Options) { options.KeepPractice = 2 * time.Hour })
		Eventually(t, "the old replay expires", func() bool { return w.Get(t, ann, "/g/"+old).Status == http.StatusGone })
		w.Get(t, ann, ghost).Want(t, http.StatusNotFound)
		w.Get(t, ann, "/g/"+recent).Want(t, http.StatusOK)
		w.Get(t, ann, "/g/"+daily).Want(t, http.StatusOK)
		Equal(t, ownPage(), before)
		w.Get(t, ann, "/me/export").Want(t, http.StatusOK, old, recent).Without(t, `"`+seed+`"`)

		// The room's log still holds the old game, and a node that opens the room must not bring it back.
		w.stop()
		w.node = w.addNode()
		practise(3)
		w.wantTally(ann, "Hard", "3")
		w.Get(t, ann, "/g/"+old).Want(t, http.StatusGone, "still counts")

		Check(t, w.archive().SetListed(t.Context(), ann.ID, false))
		w.Submit(t, ann, "/me/delete", "").Want(t, http.StatusOK)
		if left := string(w.export()); strings.Contains(left, ann.ID) || strings.Contains(left, recent) {
			t.Errorf("a deleted player left this behind:\n%s", left)
		}
	})
}
