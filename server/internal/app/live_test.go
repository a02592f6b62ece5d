package app_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
)

const publicSettings = `{"level":"hardest","seed":"2","countdown":0,"public":true}`

func TestOnlyRunningPublicRacesAreListed(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		private, _, _ := w.duel(Settings)
		waiting, _ := w.lobby(publicSettings, "Cat")
		w.Get(t, stranger, "/watch?follow=1").Want(t, http.StatusOK, "No public race is on")
		popular, ann, bob := w.duel(publicSettings)
		quiet, _, _ := w.duel(publicSettings)
		w.Get(t, stranger, "/watch").Want(t, http.StatusOK, popular.WatchCode, quiet.WatchCode).
			Without(t, private.WatchCode, waiting.WatchCode, popular.Code, quiet.Code)

		best := func(room Room) func() bool {
			return func() bool {
				return strings.Contains(w.Get(t, stranger, "/watch?follow=1").Location(t), room.WatchCode)
			}
		}
		w.Watch(t, stranger, popular.WatchCode)
		Eventually(t, "the watched race is the best", best(popular))
		resign(1, ann, bob)
		Eventually(t, "the other race is the best", best(quiet))
	})
}

func TestRacersSeeTheAudienceOfAllNodes(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, _ := w.duel(Settings)
		audience := func(size int) {
			ann.Await("the audience", func(m Message) bool { return m.Type == "audience" && m.Audience == size })
		}
		overlay := w.Dial(t, stranger, room.WatchCode, "?watch=1&overlay=1")
		first := w.Watch(t, stranger, room.WatchCode)
		w.addNode().Watch(t, stranger, room.WatchCode)
		audience(2)
		first.Close()
		audience(1)

		ann.Play(1, 1, "x2")
		overlay.Count(ann.ID, 47)
		Equal(t, count(overlay.All(), boardsOf(ann.ID)), 0)
		Equal(t, w.Get(t, stranger, "/r/"+room.Code+"/overlay").Location(t), "/r/"+room.WatchCode+"/overlay")
	})
}

func TestAStallingRacerIsWarnedThenTimedOut(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, patient, _ := w.duel(Settings)
		_, ann, bob := w.duel(publicSettings)
		ann.Play(1, 1, "x2")
		bob.Play(1, 1, "x2")
		w.Skip(46 * time.Second)
		warned := func(m Message) bool { return m.Type == "progress" && m.Seat(bob.ID).StallsAt > 0 }
		bob.Await("a warning", warned)

		// Shuttling, undoing and redoing are not progress. A new lowest count is.
		bob.Play(1, 2, "m12", "m21", "u", "u", "u", "x2")
		ann.Play(1, 2, "x4")
		w.Skip(15 * time.Second)
		ann.Await("a time-out", func(m Message) bool { return m.Seat(bob.ID).Status == "timeout" })
		Equal(t, ann.Sync().Seat(ann.ID).Status, "playing")
		Equal(t, patient.Sync().Seat(patient.ID).Status, "playing")
	})
}
