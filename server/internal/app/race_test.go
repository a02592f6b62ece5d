package app_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/limit"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func noLimits(options *app.Options) { options.Limits = limit.New(false) }

func TestARaceIsWonPlacedAndRecorded(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, ann, bob := w.duel(Settings)
		bob.Play(1, 1, winning[:2]...)
		ann.Count(bob.ID, 46)
		// Moves may be sent without waiting, and each is answered in order.
		for i, move := range winning {
			ann.SendMove(1, i+1, move)
		}
		for i := range winning {
			board, want := ann.Await("a board", boardsOf(ann.ID)), After(Seed, engine.Hardest, winning[:i+1])
			Equal(t, fmt.Sprintln(board.N, board.Piles, board.Stock, board.Left, board.Status),
				fmt.Sprintln(i+1, want.Piles(), want.Stock(), want.Left(), want.Status()))
		}
		Equal(t, bob.Count(ann.ID, 0).Seat(ann.ID).Status, "won")
		resign(1, bob)

		end := ann.Phase(1, "finished")
		Equal(t, end.Players, []Seat{
			{ID: ann.ID, Name: "Ann", Left: 0, Status: "won", Place: 1, Wins: 1, Connected: true},
			{ID: bob.ID, Name: "Bob", Left: 46, Status: "resigned", Place: 2, Connected: true},
		})
		game := w.AwaitGame(t, end.Game)
		Equal(t, game.Seed, Seed)
		Equal(t, game.MovesOf(ann.ID), winning)
		Equal(t, game.MovesOf(bob.ID), winning[:2])
		Equal(t, game.Players[1].Place, 2)
	})
}

func TestTheSeedIsCommittedFirstAndShownLast(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(`{"countdown":60}`, "Ann")
		ann, watcher := sockets[0], w.Watch(t, stranger, room.WatchCode)
		ann.Send(`{"type":"start"}`)
		countdown := ann.Phase(1, "countdown")
		ann.SendMove(1, 1, "d")
		ann.Refused("illegal_move")
		Equal(t, count(ann.All(), boardsOf(ann.ID)), 0)
		w.Skip(time.Minute)
		opening := ann.Board(ann.ID, 0)
		watcher.Board(ann.ID, 0)
		before := append(ann.All(), watcher.All()...)
		resign(1, ann)

		end := ann.Phase(1, "finished")
		Equal(t, countdown.KnownDeal, false)
		Equal(t, countdown.EndsAt-countdown.StartsAt, 300_000)
		Equal(t, countdown.Commitment, fmt.Sprintf("%x", sha256.Sum256([]byte(end.Seed))))
		Equal(t, len(end.Seed) >= 26, true)
		Equal(t, fmt.Sprint(opening.Piles), fmt.Sprint(After(end.Seed, engine.Easy, nil).Piles()))
		deck := Must(engine.ParseSeed(end.Seed)).Deck()
		for _, message := range before {
			for _, secret := range append(strings.Fields(deck.String())[4:], end.Seed, end.Game, room.Code) {
				if strings.Contains(message.Raw, `"`+secret+`"`) {
					t.Fatalf("%s was sent early, in %s", secret, message.Raw)
				}
			}
		}
	})
}

func TestRefusedMovesChangeNothing(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, ann, _ := w.duel(Settings)
		before := ann.Play(1, 1, "x2")
		for _, refused := range []struct {
			race, n    int
			move, code string
		}{
			{1, 2, "x1", "illegal_move"},
			{1, 2, "d", "illegal_move"},
			{1, 2, "fly", "illegal_move"},
			{1, 3, "x4", "out_of_order"},
			{1, 0, "x4", "out_of_order"},
			{1, -1, "x4", "out_of_order"},
			{2, 2, "x4", "stale_race"},
		} {
			ann.SendMove(refused.race, refused.n, refused.move)
			Equal(t, ann.Refused(refused.code).N, refused.n)
			Equal(t, ann.Next("board").Raw, before.Raw)
		}
		Equal(t, ann.Play(1, 2, " X4 ").Left, 46)
	})
}

func TestAResentMoveIsAnsweredButNotAppliedAgain(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, _ := w.duel(Settings)
		last := ann.Play(1, 1, winning...)
		ann.Close()
		again := w.Sit(t, ann.Player, room.Code)
		Equal(t, again.Next("board").Raw, last.Raw)
		for _, n := range []int{1, len(winning)} {
			again.SendMove(1, n, winning[n-1])
			Equal(t, again.Await("own board", boardsOf(ann.ID)).Raw, last.Raw)
		}
		again.SendMove(1, len(winning)+1, "u")
		Equal(t, again.Refused("illegal_move").N, len(winning)+1)
	})
}

