package app_test

import (
	"math"
	"net/http"
	"path"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/solver"
	"github.com/acesup/acesup/server/internal/app"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestRacesAreWinnableUnlessTheHostSaysOtherwise(t *testing.T) {
	t.Parallel()
	w := newWorld(t, NewBackend(t, "bolt"), func(o *app.Options) { o.DealsInReserve = 1 }, noLimits)
	_, sockets := w.lobby(`{"level":"hardest","countdown":0}`, "Ann")
	ann, race := sockets[0], 0
	play := func() Message {
		race++
		start(race, ann)
		return ann.Finish(race)
	}
	// Half of all shuffles cannot be won even with hindsight. A pool that has run dry says so.
	for won := 0; won < 8; {
		Eventually(t, "a winnable deal is dealt", func() bool {
			end := play()
			if end.Winnable {
				won++
				Equal(t, Must(solver.Solve(t.Context(), Must(engine.ParseSeed(end.Seed)), engine.Hardest, 0)).Left, 0)
			}
			return end.Winnable
		})
	}
	ann.Send(`{"type":"settings","seed":"1"}`)
	typed := play()
	Equal(t, []any{typed.Seed, typed.Winnable}, []any{"1", false})
	ann.Send(`{"type":"settings","winnable":false}`)
	Equal(t, play().Winnable, false)
	Equal(t, w.practise(ann.Player, "level=easy").Next("room").Winnable, false)
	Equal(t, w.practise(ann.Player, "level=easy&winnable=on").Next("room").Winnable, true)
}

func TestAnEmptyPoolDelaysNoRace(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, ann, _ := w.duel(`{"level":"hardest","countdown":0}`)
		Equal(t, ann.Sync().Winnable, false)
		_, daily := w.BeginDaily(t, ann.Player, "hardest", "")
		Equal(t, daily.Sync().Winnable, true)
	})
}

func TestBotsPlayOnAfterTheirNodeDies(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(`{"countdown":0,"time_limit":1200}`, "Ann", "Bob")
		ann, bob := sockets[0], sockets[1]
		bob.Send(`{"type":"add_bot"}`)
		bob.Refused("forbidden")
		ann.Send(`{"type":"add_bot","strength":"genius"}`)
		ann.Refused("bad_request")
		for _, strength := range []string{" Expert", "novice", "novice", "club"} {
			ann.Send(`{"type":"add_bot","strength":%q}`, strength)
		}
		ann.Send(`{"type":"remove","player":"bot-club-1"}`)
		// The bots' games must follow a level that is named only with the start.
		ann.Send(`{"type":"start","level":"hardest"}`)
		bots := ann.Phase(1, "racing").Players[2:]
		Equal(t, bots, []Seat{
			{ID: "bot-expert-1", Name: "Expert bot", Kind: "bot", Left: 48, Status: "playing", Connected: true},
			{ID: "bot-novice-1", Name: "Novice bot", Kind: "bot", Left: 48, Status: "playing", Connected: true},
			{ID: "bot-novice-2", Name: "Novice bot 2", Kind: "bot", Left: 48, Status: "playing", Connected: true},
		})

		w.stop()
		w.node = w.addNode()
		ann, bob = w.Sit(t, ann.Player, room.Code), w.Sit(t, bob.Player, room.Code)
		w.Skip(25 * time.Second)
		midway := ann.Await("a bot's progress", func(m Message) bool { return m.Type == "progress" && m.Seat("bot-expert-1").Left%48 > 0 })
		Equal(t, midway.Seat("bot-expert-1").Status, "playing")
		Equal(t, count(ann.All(), boardsOf("bot-expert-1")), 0)

		resign(1, ann)
		end := bob.Finish(1)
		game := w.AwaitGame(t, end.Game)
		for _, bot := range bots {
			position := After(game.Seed, engine.Hardest, game.MovesOf(bot.ID))
			Equal(t, []any{position.Left(), string(position.Status())}, []any{end.Seat(bot.ID).Left, end.Seat(bot.ID).Status})
		}
		w.Get(t, stranger, "/g/"+end.Game).Want(t, http.StatusOK, "Novice bot 2")

		_, daily := w.BeginDaily(t, ann.Player, "easy", "")
		daily.Send(`{"type":"add_bot"}`)
		daily.Refused("forbidden")
	})
}

