package room

import (
	"fmt"
	"testing"
	"time"
)

func TestAPresenterTakesNoSeatAndIsNotDealtIn(t *testing.T) {
	r := newTestRoom(t, Presented, "host")
	r.want("forbidden", r.starting("host"))
	for i := range MaxSeats {
		r.do(joining(fmt.Sprint("pupil", i)))
	}
	r.want("full", joining("late"))
	r.want("forbidden", r.byHost(HandedOver, "pupil0"))
	r.start()
	equal(t, []any{len(r.Race.Racers), r.Race.Racer("host") == nil}, []any{MaxSeats, true})
}

func TestAPresenterWhoReloadsAsTheRaceBeginsIsNotDealtIn(t *testing.T) {
	r := newTestRoom(t, Presented, "host", "ann")
	r.Next.Countdown = time.Second
	r.start()
	r.do(leaving("host"))
	r.wait(time.Second)
	r.do(joining("host"))
	equal(t, len(r.Race.Racers), 1)
}

func TestAPresenterSeesNoBoardWhileAnyoneIsPlaying(t *testing.T) {
	r := newTestRoom(t, Presented, "host", "ann", "bob")
	r.start()
	r.resign("ann")
	presenter := Viewpoint{Player: "host", Followed: []string{"ann"}}
	equal(t, []int{len(r.Sights(presenter)), len(r.Sights(Viewpoint{}))}, []int{0, 2})
	r.resign("bob")
	equal(t, len(r.Sights(presenter)), 2)
}

func TestPlayersWaitLongForAPresenterButNotForEver(t *testing.T) {
	r := newTestRoom(t, Presented, "host")
	r.do(leaving("host"))
	r.wait(12 * time.Hour)
	r.do(joining("ann"))
	r.wait(PresenterGrace - time.Second)
	r.do(joining("bob"))
	equal(t, r.Host, "host")
	r.wait(time.Second)
	equal(t, r.Host, "ann")
	r.do(joining("host"))
	equal(t, r.Host, "host")
}

func TestAnEventIsOpenWhileItIsInUse(t *testing.T) {
	r := newCup(t, Presented, 1, "host", "ann", "bob")
	wantOpen := func(after time.Duration, want bool) {
		t.Helper()
		equal(t, r.IsOpenEvent(r.Now.Add(after)), want)
	}
	wantOpen(time.Hour, true)
	r.do(Event{Kind: Locked, Player: "host", Locked: true})
	wantOpen(0, false)
	r.do(Event{Kind: Locked, Player: "host"}, leaving("host"))
	wantOpen(time.Minute, true)
	wantOpen(PresenterGrace, false)
	r.do(joining("host"))
	r.round(annWins)
	wantOpen(time.Minute, true)
	wantOpen(time.Hour, false)
	equal(t, newTestRoom(t, Friends, "ann").IsOpenEvent(noon), false)
}
