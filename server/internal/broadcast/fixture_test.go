package broadcast

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/testkit"
)

// This deal opens QD QC KC 3C, so x2 and x4 are legal in either order.
var seed2 = testkit.Must(engine.ParseSeed("2"))

// hall is a room and its broadcaster, on the clock of a synctest bubble.
type hall struct {
	*Broadcaster
	t       *testing.T
	clients []*client
}

// newHall seats p0, the host, and the rest. Every second one is compact.
func newHall(t *testing.T, seats int) *hall {
	h := &hall{Broadcaster: New(time.Now, idleCoach{}), t: t}
	state := room.New(room.Friends, "p0", "p0", time.Now())
	state.Next.Countdown, state.Next.Rounds = 0, 2
	h.Loaded(state)
	for seat := range seats {
		h.join(fmt.Sprint("p", seat))
	}
	return h
}

func joining(player string) room.Event {
	return room.Event{Kind: room.Joined, Player: player, Name: player, Node: "node"}
}

// do folds an event, whether or not the room accepts it.
func (h *hall) do(event room.Event) (accepted bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	accepted = h.state.Apply(event, time.Now()) == nil
	h.Folded(event, accepted)
	return accepted
}

func (h *hall) join(player string) {
	if h.do(joining(player)) {
		h.connect(Identity{Player: player, Seated: true}, len(h.clients)%2 == 1)
	}
}

func (h *hall) connect(who Identity, compact bool) {
	c := &client{t: h.t, mu: h.mu, compact: compact}
	c.viewer, h.clients = h.Add(who, false, c), append(h.clients, c)
}

func (h *hall) start() {
	race := h.state.Race.Number + 1
	h.do(room.Event{Kind: room.Started, Player: h.state.Host, Race: race, Seed: seed2, Game: fmt.Sprint("GAME", race)})
}

func (h *hall) finish() {
	for _, racer := range h.state.Race.Racers {
		h.do(room.Event{Kind: room.Resigned, Player: racer.ID, Race: h.state.Race.Number})
	}
	h.do(room.Event{Kind: room.Recorded, Game: h.state.Race.ID})
}

func (h *hall) move(player, move string) {
	n := len(h.state.Race.Racer(player).Moves) + 1
	h.do(room.Event{Kind: room.Moved, Player: player, Race: h.state.Race.Number, N: n, Move: testkit.Must(engine.ParseMove(move)), RoundTrip: time.Millisecond})
}

// moveAtRandom makes a few moves, so that one announcement may span several rows.
func (h *hall) moveAtRandom(player string, random *rand.Rand) {
	for range 1 + random.IntN(6) {
		if racer := h.state.Race.Racer(player); racer.IsPlaying() {
			legal := append(racer.Position().AppendLegal(nil), room.Undo)
			h.move(player, legal[random.IntN(len(legal))].String())
		}
	}
}

// settle lets every announcement that is due be made.
func (h *hall) settle() {
	time.Sleep(3 * seatsInterval)
	synctest.Wait()
}

func (h *hall) wantAllUpToDate() {
	h.t.Helper()
	h.settle()
	public := protocol.RoomOf(h.state, time.Now())
	for _, c := range h.clients {
		view := public
		if c.viewer.Seated {
			view = view.For(c.viewer.Player, h.state, time.Now())
		}
		var want shownRoom
		testkit.Check(h.t, json.Unmarshal(protocol.Encode(view), &want))
		if !c.compact && h.isLarge() {
			for seat := range min(len(want.Players), len(c.room.Players)) {
				want.Players[seat].Splits = c.room.Players[seat].Splits
			}
		}
		if !reflect.DeepEqual(c.room, want) {
			h.t.Fatalf("%+v, compact: %v, has\n%+v\nand should have\n%+v", c.viewer.Identity, c.compact, c.room, want)
		}
	}
}

type shownRoom struct {
	Race             int
	Phase, You, Host string
	Locked           bool
	May              []string
	Cup              json.RawMessage
	Players          []shownPlayer
}

type shownPlayer struct {
	ID, Name, Status               string
	Left, Time, Credit, Row, Place int
	Splits                         []int
	Connected, Ready               bool
}

// client is an Outlet that follows a room as docs/api.md says to.
type client struct {
	// mu is the broadcaster's, which holds it whenever it queues a message.
	mu         sync.Locker
	t          *testing.T
	viewer     *Viewer
	compact    bool
	room       shownRoom
	got        []string
	isExpelled bool
}

func (c *client) Flush()             {}
func (c *client) DiscardSlow()       {}
func (c *client) Expel(*fault.Error) { c.isExpelled = true }
func (c *client) IsCompact() bool    { return c.compact }

func (c *client) Queue(message *Message) {
	head, tail := message.Parts()
	var m struct {
		shownRoom
		Type   string
		Counts [][]int
		Seats  map[int]shownPlayer
	}
	if err := json.Unmarshal(slices.Concat(head, tail.Plain()), &m); err != nil {
		c.t.Error(err)
	}
	switch c.got = append(c.got, m.Type); m.Type {
	case "room":
		if m.Phase == "finished" && c.room.Phase == "racing" && slices.ContainsFunc(c.room.Players, isPlaying) {
			c.t.Error("the race finished before its last counts came")
		}
		c.room = m.shownRoom
	case "board":
		if m.Race != c.room.Race {
			c.t.Error("a board came before the room of its race")
		}
	case "progress":
		for _, standing := range m.Players {
			p := c.player(standing.ID)
			p.Left, p.Status, p.Time, p.Credit, p.Row = standing.Left, standing.Status, standing.Time, standing.Credit, standing.Row
			if standing.Splits != nil {
				p.Splits = standing.Splits
			}
		}
	case "changes":
		c.applyChanges(m.Counts, m.Seats)
	}
}

func isPlaying(player shownPlayer) bool { return player.Status == "playing" }

func (c *client) applyChanges(counts [][]int, seats map[int]shownPlayer) {
	if !c.compact {
		c.t.Error("a client got changes without asking")
	}
	for _, count := range counts {
		p := &c.room.Players[count[0]]
		p.Left, p.Time, p.Credit, p.Splits = count[1], count[2], count[3], append(p.Splits, count[4:]...)
		p.Row = len(p.Splits) + 1
	}
	for seat, player := range seats {
		for len(c.room.Players) <= seat {
			c.room.Players = append(c.room.Players, shownPlayer{})
		}
		c.room.Players[seat] = player
	}
}

// player returns a blank for a racer who has lost their seat.
func (c *client) player(id string) *shownPlayer {
	if seat := slices.IndexFunc(c.room.Players, func(player shownPlayer) bool { return player.ID == id }); seat >= 0 {
		return &c.room.Players[seat]
	}
	return new(shownPlayer)
}

// kinds returns the type of each message since forget was called.
func (c *client) kinds() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.got)
}

func (c *client) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.got = nil
}

// idleCoach gives every position no chance, at once.
type idleCoach struct{}

func (idleCoach) Chance(engine.Position) float64 { return 0 }

func (idleCoach) JudgeRow(context.Context, room.PlayedRow) ([2]float64, error) {
	return [2]float64{}, nil
}
