package room

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"
)

// newCup is relaxed, so that equal counts tie.
func newCup(t *testing.T, mode Mode, rounds int, players ...string) testRoom {
	r := newTestRoom(t, mode, players...)
	r.do(Event{Kind: Configured, Player: r.Host, Change: Change{Rounds: &rounds, Relaxed: new(true)}})
	return r
}

// finishWith has each racer discard up to two cards and resign.
func (r testRoom) finishWith(discards map[string]int) {
	r.t.Helper()
	for _, player := range slices.Sorted(maps.Keys(discards)) {
		r.play(player, []string{"x2", "x4"}[:discards[player]]...)
		r.resign(player)
	}
}

func (r testRoom) round(discards map[string]int) {
	r.t.Helper()
	r.start()
	r.finishWith(discards)
	r.do(Event{Kind: Recorded, Game: r.Race.ID})
}

func (r testRoom) byHost(kind Kind, target string) Event {
	return Event{Kind: kind, Player: r.Host, Race: r.Race.Number, Target: target, Name: "Teal Fox"}
}

func (r testRoom) setting(change Change) Event {
	return Event{Kind: Configured, Player: r.Host, Change: change}
}

func (r testRoom) wantTable(rows ...string) {
	r.t.Helper()
	var got []string
	cup, _ := r.ShownCup()
	for _, total := range cup.Table() {
		got = append(got, fmt.Sprint(total.Place, " ", total.ID, " ", total.Points))
	}
	equal(r.t, got, rows)
}

func (r testRoom) wantRound(round int, isOver bool) {
	r.t.Helper()
	cup, got := r.ShownCup()
	equal(r.t, []any{got, cup.IsOver()}, []any{round, isOver})
}

var annWins, bobWins = map[string]int{"ann": 1, "bob": 0}, map[string]int{"ann": 0, "bob": 2}

func TestARoundCountsOnceItsGameCanBeRead(t *testing.T) {
	r := newCup(t, Friends, 1, "ann", "bob")
	r.start()
	r.wantRound(1, false)
	r.finishWith(annWins)
	r.wantRound(1, false)
	r.wantTable()
	r.do(Event{Kind: Recorded, Game: r.Race.ID})
	r.wantRound(1, true)
	r.wantTable("1 ann 100", "2 bob 50")
}

func TestAStartAfterTheLastRoundBeginsANewCupAndBothAreStored(t *testing.T) {
	r := newCup(t, Friends, 1, "ann", "bob")
	r.round(annWins)
	first := r.Cup
	r.start()
	r.wantTable()
	equal(t, r.UnstoredCups(), []*Cup{first, r.Cup})
	r.want("no change", Event{Kind: CupStored, Target: first.ID, N: first.Version - 1})
	r.do(Event{Kind: CupStored, Target: first.ID, N: first.Version}, Event{Kind: CupStored, Target: r.Cup.ID, N: r.Cup.Version})
	equal(t, len(r.UnstoredCups()), 0)

	r.finishWith(bobWins)
	r.do(r.setting(Change{Rounds: new(0)}))
	r.start()
	equal(t, []any{r.Cup == nil, r.Race.Cup, len(r.UnstoredCups())}, []any{true, "", 1})
}

func TestEqualPointsGoByCardsLeft(t *testing.T) {
	r := newCup(t, Friends, 2, "ann", "bob")
	r.round(annWins)
	r.round(bobWins)
	r.wantTable("1 bob 150", "2 ann 150")
	equal(t, Champion(r.Cup.Table()), "bob")
	r.round(map[string]int{"ann": 1, "bob": 1})
	equal(t, Champion(r.Cup.Table()), "")
}

func TestSettingsCanLengthenOrShortenACupButNotEndIt(t *testing.T) {
	r := newCup(t, Friends, 5, "ann", "bob")
	r.round(annWins)
	for _, change := range []Change{{Rounds: new(1)}, {Rounds: new(0)}, {FirstTo: new(3)}, {Rounds: new(13)}, {FinishWithin: new(-1)}} {
		r.want("bad_request", r.setting(change))
	}
	r.do(r.setting(Change{Rounds: new(2), FirstTo: new(0)}))
	r.round(annWins)
	r.wantRound(2, true)
	r.wantTable("1 ann 200", "2 bob 100")

	r.want("bad_request", r.setting(Change{Rounds: new(2), FirstTo: new(2)}))
	r.do(r.setting(Change{FirstTo: new(2)}))
	equal(t, []int{r.Next.Rounds, r.Next.FirstTo}, []int{0, 2})
	r.do(r.setting(Change{Rounds: new(4)}))
	equal(t, []int{r.Next.Rounds, r.Next.FirstTo, r.Cup.Rounds}, []int{4, 0, 2})

	practice := newTestRoom(t, Practice, "ann")
	practice.want("bad_request", practice.setting(Change{Rounds: new(2)}))
}

func TestAVoidedRoundIsPlayedAgain(t *testing.T) {
	r := newCup(t, Friends, 2, "ann", "bob")
	r.round(annWins)
	r.start()
	r.play("bob", "x2")
	r.do(r.byHost(RoundVoided, ""))
	equal(t, []any{r.Phase, len(r.Unrecorded)}, []any{Lobby, 0})
	r.wantRound(1, false)

	r.round(bobWins)
	r.do(r.setting(Change{FirstTo: new(3)}), r.byHost(RoundVoided, ""))
	r.wantTable("1 ann 100", "2 bob 50")
	r.round(annWins)
	r.wantRound(2, true)
	r.wantTable("1 ann 200", "2 bob 100")
}

