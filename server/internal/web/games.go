package web

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/lobby"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/views"
)

// games is the finished games: their replays, reviews and ghosts.
type games struct {
	archive  *results.Archive
	lobby    *lobby.Lobby
	analysis *analysis.Pool
}

func (h games) routes() routes {
	return routes{
		"GET /g/{id}":        identified(h.inGame(h.replayPage)),
		"POST /g/{id}/ghost": identified(h.inGame(h.shareGhost)),
		"POST /g/{id}/retry": form(h.inGame(h.tryAgain)),
		"GET /ghost/{id}":    identified(h.ghostPage),
		"POST /ghost/{id}":   form(h.ghostPage),

		"GET /api/v1/games/{id}":                 identified(h.inGame(getGame)),
		"GET /api/v1/games/{id}/review/{player}": identified(h.inGame(h.getReview)),
	}
}

// namedGame is a game together with its report, which has the players' present names.
type namedGame struct {
	*results.Game
	report protocol.Game
}

// inGame gives a route the game in its path, if the visitor may see it.
func (h games) inGame(handle func(*call, namedGame) error) route {
	return func(c *call) error {
		game, err := h.archive.Game(c.ctx, c.PathValue("id"), c.visitor.ID)
		if err != nil {
			return err
		}
		report, err := h.archive.Report(c.ctx, game)
		if err != nil {
			return err
		}
		return handle(c, namedGame{game, report})
	}
}

// find returns one of the game's players, by the ID that its report gives them.
func (g namedGame) find(id string) (results.Player, error) {
	index := slices.IndexFunc(g.report.Players, func(result protocol.Result) bool { return result.ID == id })
	if index < 0 {
		return results.Player{}, fault.New(fault.NotFound, "no such player took part in this game")
	}
	return g.Players[index], nil
}

func getGame(c *call, game namedGame) error { return c.answer(http.StatusOK, game.report, nil) }

func (h games) replayPage(c *call, game namedGame) error {
	view := views.ReplayView{
		Summary:    summarize(game.report, c.visitor.ID),
		Seed:       game.report.Seed,
		Commitment: game.report.Commitment,
		Cup:        game.Cup,
		CanBeGhost: h.archive.CheckGhost(game.Game, c.visitor.ID) == nil,
		Record:     game.report,
	}
	description := "A game of Aces Up solitaire at the " + view.Level + " level. Review it move by move, or play the same deal."
	return c.render(http.StatusOK, views.Replay(c.page(view.Headline(), description).WithImage("/g/"+game.ID+previewFile), view))
}

func summarize(game protocol.Game, viewer string) views.Summary {
	summary := views.Summary{ID: game.ID, Mode: game.Mode, Level: game.Level.String(), StartedAt: time.UnixMilli(game.StartsAt).UTC()}
	if game.InGroup {
		summary.Mode = "group"
	}
	for _, result := range game.Players {
		summary.Racers = append(summary.Racers, views.Racer{
			Name:     result.Name,
			Avatar:   result.Avatar,
			Kind:     result.Kind,
			Left:     result.Left,
			Place:    result.Place,
			Time:     time.Duration(result.Time) * time.Millisecond,
			Assisted: result.Assisted,
			Helped:   result.Helped,
			Removed:  result.Removed,
			IsYou:    result.ID == viewer,
		})
	}
	slices.SortStableFunc(summary.Racers, func(a, b views.Racer) int { return a.Place - b.Place })
	return summary
}

func (h games) getReview(c *call, game namedGame) error {
	player, err := game.find(c.PathValue("player"))
	if err != nil {
		return err
	}
	review, err := h.analysis.Review(c.ctx, game.Terms, player.Play, game.FewestLeft())
	return c.answer(http.StatusOK, review, err)
}

// tryAgain opens a practice game at the position after a player's first n moves.
func (h games) tryAgain(c *call, game namedGame) error {
	player, playerErr := game.find(c.PostForm.Get("player"))
	n, err := c.number("n", 0, 0, int64(len(player.Moves)))
	if h.archive.IsSealed(game.Game) {
		err = fault.New(fault.Sealed, "a daily can be tried again once it has closed")
	}
	if err := cmp.Or(playerErr, err); err != nil {
		return err
	}
	return beginPractice(c, func() (live.Codes, error) {
		return h.lobby.PractiseDeal(c.ctx, c.visitor, game.Level, game.Seed, player.LineUpTo(int(n))...)
	})
}

func (h games) shareGhost(c *call, game namedGame) error {
	id, err := h.archive.ShareGhost(c.ctx, game.Game, c.visitor.ID)
	return c.redirect("/ghost/"+id, err)
}

// ghostPage is the invitation to race a ghost. Posting its form begins the race.
func (h games) ghostPage(c *call) error {
	ghost, err := h.archive.Ghost(c.ctx, c.PathValue("id"))
	if err != nil {
		return err
	}
	var refusal error
	if c.Method == http.MethodPost {
		refusal = cmp.Or(c.signIn(), c.countNewRoom())
		if refusal == nil {
			return c.enter(h.lobby.AgainstGhost(c.ctx, c.visitor, ghost))
		}
	}
	status, form := c.nameForm(refusal)
	running, err := h.lobby.GhostRace(c.ctx, c.visitor.ID, ghost)
	if err != nil {
		return err
	}
	view := views.GhostView{
		Racer:       views.Racer{Name: ghost.Name, Avatar: ghost.Avatar, Left: ghost.Left, Time: ghost.Time, Assisted: ghost.Assisted, Helped: ghost.Helped, IsYou: c.visitor.ID == ghost.ID},
		Level:       ghost.Game.Level.String(),
		IsShortened: ghost.IsShortened,
		IsUnderWay:  running.Invite != "",
	}
	if view.IsYou {
		view.Challengers, err = challengers(c.ctx, h.archive, ghost.ID, func(challenge results.Challenge) bool { return challenge.IsTo(ghost) })
		if err != nil {
			return err
		}
	}
	page := c.page("Race "+ghost.Name+"’s ghost", "Play the same deal of Aces Up solitaire against their recorded pace.")
	return c.render(status, views.Ghost(page.WithImage("/ghost/"+ghost.Link+previewFile), view, form))
}
