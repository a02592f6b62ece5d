package room

import (
	"fmt"
	"go/build"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestOnlyThoseConnectedWhenTheCountdownEndsAreDealtIn(t *testing.T) {
	r := newTestRoom(t, Friends, "ann", "bob")
	r.do(Event{Kind: Configured, Player: "ann", Change: Change{Countdown: new(3)}})
	r.start()
	r.do(joining("cat"), leaving("bob"))
	r.want("illegal_move", moving("ann", 1, 1, "x2"))
	deadline, _ := r.Deadline()
	equal(t, deadline, r.Race.StartsAt)
	r.wait(3 * time.Second)
	r.do(joining("dan"))
	for player, dealtIn := range map[string]bool{"ann": true, "bob": false, "cat": true, "dan": false} {
		equal(t, r.Race.Racer(player) != nil, dealtIn)
	}
}

func TestARaceThatNoOneStaysForKeepsItsTypedSeed(t *testing.T) {
	r := newTestRoom(t, Friends, "ann")
	r.do(Event{Kind: Configured, Player: "ann", Change: Change{Countdown: new(3), Seed: new("617")}})
	r.start()
	r.do(leaving("ann"))
	r.wait(3 * time.Second)
	equal(t, []any{r.Phase, r.Next.Seed.String()}, []any{Lobby, "617"})
}

func TestAMoveIsTakenOnceAndInOrder(t *testing.T) {
	r := newTestRoom(t, Friends, "ann", "bob")
	r.start()
	r.play("ann", "x2")
	r.want("no change", moving("ann", 1, 1, "x2"))
	r.want("conflict", moving("ann", 1, 1, "x4"))
	r.want("out_of_order", moving("ann", 1, 3, "x4"))
	r.want("stale_race", moving("ann", 2, 2, "x4"))
	r.want("illegal_move", moving("ann", 1, 2, "x1"))
	r.play("ann", "x4", "d")
	r.want("illegal_move", moving("ann", 1, 4, "u"))
	r.resign("ann")
	r.want("illegal_move", moving("ann", 1, 4, "d"))
	equal(t, len(r.Race.Racer("ann").Moves), 3)
}

func TestPlacesGoByCountThenByWhoFirstReachedIt(t *testing.T) {
	for relaxed, want := range map[bool][]int{false: {2, 3, 1, 4, 4}, true: {2, 2, 1, 4, 4}} {
		r := newTestRoom(t, Friends, "ann", "bob", "cat", "dan", "eve")
		r.Next.Relaxed = relaxed
		r.start()
		r.play("ann", "x2")
		r.play("bob", "x2")
		r.play("ann", "u", "x2")
		r.play("cat", "x2", "x4")
		r.resign("ann", "bob", "cat", "dan", "eve")
		equal(t, r.places(), want)
	}
}

func TestTheTimeLimitEndsARaceEvenIfTheEventIsRefused(t *testing.T) {
	r := newTestRoom(t, Friends, "ann")
	r.start()
	equal(t, verdictOf(r.Apply(moving("ann", 1, 1, "x2"), r.Now.Add(time.Hour))), "illegal_move")
	ann := r.Race.Racer("ann")
	equal(t, []any{r.Phase, ann.Status, ann.StoppedAt}, []any{Finished, Timeout, 5 * time.Minute})
}

func TestASeriesGoesToASoleLeader(t *testing.T) {
	r := newTestRoom(t, Friends, "ann", "bob")
	r.Next.FirstTo = 2
	for _, winner := range []string{"ann", "", "bob", "bob"} {
		equal(t, r.Series.Champion, "")
		r.start()
		if winner != "" {
			r.play(winner, "x2")
		}
		r.resign("ann", "bob")
	}
	equal(t, r.Series, Series{Wins: map[string]int{"ann": 1, "bob": 2}, Champion: "bob"})
	r.start()
	equal(t, r.Series, Series{})
}

func TestAGuestStandsInUntilTheHostReturns(t *testing.T) {
	r := newTestRoom(t, Friends, "ann", "bob")
	r.do(r.starting("bob"), leaving("ann"))
	equal(t, []any{r.Phase, r.Seat("bob").Ready, r.Host}, []any{Lobby, true, "ann"})
	r.wait(Grace)
	equal(t, r.Host, "bob")
	r.want("forbidden", Event{Kind: Removed, Player: "bob", Target: "ann"})
	r.do(joining("ann"))
	equal(t, r.Host, "ann")
}

func TestARaceCanBeEndedOnlyOnceItsLastRacerHasBeenAwayAWhile(t *testing.T) {
	r := newTestRoom(t, Friends, "ann", "bob")
	r.start()
	r.resign("ann")
	end := Event{Kind: Ended, Player: "ann", Race: 1}
	r.want("race_running", end)
	r.do(leaving("bob"))
	r.want("race_running", r.starting("ann"))
	r.wait(Grace)
	r.do(end)
	equal(t, r.Race.Racer("bob").Status, Timeout)
}

func TestARemovedRacerIsPlacedLastAndKeptOut(t *testing.T) {
	r := newTestRoom(t, Friends, "ann", "bob")
	r.start()
	r.play("bob", "x2")
	r.do(Event{Kind: Removed, Player: "ann", Target: "bob"})
	r.want("removed", joining("bob"))
	r.resign("ann")
	equal(t, r.places(), []int{1, 2})
}

func TestAFullRoomGivesANewcomerTheSeatOfSomeoneWhoLeft(t *testing.T) {
	r := newTestRoom(t, Friends, "ann")
	for i := 1; i < MaxSeats; i++ {
		r.do(joining(fmt.Sprint("guest", i)))
	}
	r.want("full", joining("late"))
	r.do(leaving("guest7"), joining("late"), Event{Kind: Locked, Player: "ann", Locked: true})
	equal(t, r.Seat("guest7"), nil)
	r.want("locked", joining("stranger"))
}

func TestNamesThatLookAlikeAreNumbered(t *testing.T) {
	r := newTestRoom(t, Friends, "ann")
	for i, name := range []string{"ANN", "Ａｎｎ", "A\u200dnn", "Ann\u2800"} {
		id := fmt.Sprint(i)
		r.do(Event{Kind: Joined, Player: id, Name: name, Node: "node"})
		equal(t, r.Seat(id).Name, fmt.Sprintf("%s (%d)", name, i+2))
	}
	r.do(joining("anne"))
	equal(t, r.Seat("anne").Name, "anne")
}

func TestAnIdleRacerInAPublicRoomIsTimedOutButNotForAnOutage(t *testing.T) {
	r := newTestRoom(t, Friends, "ann")
	r.Public = true
	r.start()
	back := r.Now.Add(2 * time.Minute)
	equal(t, r.Apply(Event{Kind: Ticked, Recovered: back}, back), nil)
	r.wait(stallLimit - time.Second)
	equal(t, r.Phase, Racing)
	r.wait(time.Second)
	equal(t, r.Race.Racer("ann").Status, Timeout)
}

func TestABotIsRevealedByTheClockAndRunToItsEndAtTheFinish(t *testing.T) {
	r := newTestRoom(t, Friends, "ann")
	r.do(Event{Kind: BotAdded, Player: "ann", Target: "bot-club-1"})
	start := r.starting("ann")
	start.Scripts = map[string]*Script{"bot-club-1": testScript}
	r.do(start)
	r.wait(time.Second)
	equal(t, r.Race.Racer("bot-club-1").Left(), 47)
	r.resign("ann")
	equal(t, []any{r.Race.Racer("bot-club-1").Left(), r.places()}, []any{46, []int{2, 1}})
}

var testScript = &Script{
	Moves:   []TimedMove{{Move: moving("", 0, 0, "x2").Move, At: time.Second}, {Move: moving("", 0, 0, "x4").Move, At: time.Minute}},
	StopsAt: time.Minute,
}

func TestAFairRoomShowsNoRowThatTheSlowestRacerHasNotSeen(t *testing.T) {
	r := newTestRoom(t, Friends, "ann", "bob")
	r.Fair = true
	r.start()
	r.play("ann", "x2", "x4", "d")
	equal(t, len(r.Sights(Viewpoint{Player: "bob"})), 1)
	equal(t, len(r.Sights(Viewpoint{CountsOnly: true})), 0)
	board := r.Sights(Viewpoint{})[0]
	equal(t, []any{board.N, board.Held, board.HasChance}, []any{2, true, false})
	r.resign("bob")
	equal(t, r.Sights(Viewpoint{})[0].N, 3)
}

func TestPracticeAloneAllowsHintsRestartsAndUndoingADeal(t *testing.T) {
	for mode, verdict := range map[Mode]string{Practice: "", Friends: "forbidden", Ghost: "forbidden"} {
		r := newTestRoom(t, mode, "ann")
		r.start()
		r.play("ann", "x2", "x4", "d")
		r.want(verdict, Event{Kind: Restarted, Player: "ann", Race: 1, N: 4})
		equal(t, r.Race.IsAssisted(r.Race.Racer("ann")), verdict == "")
		r.want(verdict, Event{Kind: Hinted, Player: "ann", Race: 1})
	}
}

func TestADailyIsPlayedOnceAndOnlyWhileItIsOpen(t *testing.T) {
	r := newTestRoom(t, Daily, "ann")
	r.Day = DayOf(noon) - 2
	r.want("closed", r.starting("ann"))
	r.Day++
	r.want("full", joining("bob"))
	r.want("forbidden", Event{Kind: Configured, Player: "ann", Change: Change{Level: new("easy")}})
	r.start()
	r.resign("ann")
	r.want("closed", r.starting("ann"))
	equal(t, []bool{r.Race.IsRanked(), r.Race.IsSealed(r.Now), r.Race.IsSealed(r.Challenge().Opens())}, []bool{false, true, false})
}

func TestAnUnknownEventIsNeitherAppliedNorRefused(t *testing.T) {
	r := newTestRoom(t, Friends, "ann")
	equal(t, r.Apply(Event{Kind: "danced"}, r.Now), ErrUnknown)
}

func TestTheSearchForADealShortensTheCountdownToNoLessThanASecond(t *testing.T) {
	for searched, want := range map[time.Duration]time.Duration{0: 3 * time.Second, time.Second: 2 * time.Second, time.Minute: time.Second} {
		r := newTestRoom(t, Friends, "ann")
		r.Next.Countdown = 3 * time.Second
		start := r.starting("ann")
		start.Searched = searched
		r.do(start)
		equal(t, r.Race.StartsAt.Sub(r.Now), want)
	}
}

func TestTheFoldImportsOnlyTheEngine(t *testing.T) {
	own, err := build.ImportDir(".", 0)
	equal(t, err, nil)
	equal(t, slices.DeleteFunc(own.Imports, func(path string) bool { return !strings.Contains(path, "acesup") }),
		[]string{"github.com/acesup/acesup/engine"})
}

func TestAGameIsNamedOnlyOnceItIsRecorded(t *testing.T) {
	r := newTestRoom(t, Friends, "ann")
	r.start()
	r.resign("ann")
	equal(t, []any{r.ShownPhase(), r.ShownGame(), r.ShownSeed(r.Now), r.IsInUse(r.Now)}, []any{Racing, "", "", true})
	recorded := Event{Kind: Recorded, Game: "GAME1"}
	r.do(recorded)
	equal(t, []any{r.ShownPhase(), r.ShownGame(), r.ShownSeed(r.Now)}, []any{Finished, "GAME1", "2"})
	r.want("no change", recorded)

	unplayed := newTestRoom(t, Practice, "ann")
	unplayed.start()
	unplayed.resign("ann")
	equal(t, []any{unplayed.ShownPhase(), unplayed.ShownGame(), len(unplayed.Unrecorded)}, []any{Finished, "", 0})
}
