package room

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func (r testRoom) wantMay(player, actions string) {
	r.t.Helper()
	equal(r.t, strings.Join(r.May(player, r.Now), " "), actions)
}

func TestEachModeOffersItsOwnActions(t *testing.T) {
	const unlocking = "remove rename hand_over add_bot react"
	const managing = "lock " + unlocking
	const afterARace = "start settings lock remove rename hand_over add_bot make_group react"
	for mode, want := range map[Mode][3]string{
		Friends:    {"start settings " + managing, "settings " + managing, afterARace},
		AgainstBot: {managing, "settings " + managing, "start settings " + managing},
		QuickMatch: {"react", "react", "ready react"},
		Daily:      {"start", "", ""},
		GroupRoom:  {"start settings " + unlocking, "settings " + unlocking, "start settings " + unlocking},
		GroupDaily: {"start", "", ""},
		Ghost:      {"start", "", ""},
		Practice:   {"start settings", "start settings hint restart", "start settings"},
	} {
		r := newTestRoom(t, mode, "ann")
		r.Day = DayOf(noon)
		if mode.Rules().IsShared() {
			r.AddBot("bot-club-1")
		}
		r.wantMay("ann", want[0])
		start := r.starting("ann")
		start.ByRoom, start.Scripts = true, map[string]*Script{"bot-club-1": testScript}
		r.do(start)
		r.wantMay("ann", want[1])
		r.resign("ann")
		_ = r.Apply(Event{Kind: Recorded, Game: start.Game}, r.Now)
		r.wantMay("ann", want[2])
		r.wantMay("spectator", "")
	}
}

func TestEndingARaceIsOfferedAtTheMomentThatItWorks(t *testing.T) {
	r := newTestRoom(t, QuickMatch, "ann", "bob")
	start := r.starting("ann")
	start.ByRoom = true
	r.do(start)
	r.resign("ann")
	r.do(leaving("bob"))
	r.wantMay("ann", "react")
	deadline, _ := r.Deadline()
	equal(t, deadline, r.Now.Add(Grace))
	r.wait(Grace)
	r.wantMay("ann", "ready end react")
	r.do(r.starting("ann"))
	equal(t, []any{r.Phase, r.Seat("ann").Ready}, []any{Finished, true})
}

func TestWhatIsOfferedIsAcceptedAndChangesOnlyWithTheRevision(t *testing.T) {
	offered := map[string]bool{}
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		r := newTestRoom(t, pick(random, slices.Sorted(maps.Keys(modes))...), "ann")
		r.Day = DayOf(noon)
		for range 200 {
			player := pick(random, "ann", "bob")
			before, revision := r.May(player, r.Now), r.Revision()
			_ = r.Apply(randomEvent(random, r), r.Now.Add(pick(random, time.Millisecond, 3*time.Second)))
			if r.Revision() == revision {
				equal(t, r.May(player, r.Now), before)
			}
			// Only a player with a socket is told what they may do.
			if !r.Seat(player).IsOn("node") {
				continue
			}
			for _, action := range r.May(player, r.Now) {
				offered[action] = true
				event := r.attemptAt(action, player)
				if verdict := verdictOf(r.Check(event, r.Now)); verdict == "forbidden" || verdict == "race_running" || verdict == "closed" {
					t.Fatalf("seed %d: %s was offered and is refused as %s", seed, action, verdict)
				}
			}
		}
	}
	equal(t, len(offered), 18)
}

func (r testRoom) attemptAt(action, player string) Event {
	event := map[string]Event{
		"make_group": {Kind: GroupMade, Target: "LINK"},
		"start":      r.starting(player), "ready": r.starting(player), "settings": {Kind: Configured},
		"end": {Kind: Ended}, "end_soon": {Kind: EndingSoon}, "readmit": {Kind: Readmitted}, "hint": {Kind: Hinted}, "restart": {Kind: Restarted}, "react": {Kind: Reacted, Name: Reactions[0]},
		"lock": {Kind: Locked}, "remove": {Kind: Removed}, "add_bot": {Kind: BotAdded, Target: "bot-club-9"},
		"end_round": {Kind: RoundEnded}, "void_round": {Kind: RoundVoided}, "end_cup": {Kind: CupEnded}, "rename": {Kind: Masked},
		"hand_over": {Kind: HandedOver, Target: player},
	}[action]
	event.Player, event.Race = player, max(event.Race, r.Race.Number)
	return event
}
