//go:build integration

package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

const racersAtATable = 3

type traffic struct{ moves, connections atomic.Int64 }

// table is a room whose guests play race after race. The next begins only once all have seen the last end.
type table struct {
	Room
	*traffic
	// The first guests are the racers, and the rest watch.
	guests []*guest
	racers int

	mu sync.Mutex
	// endings holds what each guest was told of each race's end.
	endings map[int]map[*guest]ending
	latest  int
	closing bool
}

// ending has no game if no one was connected to be dealt in.
type ending struct {
	game   string
	places map[string]Seat
	cup    Cup
}

func placesOf(seats []Seat) map[string]Seat {
	places := map[string]Seat{}
	for _, seat := range seats {
		if seat.Place > 0 {
			places[seat.ID] = Seat{Left: seat.Left, Status: seat.Status, Place: seat.Place}
		}
	}
	return places
}

// newTable plays cups of so many rounds, or single races if that is 0.
func newTable(t *testing.T, server API, rounds int, totals *traffic, random *rand.Rand) *table {
	tb := &table{traffic: totals, endings: map[int]map[*guest]ending{}, racers: racersAtATable}
	for i := range racersAtATable + 1 {
		player := Player{Name: "The spectator"}
		if i < racersAtATable {
			player = server.NewPlayer(t, fmt.Sprint("Racer ", i+1))
		}
		tb.seat(t, player, random)
	}
	settings := fmt.Sprintf(`{"level":"hardest","countdown":0,"time_limit":600,"winnable":false,"rounds":%d}`, rounds)
	tb.Room = server.NewRoom(t, tb.guests[0].Player, settings)
	return tb
}

func (tb *table) seat(t *testing.T, player Player, random *rand.Rand) *guest {
	g := &guest{
		Player: player, t: t, table: tb, random: rand.New(rand.NewPCG(random.Uint64(), 0)),
		moves: map[int][]string{}, acknowledged: map[int]int{},
	}
	tb.guests = append(tb.guests, g)
	return g
}

func (tb *table) note(g *guest, room Message) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	if room.Phase != "finished" && room.Phase != "lobby" {
		return
	}
	if tb.endings[room.Race] == nil {
		tb.endings[room.Race] = map[*guest]ending{}
	}
	tb.endings[room.Race][g] = ending{room.Game, placesOf(room.Players), room.Cup}
}

// mayStartAfter also waits until the room shows every racer as connected, which tests presence.
func (tb *table) mayStartAfter(room Message) bool {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	absent := slices.ContainsFunc(tb.guests[:tb.racers], func(g *guest) bool { return !room.Seat(g.ID).Connected })
	if absent || len(tb.endings[room.Race]) < len(tb.guests) || tb.closing && room.Race >= tb.latest {
		return false
	}
	tb.latest = max(tb.latest, room.Race+1)
	return true
}

func (tb *table) racesEnded() int {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	if len(tb.endings[tb.latest]) < len(tb.guests) {
		return tb.latest - 1
	}
	return tb.latest
}

// finish lets the table play two more races to their end, which a table that hangs cannot.
func (tb *table) finish() (done func() bool) {
	goal := tb.racesEnded() + 2
	return func() bool {
		tb.mu.Lock()
		defer tb.mu.Unlock()
		tb.closing = tb.latest >= goal
		return tb.closing && len(tb.endings[tb.latest]) == len(tb.guests)
	}
}

// audit compares what the guests saw with the records. They must have stopped.
func (tb *table) audit(t *testing.T, server API) (cupsPlayed int) {
	played, cups := map[*guest][]string{}, map[string]*cupScore{}
	for race := 1; race <= tb.latest; race++ {
		end := tb.endings[race][tb.guests[0]]
		for _, g := range tb.guests {
			Equal(t, tb.endings[race][g], end)
		}
		if end.game == "" {
			continue
		}
		if id := end.cup.ID; id != "" {
			if cups[id] == nil {
				cups[id] = &cupScore{points: map[string]int{}}
			}
			cups[id].add(end)
			Equal(t, end.cup.Round, len(cups[id].games))
			Equal(t, pointsIn(end.cup.Table), cups[id].points)
		}
		record := server.AwaitGame(t, end.game)
		var seats []Seat
		for _, result := range record.Players {
			seats = append(seats, result.Seat)
			Equal(t, result.Status != "timeout", true)
		}
		Equal(t, placesOf(seats), end.places)
		for _, g := range tb.guests[:tb.racers] {
			Equal(t, record.MovesOf(g.ID), g.moves[race])
			Equal(t, g.acknowledged[race], len(g.moves[race]))
			if _, raced := end.places[g.ID]; raced {
				played[g] = append(played[g], end.game)
			}
		}
	}
	for g, games := range played {
		wantRating(t, server, g.Player, tb.Code, len(games))
		Equal(t, historyOf(t, server, g.Player, len(games)), games)
		wantCups(t, server, g.Player, cups)
	}
	return len(cups)
}
