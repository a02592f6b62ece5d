package room

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
)

var (
	noon = time.Date(2027, time.March, 27, 12, 0, 0, 0, time.UTC)
	// This deal opens QD QC KC 3C, so x2 and x4 are legal in either order.
	testSeed, _ = engine.ParseSeed("2")
)

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

// testRoom applies events to a room, a millisecond apart.
type testRoom struct {
	*Room
	t *testing.T
}

// newTestRoom seats the players, the first as host, in a room whose races have no countdown.
func newTestRoom(t *testing.T, mode Mode, players ...string) testRoom {
	r := testRoom{New(mode, players[0], players[0], noon), t}
	r.Next = Settings{TimeLimit: 5 * time.Minute}
	for _, player := range players {
		r.do(joining(player))
	}
	return r
}

func joining(player string) Event {
	return Event{Kind: Joined, Player: player, Name: player, Node: "node"}
}
func leaving(player string) Event { return Event{Kind: Left, Player: player, Node: "node"} }

func moving(player string, race, n int, text string) Event {
	move, _ := engine.ParseMove(text)
	return Event{Kind: Moved, Player: player, Race: race, N: n, Move: move}
}

func (r testRoom) starting(player string) Event {
	number := r.Race.Number + 1
	return Event{Kind: Started, Player: player, Race: number, Game: fmt.Sprint("GAME", number), Seed: testSeed}
}

// verdictOf names a verdict: "" for success, "no change", or the code of a refusal.
func verdictOf(err error) string {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Code
	}
	if errors.Is(err, ErrNoChange) {
		return "no change"
	}
	return cmp.Or(err, errors.New("")).Error()
}

func (r testRoom) want(verdict string, event Event) {
	r.t.Helper()
	equal(r.t, verdictOf(r.Apply(event, r.Now.Add(time.Millisecond))), verdict)
}

func (r testRoom) do(events ...Event) {
	r.t.Helper()
	for _, event := range events {
		r.want("", event)
	}
}

func (r testRoom) start() {
	r.t.Helper()
	r.do(r.starting(r.Host))
}

func (r testRoom) play(player string, moves ...string) {
	r.t.Helper()
	for _, move := range moves {
		r.do(moving(player, r.Race.Number, len(r.Race.Racer(player).Moves)+1, move))
	}
}

func (r testRoom) resign(players ...string) {
	r.t.Helper()
	for _, player := range players {
		r.do(Event{Kind: Resigned, Player: player, Race: r.Race.Number})
	}
}

func (r testRoom) wait(span time.Duration) {
	r.t.Helper()
	equal(r.t, r.Apply(Event{Kind: Ticked}, r.Now.Add(span)), nil)
}

func (r testRoom) places() (places []int) {
	for _, racer := range r.Race.Racers {
		places = append(places, racer.Place)
	}
	return places
}