func TestEndingACupLeavesOutTheRoundThatIsOn(t *testing.T) {
	for countdown, phase := range map[time.Duration]Phase{0: Finished, time.Second: Lobby} {
		r := newCup(t, Friends, 3, "ann", "bob")
		r.round(annWins)
		r.Next.Countdown = countdown
		r.start()
		r.do(r.byHost(CupEnded, ""))
		equal(t, r.Phase, phase)
		r.wantRound(1, true)
		r.want("no change", r.byHost(RoundVoided, ""))
		r.wantTable("1 ann 100", "2 bob 50")
	}
}

func TestAHostsActionIsHarmlessTwiceOrLateAndRefusedFromOthers(t *testing.T) {
	for _, kind := range []Kind{RoundEnded, RoundVoided, CupEnded, Masked, Removed} {
		r := newCup(t, Presented, 4, "host", "ann", "bob")
		r.round(annWins)
		r.start()
		action := r.byHost(kind, "bob")
		fromGuest := action
		fromGuest.Player = "ann"
		r.want("forbidden", fromGuest)
		r.do(action)
		r.want("no change", action)
		if r.Running() {
			r.do(r.byHost(RoundEnded, ""))
		}
		r.start()
		r.want("no change", action)
	}
}

func TestOnlyAHostWhoIsNotPlayingEndsARoundAndBotsStopToo(t *testing.T) {
	r := newCup(t, Friends, 1, "ann", "bob")
	r.AddBot("bot-club-1")
	start := r.starting("ann")
	start.Scripts = map[string]*Script{"bot-club-1": testScript}
	r.do(start)
	r.want("race_running", r.byHost(RoundEnded, ""))
	r.resign("ann")
	r.play("bob", "x2")
	r.do(r.byHost(RoundEnded, ""), Event{Kind: Recorded, Game: r.Race.ID})
	r.wantTable("1 bob 100", "2 ann 50", "2 bot-club-1 50")
}

func TestLeavingLosesNoPointsAndRemovalChangesNoOneElses(t *testing.T) {
	r := newCup(t, Friends, 3, "ann", "bob", "cat")
	r.round(map[string]int{"ann": 0, "bob": 1, "cat": 2})
	r.do(leaving("cat"))
	r.wait(time.Minute)
	r.start()
	r.do(Event{Kind: Joined, Player: "dan", Name: "Cat", Node: "node"})
	r.finishWith(annWins)
	r.do(Event{Kind: Recorded, Game: r.Race.ID})
	r.wantTable("1 ann 133", "2 bob 117", "3 cat 100")
	equal(t, []any{r.Seat("cat") == nil, r.Departed["cat"].Name, r.Seat("dan").Name}, []any{true, "cat", "Cat (2)"})

	r.do(r.byHost(Removed, "bob"), r.byHost(Removed, "cat"))
	r.wantTable("1 ann 133")
	r.do(r.byHost(Readmitted, "bob"), r.byHost(Readmitted, "cat"), joining("bob"), Event{Kind: Deleted, Player: "cat"})
	r.wantTable("1 ann 133", "2 bob 117", "3 cat 100")
	equal(t, []any{len(r.Departed), r.Departed["cat"].Name}, []any{1, Anonymous})

	r.round(map[string]int{"ann": 0, "bob": 2, "dan": 1})
	r.do(r.byHost(Removed, "bob"))
	r.wantTable("1 bob 217", "2 ann 166", "3 cat 100", "4 dan 67")
}

func TestAReplacedNameSticks(t *testing.T) {
	r := newCup(t, Friends, 2, "ann", "bob", "cat")
	r.do(r.byHost(Masked, "bob"), r.byHost(Masked, "cat"))
	r.want("forbidden", r.byHost(Masked, "ann"))
	r.do(leaving("bob"))
	r.wait(time.Minute)
	r.start()
	r.do(joining("bob"), Event{Kind: Renamed, Player: "cat", Name: "rude"})
	equal(t, []string{r.Seat("bob").Name, r.Seat("cat").Name}, []string{"Teal Fox", "Teal Fox (2)"})
	equal(t, r.Cup.Masked, map[string]bool{"bob": true, "cat": true})
	r.do(Event{Kind: Deleted, Player: "cat"})
	equal(t, r.Seat("cat").Name, Anonymous)
}

func TestAStandInCannotReopenACupThatIsOver(t *testing.T) {
	r := newCup(t, Friends, 1, "ann", "bob")
	r.round(annWins)
	r.do(leaving("ann"))
	r.wait(Grace)
	equal(t, r.Host, "bob")
	r.want("no change", r.byHost(RoundVoided, ""))
	r.wantTable("1 ann 100", "2 bob 50")
}

func TestWinsOfAVoidRoundOrAPastCupCountForNoSeries(t *testing.T) {
	r := newCup(t, Friends, 2, "ann", "bob")
	r.round(annWins)
	r.round(annWins)
	r.do(r.byHost(RoundVoided, ""))
	equal(t, r.Series.Wins, map[string]int{"ann": 1})
	r.round(annWins)
	r.do(r.setting(Change{FirstTo: new(2)}))
	r.round(annWins)
	equal(t, r.Series, Series{Wins: map[string]int{"ann": 1}})
}

func TestABotThatTakesTheIDOfARemovedOneIsInTheTable(t *testing.T) {
	r := newCup(t, Friends, 2, "ann", "bob")
	r.round(annWins)
	r.do(r.byHost(BotAdded, "bot-club-1"), r.byHost(Removed, "bot-club-1"), r.byHost(BotAdded, "bot-club-1"))
	start := r.starting("ann")
	start.Scripts = map[string]*Script{"bot-club-1": {}}
	r.do(start)
	r.finishWith(annWins)
	equal(t, len(r.Cup.Table()), 3)
}
