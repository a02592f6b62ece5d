package web

import (
	"fmt"

	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/lobby"
	"github.com/acesup/acesup/server/internal/preview"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

// previewFile follows a page's path to make that of its picture.
const previewFile = "/preview.png"

// previews is the pictures that chat apps show beside links. They are drawn for a stranger, whoever asks.
type previews struct {
	hub     *live.Hub
	lobby   *lobby.Lobby
	archive *results.Archive
	painter *preview.Painter
}

func (h previews) routes() routes {
	return routes{
		"GET /r/{code}" + previewFile:             rooms{hub: h.hub}.byInvite(h.invite),
		"GET /g/{id}" + previewFile:               games{archive: h.archive}.inGame(h.game),
		"GET /ghost/{id}" + previewFile:           h.ghost,
		"GET /daily/{date}/{level}" + previewFile: h.daily,
	}
}

func (h previews) invite(c *call, _ live.Codes, state *room.Room) error {
	return h.draw(c, preview.Words{
		Lead:     withName("%s invites you to", state.Seat(state.Host).Name, "You are invited to"),
		Headline: "a solitaire race",
		Footer:   "Aces Up · Same cards for all. Who clears them first?",
	})
}

func (h previews) game(c *call, game namedGame) error {
	racers := summarize(game.report, "").Racers
	best := racers[0]
	words := preview.Words{Headline: views.Result{Left: best.Left, Time: best.Time}.InWords(), Footer: "Aces Up solitaire · Watch it, or play the same deal"}
	if best.Kind == string(room.GhostKind) {
		best.Name += "’s ghost"
	}
	switch race := fmt.Sprint("a race of ", len(racers)); {
	case len(racers) == 1:
		words.Lead = withName("%s", best.Name, "The result to beat")
	case racers[1].Place == best.Place:
		words.Lead = "A tie in " + race
	default:
		words.Lead = withName("%s won "+race, best.Name, "The winner of "+race)
	}
	if best.Helped {
		words.Lead += " · assisted"
	} else if best.Assisted {
		words.Lead += " · known deal"
	}
	return h.draw(c, words)
}

func (h previews) ghost(c *call) error {
	ghost, err := h.archive.Ghost(c.ctx, c.PathValue("id"))
	if err != nil {
		return err
	}
	return h.draw(c, preview.Words{
		Lead:     withName("Race %s’s ghost", ghost.Name, "Race a ghost"),
		Headline: resultView(ghost.Result).InWords(),
		Footer:   "Aces Up solitaire · Same cards. Can you beat it?",
	})
}

// daily shows no more of a sharer's result than the leaderboard does.
func (h previews) daily(c *call) error {
	challenge, err := h.lobby.Challenge(c.PathValue("date"), c.PathValue("level"))
	if err != nil {
		return err
	}
	sharer, err := findSharer(c, h.archive, challenge)
	if err != nil {
		return err
	}
	date := challenge.Day.Start().Format("2 January")
	words := preview.Words{Lead: date, Headline: "Daily challenge", Footer: "Aces Up solitaire · Same cards for all, one attempt each"}
	if sharer != nil {
		words.Lead, words.Headline = withName("%s", sharer.Name, "The result to beat"), sharer.InWords()
		words.Footer = "Aces Up daily, " + date + " · Can you beat it?"
	}
	return h.draw(c, words)
}

// withName puts a name in a phrase, or else gives the other phrase if the name cannot be drawn.
func withName(format, name, without string) string {
	if !preview.CanDraw(name) {
		return without
	}
	return fmt.Sprintf(format, name)
}

// draw falls back on the site's own picture while the painter is busy.
func (h previews) draw(c *call, words preview.Words) error {
	picture, err := h.painter.PNG(words)
	if picture == nil {
		return c.redirect("/static/"+c.assets.version+"/img/preview.png", err)
	}
	c.w.Header().Set("Content-Type", "image/png")
	// A name that was changed or deleted must not be shown for long.
	c.w.Header().Set("Cache-Control", "max-age=300")
	_, _ = c.w.Write(picture)
	return nil
}
