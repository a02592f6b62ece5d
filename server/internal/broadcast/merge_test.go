package broadcast

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/testkit"
)

func inHall(t *testing.T, seats int, test func(h *hall)) {
	synctest.Test(t, func(t *testing.T) {
		h := newHall(t, seats)
		defer h.settle()
		test(h)
	})
}

func TestEveryKindOfClientEndsOnTheLatestWhateverWasMerged(t *testing.T) {
	inHall(t, mostUnmergedSeats-2, func(h *hall) {
		random := rand.New(rand.NewPCG(1, 0))
		for step := range 600 {
			player := h.state.Seats[random.IntN(len(h.state.Seats))].ID
			switch choice := random.IntN(100); {
			case step%200 == 40:
				h.start()
			case step%200 == 190:
				h.finish()
			case choice < 2:
				h.join(fmt.Sprint("late", step))
			case choice < 5:
				h.connect(Identity{Player: player, Seated: true}, random.IntN(2) == 0)
			case choice < 8:
				h.connect(Identity{InAudience: true}, random.IntN(2) == 0)
			case choice < 12:
				h.clients[random.IntN(len(h.clients))].viewer.RepeatAll()
			case choice < 18:
				// A change that is taken back within one announcement shows only to those who look in between.
				h.do(room.Event{Kind: room.Left, Player: player, Node: "node"})
				h.connect(Identity{InAudience: true}, random.IntN(2) == 0)
				h.do(joining(player))
			case choice < 22:
				h.do(room.Event{Kind: room.Started, Player: player, Race: h.state.Race.Number + 1, Seed: seed2, Game: fmt.Sprint(step)})
			case choice < 23:
				h.do(room.Event{Kind: room.Resigned, Player: player, Race: h.state.Race.Number})
			case choice < 24:
				h.do(room.Event{Kind: room.Locked, Player: h.state.Host, Locked: !h.state.Locked})
			default:
				h.moveAtRandom(player, random)
			}
			time.Sleep(time.Duration(random.IntN(10)) * time.Millisecond)
			if step%20 == 19 {
				h.wantAllUpToDate()
			}
		}
	})
}

func TestASmallRoomTellsOfEachMoveAtOnce(t *testing.T) {
	inHall(t, mostUnmergedSeats, func(h *hall) {
		h.start()
		rival := h.clients[1]
		rival.forget()
		h.move("p0", "x2")
		h.move("p0", "x4")
		testkit.Equal(t, rival.kinds(), []string{"progress", "progress"})
	})
}

func TestALargeRoomAcknowledgesAtOnceAndMergesTheCounts(t *testing.T) {
	inHall(t, 50, func(h *hall) {
		h.start()
		plain, compact := h.clients[0], h.clients[1]
		testkit.Equal(t, []string{plain.room.Phase, plain.kinds()[len(plain.kinds())-1]}, []string{"racing", "board"})
		plain.forget()
		compact.forget()
		for _, seat := range h.state.Seats {
			h.move(seat.ID, "x2")
			h.move(seat.ID, "x4")
		}
		testkit.Equal(t, plain.kinds(), []string{"board", "board"})
		h.settle()
		testkit.Equal(t, plain.kinds(), []string{"board", "board", "progress"})
		testkit.Equal(t, compact.kinds(), []string{"board", "board", "changes"})
	})
}

func TestALargeLobbySendsARoomASecondButShowsYourOwnMarkSooner(t *testing.T) {
	inHall(t, 50, func(h *hall) {
		h.settle()
		host, compact := h.clients[0], h.clients[1]
		host.forget()
		compact.forget()
		for _, guest := range h.clients[2:12] {
			h.do(room.Event{Kind: room.Started, Player: guest.viewer.Player, Race: 1})
			time.Sleep(mergeInterval)
			synctest.Wait()
			testkit.Equal(t, guest.player(guest.viewer.Player).Ready, true)
		}
		h.wantAllUpToDate()
		testkit.Equal(t, host.kinds(), []string{"room", "room", "room"})
		testkit.Equal(t, slices.Compact(compact.kinds()), []string{"changes"})
	})
}

func TestACrowdsReactionsAreSpreadOutAndNoneIsLost(t *testing.T) {
	inHall(t, 50, func(h *hall) {
		h.start()
		h.clients[0].forget()
		for _, seat := range h.state.Seats {
			h.do(room.Event{Kind: room.Reacted, Player: seat.ID, Name: room.Reactions[0]})
		}
		time.Sleep(mergeInterval)
		synctest.Wait()
		testkit.Equal(t, len(h.clients[0].kinds()), reactionsAtOnce)
		h.settle()
		testkit.Equal(t, h.clients[0].kinds(), slices.Repeat([]string{"reaction"}, 50))
	})
}

func TestALargeRoomExpelsSomeoneWhoIsRemoved(t *testing.T) {
	inHall(t, 50, func(h *hall) {
		h.start()
		h.do(room.Event{Kind: room.Removed, Player: "p0", Target: "p1"})
		h.settle()
		testkit.Equal(t, []bool{h.clients[1].isExpelled, h.clients[2].isExpelled}, []bool{true, false})
	})
}
