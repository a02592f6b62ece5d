package app_test

import (
	"net/http"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// askToMerge signs in by a code on a browser that has a player, and returns a press of the button that merges them.
func (w *world) askToMerge(present, stays Player) (press func() Answer) {
	w.t.Helper()
	link := w.Submit(w.t, present, "/signin/code", "back=/daily&code="+w.RecoveryCode(w.t, stays)).Location(w.t)
	form := hiddenFields(w.t, w.Get(w.t, present, link), "that is me too") + "&choice=merge"
	return func() Answer { return w.Submit(w.t, present, link, form) }
}

// merge returns the browser of the present player, once it has become the one who stays.
func (w *world) merge(present, stays Player) Player {
	w.t.Helper()
	return w.askToMerge(present, stays)().SignedIn(w.t, stays)
}

func TestAMergeCountsEachGameOnceAndTheEarlierAttemptStands(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann, phone := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Phone")
		w.playDaily(ann, "easy", yesterday, 47)
		w.SkipTo(today + "T12:10:00Z")
		w.playDaily(phone, "easy", "", 47)
		w.playDaily(ann, "hard", "", 47)
		rehearsed := []string{w.playDaily(ann, "easy", "", 44).Game, w.playDaily(phone, "hard", "", 44).Game}
		w.playDaily(phone, "hardest", "", 46)
		unstarted := w.Attempt(t, ann, "hardest", "")
		w.practise(phone, "level=easiest").PlayDownTo(1, 47)
		w.SkipTo(tomorrow + "T08:00:00Z")
		w.playDaily(phone, "easy", "", 47)
		w.wantStreak(ann, "2 days", "2 days")
		phonesCode, phonesKey := w.RecoveryCode(t, phone), w.AddPasskey(t, phone, "phone")

		w.Get(t, phone, w.Submit(t, ann, "/me/link", "").Location(t)).Want(t, http.StatusOK, "who has 4 games", "ends as it stands")
		press := w.askToMerge(phone, ann)
		for range 2 {
			answer := press()
			Equal(t, answer.Location(t), "/daily")
			w.wantStreak(answer.SignedIn(t, ann), "3 days", "3 days")
		}
		Equal(t, w.historyLength(ann), 6)
		for level, left := range map[string]int{"easy": 47, "hard": 47, "hardest": 46} {
			Equal(t, w.Leaders(t, today, level), []Seat{{ID: ann.ID, Name: "Ann", Left: left, Place: 1}})
		}
		for level, played := range map[string]string{"Easiest": "1", "Easy": "3", "Hard": "1", "Hardest": "1"} {
			w.wantTally(ann, level, played)
		}
		for _, game := range rehearsed {
			w.Get(t, ann, "/g/"+game).Want(t, http.StatusNotFound)
		}
		for _, level := range []string{"easy", "hardest"} {
			w.Post(t, ann, "/api/v1/daily/"+level, `{"date":"`+today+`"}`).Want(t, http.StatusGone, "one attempt")
		}
		w.Get(t, ann, "/r/"+unstarted.Code).Want(t, http.StatusNotFound)
		w.Sit(t, ann, w.Attempt(t, ann, "hard", today).Code).Phase(1, "finished")

		Equal(t, w.knows(t, phone), false)
		w.Recover(t, phonesCode).Want(t, http.StatusUnauthorized)
		w.UsePasskey(t, stranger, phonesKey).Want(t, http.StatusUnauthorized)
		Answer{Body: string(w.export())}.Without(t, phone.ID, "Phone")
	})
}

