package room

import (
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"testing"
	"time"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomEvent returns a move that fits the room most of the time, and otherwise any event, fitting or not.
func randomEvent(random *rand.Rand, r testRoom) Event {
	player, other := pick(random, "ann", "ann", "bob", "cat"), pick(random, "ann", "bob", "cat", "bot-club-1")
	number, n, moves := r.Race.Number, 1, []string{"u"}
	if racer := r.Race.Racer(player); racer != nil {
		n += len(racer.Moves)
		for _, move := range racer.Position().AppendLegal(nil) {
			moves = append(moves, move.String(), move.String())
		}
	}
	if r.Phase == Racing && random.IntN(5) > 0 {
		move := moving(player, number, n, pick(random, moves...))
		move.RoundTrip = pick(random, 0, 40*time.Millisecond, 2*time.Second)
		return move
	}
	start := r.starting(player)
	start.Scripts = map[string]*Script{"bot-club-1": testScript}
	start.ByRoom = random.IntN(4) == 0
	change := Change{Countdown: new(random.IntN(3)), Relaxed: new(random.IntN(4) == 0), FirstTo: new(2), Seed: new(pick(random, "", "2"))}
	if random.IntN(3) > 0 {
		change.FirstTo, change.Rounds, change.FinishWithin = nil, new(random.IntN(4)), new(random.IntN(3))
	}
	stored := cmp.Or(r.Cup, &Cup{})
	return pick(random, start, start, joining(player), joining(player), leaving(player),
		Event{Kind: Ticked, Recovered: r.Now},
		Event{Kind: pick(random, Renamed, Renamed, Renamed, Deleted), Player: "cat", Name: "ann"},
		Event{Kind: Recorded, Game: r.Race.ID},
		Event{Kind: Watched, Node: "node", N: random.IntN(3)},
		Event{Kind: Configured, Player: player, Change: change},
		Event{Kind: pick(random, Restarted, Hinted, Resigned, Ended, EndingSoon), Player: player, Race: number, N: n},
		Event{Kind: pick(random, Removed, Readmitted, HandedOver, Locked, RolledBack), Player: player, Target: other, Locked: random.IntN(2) == 0},
		Event{Kind: pick(random, RoundEnded, RoundEnded, RoundVoided, CupEnded, Masked), Player: player, Race: number, Target: other, Name: "Teal Fox"},
		Event{Kind: CupStored, Target: stored.ID, N: stored.Version},
		Event{Kind: BotAdded, Player: player, Target: "bot-club-1"},
	)
}

// observed is all that a room stores, and all that it derives for its viewers.
func observed(t *testing.T, r *Room) []any {
	stored, err := json.Marshal(r)
	equal(t, err, nil)
	deadline, _ := r.Deadline()
	all := []any{string(stored), deadline, r.PublicSights()}
	for _, racer := range r.Race.Racers {
		stallsAt, warned := r.StallsAt(racer)
		all = append(all, racer.Time(), racer.Credit(), r.Race.IsAssisted(racer), stallsAt, warned, r.May(racer.ID, r.Now))
	}
	return all
}

func TestASnapshotAndTheEventsAfterItFoldToTheSameRoomAsTheWholeLog(t *testing.T) {
	finishes := 0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		whole := newTestRoom(t, pick(random, Friends, Friends, Presented, QuickMatch, AgainstBot, Daily, Practice, Ghost), "ann")
		whole.Day, whole.Public, whole.Fair = DayOf(noon), random.IntN(2) == 0, random.IntN(2) == 0
		var restored *Room
		for step := range 300 {
			before := observed(t, whole.Room)
			if step == 0 || random.IntN(25) == 0 {
				restored = new(Room)
				equal(t, json.Unmarshal([]byte(before[0].(string)), restored), nil)
			}
			event, phase := randomEvent(random, whole), whole.Phase
			at := whole.Now.Add(pick(random, time.Microsecond, time.Millisecond, time.Second, 7*time.Second))
			_ = whole.Check(event, at)
			copied := whole.Copy()
			equal(t, observed(t, whole.Room), before)
			equal(t, verdictOf(restored.Apply(event, at)), verdictOf(whole.Apply(event, at)))
			equal(t, observed(t, restored), observed(t, whole.Room))
			equal(t, observed(t, copied), before)
			if phase != Finished && whole.Phase == Finished {
				finishes++
			}
		}
	}
	if finishes < 50 {
		t.Fatalf("only %d races finished, which is too few to show much", finishes)
	}
}
