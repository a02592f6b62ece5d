package room

import (
	"testing"
	"time"
)

func (r testRoom) finishAndRecord(players ...string) {
	r.t.Helper()
	r.resign(players...)
	r.do(Event{Kind: Recorded, Game: r.Race.ID})
}

func TestTheHostGetsTheRoomBackEvenAfterAStandInsRace(t *testing.T) {
	for isFormat1, want := range map[bool]string{false: "ann", true: "bob"} {
		r := newTestRoom(t, Friends, "ann", "bob")
		r.do(leaving("ann"))
		r.wait(Grace)
		start := r.starting("bob")
		start.IsFormat1 = isFormat1
		r.do(start, joining("ann"))
		equal(t, r.Host, want)
	}
}

func TestChangingTheSeriesKeepsItsWins(t *testing.T) {
	r := newTestRoom(t, Friends, "ann", "bob")
	r.Next.FirstTo = 1
	r.start()
	r.play("bob", "x2")
	r.resign("ann", "bob")
	equal(t, r.Series.Champion, "bob")
	r.do(Event{Kind: Configured, Player: "ann", Change: Change{FirstTo: new(3)}})
	r.start()
	equal(t, r.Series, Series{Wins: map[string]int{"bob": 1}})
}

func TestARemovedPlayerCanBeLetBackIn(t *testing.T) {
	r := newTestRoom(t, Friends, "ann", "bob", "cat")
	r.do(Event{Kind: Removed, Player: "ann", Target: "bob"}, Event{Kind: Locked, Player: "ann", Locked: true})
	equal(t, r.BannedNames, map[string]string{"bob": "bob"})
	r.want("forbidden", Event{Kind: Readmitted, Player: "cat", Target: "bob"})
	r.do(Event{Kind: Readmitted, Player: "ann", Target: "bob"}, joining("bob"))
}

func TestANewBotDoesNotTakeOverARemovedBotsResult(t *testing.T) {
	r := newTestRoom(t, Friends, "ann")
	r.AddBot("bot-club-1")
	start := r.starting("ann")
	start.Scripts = map[string]*Script{"bot-club-1": testScript}
	r.do(start)
	r.resign("ann")
	r.do(Event{Kind: Removed, Player: "ann", Target: "bot-club-1"})
	id, _ := r.NextBotID("club")
	equal(t, id, "bot-club-2")
}

func TestAHostWhoHasFinishedCanGiveAnIdleFriendALastCall(t *testing.T) {
	r := newTestRoom(t, Friends, "ann", "bob")
	r.Next.Relaxed = true
	r.start()
	endSoon := Event{Kind: EndingSoon, Player: "ann", Race: 1}
	r.want("race_running", endSoon)
	r.resign("ann")
	r.want("forbidden", Event{Kind: EndingSoon, Player: "bob", Race: 1})
	r.do(endSoon)
	equal(t, r.Race.EndsAt(), r.Now.Add(lastCall))
	r.want("no change", endSoon)
	r.play("bob", "x2")
	r.wait(lastCall)
	equal(t, []any{r.Phase, r.Race.Racer("bob").Status, r.places()}, []any{Finished, Timeout, []int{2, 1}})
}

func TestAPlayerWhoReloadsAsTheCountdownEndsIsDealtIn(t *testing.T) {
	for away, dealtIn := range map[time.Duration]bool{2 * time.Second: true, 2 * Grace: false} {
		r := newTestRoom(t, Friends, "ann", "bob")
		r.Next.Countdown = 3 * time.Second
		r.start()
		r.wait(2 * time.Second)
		r.do(leaving("bob"))
		r.wait(away)
		r.do(joining("bob"))
		equal(t, r.Race.Racer("bob").IsPlaying(), dealtIn)
	}
}

func TestALockedRoomAdmitsARegularWhoMissedARace(t *testing.T) {
	r := newTestRoom(t, Friends, "ann", "bob")
	r.do(leaving("bob"))
	r.wait(time.Minute)
	r.start()
	equal(t, r.Seat("bob"), nil)
	r.do(Event{Kind: Locked, Player: "ann", Locked: true}, joining("bob"))
	r.want("locked", joining("cat"))
}

func startedMatch(t *testing.T, countdown time.Duration) testRoom {
	r := newTestRoom(t, QuickMatch, "ann", "bob")
	r.Next.Countdown = countdown
	start := r.starting("")
	start.ByRoom = true
	r.do(start)
	return r
}