func TestAMergeTakesRacesGhostsAndCupsAlong(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, sockets := w.lobby(`{"level":"hardest","countdown":0,"rounds":1}`, "Phone", "Bob")
		phone, bob, ann := sockets[0].Player, sockets[1].Player, w.NewPlayer(t, "Ann")
		end := playCupRound(1, sockets[0], sockets...)
		ghost := w.Submit(t, phone, "/g/"+end.Game+"/ghost", "").Location(t)
		challenge, own := w.RaceGhost(t, bob, ghost), w.RaceGhost(t, ann, ghost)
		w.awaitPage(phone, "/me", own)
		w.awaitPage(phone, "/me", challenge)

		// The ghost's link outlasts a second merge too.
		cat := w.NewPlayer(t, "Cat")
		w.merge(w.merge(phone, ann), cat)
		w.Get(t, stranger, "/g/"+end.Game).Want(t, http.StatusOK, "Cat won a race of 2")
		w.Get(t, stranger, "/cup/"+end.Cup.ID+".csv").Want(t, http.StatusOK, "1,Cat,100", "2,Bob,50")
		w.Get(t, bob, ghost).Want(t, http.StatusOK, `Race <bdi translate="no">Cat`)
		w.Get(t, bob, "/api/v1/games/"+challenge).Want(t, http.StatusOK, "ghost-"+cat.ID)
		w.awaitPage(cat, "/me", challenge).Want(t, http.StatusOK, end.Cup.ID)
		w.Get(t, cat, ghost).Want(t, http.StatusOK, challenge).Without(t, own)
		Equal(t, []int{w.historyLength(cat), w.historyLength(bob)}, []int{2, 2})

		w.Submit(t, cat, "/me/delete", "").Want(t, http.StatusOK)
		w.Get(t, bob, ghost).Want(t, http.StatusNotFound)
		Answer{Body: string(w.export())}.Without(t, `"ghosts/`, `"ghost/`)
	})
}

func TestAMergeWaitsForGamesWhoseClocksAreRunning(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		_, phone, bob := w.duel(Settings)
		ann := w.NewPlayer(t, "Ann")
		press := w.askToMerge(phone.Player, ann)
		resign(1, phone)
		press().Want(t, http.StatusBadRequest, "still on", `value="merge" checked`)
		bob.Finish(1)

		_, earlier := w.BeginDaily(t, phone.Player, "easy", "")
		_, later := w.BeginDaily(t, ann, "easy", "")
		press().Want(t, http.StatusBadRequest, "still on")
		earlier.PlayDownTo(1, 47)
		earlier.Finish(1)
		press().Want(t, http.StatusBadRequest, "on another device")
		later.PlayDownTo(1, 44)
		later.Finish(1)
		press().Location(t)
		Equal(t, w.Leaders(t, today, "easy"), []Seat{{ID: ann.ID, Name: "Ann", Left: 47, Place: 1}})
		Equal(t, w.historyLength(ann), 2)
	})
}

func TestAMergeThatFailsIsFinishedByPressingAgain(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann, phone := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Phone")
		_, mend := w.hinder("games/"+ann.ID, false)
		w.playDaily(phone, "easy", "", 47)
		press := w.askToMerge(phone, ann)
		press().Want(t, http.StatusServiceUnavailable)
		mend()
		w.wantStreak(press().SignedIn(t, ann), "1 day", "1 day")
		Equal(t, w.Leaders(t, today, "easy"), []Seat{{ID: ann.ID, Name: "Ann", Left: 47, Place: 1}})
	})
}

func TestAMergeDoesNotPutAnUnlistedPlayerBack(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann, phone := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Phone")
		w.playDaily(phone, "easy", "", 47)
		Check(t, w.archive().SetListed(t.Context(), phone.ID, false))
		w.wantStreak(w.merge(phone, ann), "1 day", "1 day")
		Equal(t, len(w.Leaders(t, today, "easy")), 0)
	})
}

func TestAPlayerWithAnotherWayInIsKeptApartUnlessAsked(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann, bob := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Bob")
		w.playDaily(bob, "easy", "", 47)
		link := w.Submit(t, bob, "/signin/code", "code="+w.RecoveryCode(t, ann)).Location(t)
		w.Get(t, bob, link).Want(t, http.StatusOK, `value="merge" checked`, "no other way in")
		bobsCode := w.RecoveryCode(t, bob)
		page := w.Get(t, bob, link).Want(t, http.StatusOK, `value="leave" checked`, "recovery code stop working")
		browser := w.Submit(t, bob, link, hiddenFields(t, page, "that is me")+"&choice=leave").SignedIn(t, ann)
		Equal(t, []any{w.historyLength(browser), w.knows(t, bob), w.historyLength(w.recovered(t, bobsCode))}, []any{0, false, 1})
	})
}