func TestHintsAreForPracticeAndMarkItAssisted(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, racer, _ := w.duel(Settings)
		racer.Send(`{"type":"hint","race":1}`)
		racer.Refused("forbidden")

		ann := w.practise(racer.Player, "level=hardest")
		board := ann.Board(ann.ID, 0)
		for board.Status == "playing" {
			ann.Send(`{"type":"hint","race":1}`)
			hint := ann.Next("hint")
			Equal(t, []any{hint.N, hint.Reason != ""}, []any{board.N, true})
			board = ann.Play(1, board.N+1, hint.Move)
		}
		ann.Send(`{"type":"hint","race":1}`)
		ann.Refused("illegal_move")
		ann.Send(`{"type":"resign","race":1}`)
		ann.Settle()
		w.Get(t, ann.Player, "/me").Want(t, http.StatusOK, "· assisted")
		w.wantTally(ann.Player, "Hardest", "0")
	}, noLimits)
}

func TestOnlySpectatorsGetWinChances(t *testing.T) {
	hasChance := func(m Message) bool { return m.Chance != nil }
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, _ := w.duel(Settings)
		watcher, peek := w.Watch(t, stranger, room.WatchCode), w.Watch(t, ann.Player, room.WatchCode)
		ann.Play(1, 1, winning[:len(winning)-1]...)
		peek.Board(ann.ID, len(winning)-1)
		Equal(t, *watcher.Board(ann.ID, len(winning)-1).Chance, 1)
		Equal(t, count(ann.All(), hasChance)+count(peek.All(), hasChance), 0)

		room, ann, bob := w.duel(publicSettings)
		watcher = w.Watch(t, stranger, room.WatchCode)
		resign(1, ann)
		bob.Play(1, 1, "x2")
		for _, socket := range []*Socket{watcher, ann} {
			socket.Board(bob.ID, 1)
			Equal(t, count(socket.All(), hasChance), 0)
		}
		resign(1, bob)
		chance := *watcher.Await("a win chance", hasChance).Chance
		Equal(t, chance > 0 && chance < 0.2, true)
	})
}

func TestAReviewAddsUpAndCanBeTriedAgain(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, ann, bob := w.duel(`{"level":"hardest","seed":"1","countdown":0}`)
		board := ann.Play(1, 1, "x2", "u", "x2", "d")
		for board.Status == "playing" {
			board = ann.Play(1, board.N+1, PlainMove(board.Piles))
		}
		game := bob.Finish(1).Game
		var review struct {
			Chances     []float64
			Luck, Skill float64
			Choices     []struct{ Played, Better string }
			Hindsight   solver.Result
		}
		w.Get(t, stranger, "/api/v1/games/"+game+"/review/"+ann.ID).Want(t, http.StatusOK).Into(t, &review)
		Equal(t, len(review.Chances), board.N+1)
		Equal(t, math.Abs(review.Chances[0]+review.Luck+review.Skill) < 1e-6, true)
		// Ann never filled a space.
		Equal(t, review.Choices[0].Better[:1], "m")
		best := Must(solver.Solve(t.Context(), Must(engine.ParseSeed("1")), engine.Hardest, 0))
		Equal(t, review.Hindsight, solver.Result{Left: best.Left, Exact: true})
		w.Get(t, stranger, "/api/v1/games/"+game+"/review/"+bob.ID).Want(t, http.StatusOK, `"choices":[]`)
		w.Get(t, stranger, "/api/v1/games/"+game+"/review/nobody").Want(t, http.StatusNotFound)

		retry := "/g/" + game + "/retry"
		w.Submit(t, bob.Player, retry, "n=999&player="+ann.ID).Want(t, http.StatusBadRequest, "from 0 to")
		again := w.Sit(t, bob.Player, path.Base(w.Submit(t, bob.Player, retry, "n=4&player="+ann.ID).Location(t)))
		Equal(t, again.Board(bob.ID, 2).Piles, [][]string{{"JD", "5D"}, {"7H"}, {"9H", "7C"}, {"JC", "5H"}})
	})
}