func TestAQuickMatchIsPlayedAgainOnlyIfAllWhoStayAskForIt(t *testing.T) {
	for _, order := range [][]string{{"ann", "bob"}, {"bob", "ann"}} {
		r := startedMatch(t, 0)
		r.finishAndRecord("ann", "bob")
		r.do(r.starting(order[0]))
		equal(t, r.Phase, Finished)
		r.do(r.starting(order[1]))
		_, alone, starts := r.SelfStart()
		equal(t, []any{r.Phase, alone, starts}, []any{Lobby, false, true})
	}
}

func TestAQuickMatchWhoseRivalLeavesInTheCountdownLooksForAnother(t *testing.T) {
	r := startedMatch(t, 5*time.Second)
	r.do(leaving("bob"))
	r.wait(5 * time.Second)
	at, alone, _ := r.SelfStart()
	equal(t, []any{r.Phase, alone, at}, []any{Lobby, true, r.Now.Add(waitBeforeBots)})
}

func TestALeaverHoldsAPublicRacesBoardsOnlyBriefly(t *testing.T) {
	r := startedMatch(t, 0)
	r.do(leaving("bob"))
	r.play("ann", "x2", "x4", "d")
	r.wait(stallWarning - time.Second)
	r.do(joining("bob"))
	r.wait(2 * time.Second)
	equal(t, r.PublicSights()[0].Held, true)
	r.do(leaving("bob"))
	r.wait(stallWarning)
	equal(t, []any{r.PublicSights()[0].Held, r.Race.Racer("bob").Status}, []any{false, Timeout})
}

func TestHelpThatIsFirstTakenAfterADealForfeitsTheGame(t *testing.T) {
	hint := Event{Kind: Hinted, Player: "ann", Race: 1}
	for name, c := range map[string]struct {
		before, after []Event
		forfeited     bool
	}{
		"a late hint":          {nil, []Event{hint}, true},
		"a restart":            {nil, []Event{{Kind: Restarted, Player: "ann", Race: 1, N: 4}}, true},
		"hints from the start": {[]Event{hint}, []Event{moving("ann", 1, 4, "u")}, false},
	} {
		r := newTestRoom(t, Practice, "ann")
		r.start()
		r.do(c.before...)
		r.play("ann", "x2", "x4", "d")
		r.do(c.after...)
		equal(t, []any{name, r.Race.Racer("ann").Forfeited}, []any{name, c.forfeited})
	}
}

func TestTryingAgainWithoutAMoveOfOnesOwnIsNoGame(t *testing.T) {
	r := newTestRoom(t, Practice, "ann")
	start := r.starting("ann")
	start.Opening = append(start.Opening, testScript.Moves[0].Move)
	r.do(start)
	r.resign("ann")
	equal(t, len(r.Unrecorded), 0)
}

func TestADeletedHostLeavesAnAnonymousSeatAndPassesTheRoomOn(t *testing.T) {
	r := newTestRoom(t, Friends, "ann", "bob")
	r.start()
	r.do(Event{Kind: Deleted, Player: "ann"})
	equal(t, []any{r.Seat("ann").Name, r.Race.Racer("ann").Status, r.Owner, r.Host, r.HasOldNames()}, []any{Anonymous, Resignation, "bob", "bob", true})
	r.want("removed", joining("ann"))
	r.want("no change", Event{Kind: Snapshot})
	equal(t, []bool{r.HasOldNames(), r.BelongsTo("bob")}, []bool{false, false})
}

func TestARivalWhoReloadsIsNotDealtIntoARematchUnasked(t *testing.T) {
	r := startedMatch(t, 0)
	r.finishAndRecord("ann", "bob")
	r.do(r.starting("ann"), leaving("bob"), joining("bob"))
	equal(t, r.Phase, Finished)
	r.do(leaving("bob"))
	deadline, _ := r.Deadline()
	equal(t, deadline, r.Now.Add(Grace))
	r.wait(Grace)
	equal(t, r.Phase, Lobby)
}

func TestSomeoneWhoHasSeenTheBoardsIsNotDealtInLate(t *testing.T) {
	r := newTestRoom(t, Friends, "ann")
	r.start()
	r.do(joining("bob"), leaving("bob"), joining("bob"))
	equal(t, r.Race.Racer("bob"), nil)
}

func TestTheRoomOfADeletedOwnerGoesToWhoeverComesNext(t *testing.T) {
	r := newTestRoom(t, Friends, "ann")
	r.do(Event{Kind: Deleted, Player: "ann"}, joining("bob"))
	equal(t, []string{r.Owner, r.Host}, []string{"bob", "bob"})
}
