package app_test

import (
	"net/http"
	"testing"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestAGhostsSenderLearnsWhoRacedIt(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, ann, bob := w.duel(Settings)
		ann.Play(1, 1, "x2")
		resign(1, ann)
		link := w.Submit(t, ann.Player, "/g/"+bob.Finish(1).Game+"/ghost", "").Location(t)
		otherDeal := w.practise(ann.Player, "level=hard&seed=3")
		otherDeal.PlayDownTo(1, 47)
		otherLink := w.Submit(t, ann.Player, "/g/"+otherDeal.Finish(1).Game+"/ghost", "").Location(t)
		zelda := w.NewPlayer(t, "Zelda")
		w.Get(t, zelda, link).Want(t, http.StatusOK, "will see your name and how you played")

		own := w.RaceGhost(t, ann.Player, link)
		lost := w.RaceGhost(t, zelda, link)
		won := w.RaceGhost(t, zelda, link, "x2", "x4")
		w.awaitPage(ann.Player, link, lost)
		w.awaitPage(ann.Player, link, won).
			Want(t, http.StatusOK, "Your ghost beat \u2068Zelda", "Zelda\u2069 beat your ghost", "They left 46 cards · not their first try", lost).
			Without(t, own, "48 cards · not their first try")
		w.Get(t, ann.Player, "/me").Want(t, http.StatusOK, won, lost)
		w.Get(t, ann.Player, "/").Want(t, http.StatusOK, "Zelda\u2069 beat your ghost")
		w.Get(t, ann.Player, otherLink).Want(t, http.StatusOK, "No one yet")
		w.Get(t, bob.Player, link).Without(t, "Zelda", won)
		w.Skip(3 * 24 * time.Hour)
		w.Get(t, ann.Player, "/").Without(t, "Zelda")

		w.Submit(t, zelda, "/me/delete", "").Want(t, http.StatusOK)
		w.Get(t, ann.Player, link).Want(t, http.StatusOK, "No one yet")
		Answer{Body: string(w.export())}.Without(t, "challenges/")

		w.awaitPage(ann.Player, "/me", w.RaceGhost(t, bob.Player, link))
		w.Submit(t, ann.Player, "/me/delete", "").Want(t, http.StatusOK)
		Answer{Body: string(w.export())}.Without(t, "challenges/")
	})
}