func TestTwoTabsShareASeatAndStayInStep(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, bob := w.duel(Settings)
		tab := w.addNode().Sit(t, ann.Player, room.Code)
		Equal(t, len(tab.Next("room").Players), 2)
		Equal(t, ann.Play(1, 1, "x2").Raw, tab.Board(ann.ID, 1).Raw)

		tab.SendMove(1, 1, "x4")
		tab.Refused("conflict")
		tab.SendMove(1, 2, "x4")
		tab.Refused("conflict")
		tab.Sync()
		Equal(t, tab.Play(1, 2, "x4").Raw, ann.Board(ann.ID, 2).Raw)

		ann.Close()
		tab.Play(1, 3, "u")
		Equal(t, bob.Sync().Seat(ann.ID).Connected, true)
	})
}

func TestEqualCountsGoToWhoeverGotThereFirst(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, ann, bob := w.duel(Settings)
		bob.Play(1, 1, "x2")
		// No credit for the network can make this up.
		w.Skip(time.Second)
		ann.Play(1, 1, "x2")
		// Undoing, redoing and shuttling neither help nor harm.
		bob.Play(1, 2, "u", "x2", "m12", "m21")
		resign(1, ann, bob)
		end := ann.Phase(1, "finished")
		Equal(t, []int{end.Seat(bob.ID).Place, end.Seat(ann.ID).Place}, []int{1, 2})
	})
}

func TestUndoStopsAtTheLatestDeal(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, ann, bob := w.duel(Settings)
		ann.Play(1, 1, "x2")
		bob.Count(ann.ID, 47)
		ann.Play(1, 2, "u")
		bob.Count(ann.ID, 48)
		ann.Play(1, 3, "x2", "x4", "d")
		ann.SendMove(1, 6, "u")
		ann.Refused("illegal_move")
	})
}

func TestTimeRunsOut(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, ann, bob := w.duel(Settings)
		bob.Play(1, 1, "x2")
		w.Skip(5 * time.Minute)
		ann.SendMove(1, 1, "x2")
		ann.Refused("illegal_move")
		end := bob.Phase(1, "finished")
		Equal(t, end.Seat(bob.ID), Seat{ID: bob.ID, Name: "Bob", Left: 47, Status: "timeout", Place: 1, Wins: 1, Connected: true})
		Equal(t, end.Seat(ann.ID).Left, 48)
	})
}

func TestOnlyTheHostChangesSettingsAndATypedSeedServesOneRace(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, sockets := w.lobby(`{"countdown":0}`, "Ann", "Bob")
		ann, bob := sockets[0], sockets[1]
		bob.Send(`{"type":"settings","level":"hard"}`)
		bob.Refused("forbidden")
		for _, bad := range []string{`"settings","level":"hard","seed":"0"`, `"settings","time_limit":0`, `"start","seed":"0"`} {
			ann.Send(`{"type":%s}`, bad)
			ann.Refused("bad_request")
		}
		unchanged := ann.Sync()
		Equal(t, []string{unchanged.Level, unchanged.Phase}, []string{"easy", "lobby"})

		ann.Send(`{"type":"settings","level":" HARD","time_limit":60,"seed":"#617"}`)
		Equal(t, bob.Room("a known deal", func(m Message) bool { return m.KnownDeal }).Level, "hard")
		start(1, ann, bob)
		resign(1, ann, bob)
		first := bob.Phase(1, "finished")
		Equal(t, first.Seed, "617")
		Equal(t, first.EndsAt-first.StartsAt, 60_000)

		start(2, ann, bob)
		second := bob.Sync()
		Equal(t, []any{second.Level, second.KnownDeal, second.Commitment == first.Commitment}, []any{"hard", false, false})
		bob.SendMove(1, 1, "d")
		bob.Refused("stale_race")
	})
}

func TestAGameHasAMoveLimit(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, ann, _ := w.duel(Settings)
		for n := 1; n <= 2001; n++ {
			ann.SendMove(1, n, []string{"u", "x2"}[n%2])
			if n%100 == 0 {
				ann.Board(ann.ID, n)
			}
		}
		Equal(t, ann.Refused("move_limit").N, 2001)
	}, noLimits)
}
