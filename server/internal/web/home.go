package web

import (
	"cmp"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/lobby"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

// home is the front page and the ways from it into a race, for browsers and for programs.
type home struct {
	lobby   *lobby.Lobby
	hub     *live.Hub
	archive *results.Archive
	clock   interface{ Now() time.Time }
}

func (h home) routes() routes {
	return routes{
		"GET /{$}":    identified(func(c *call) error { return h.show(c, http.StatusOK, views.HomeForm{}) }),
		"GET /rules":  func(c *call) error { return c.render(http.StatusOK, views.Rules(c.page("How to play", ""))) },
		"GET /join":   identified(h.followCode),
		"POST /rooms": form(h.submitRoom),
		"POST /quick": form(h.submitOnePress(h.quickMatch)),
		"POST /bot":   form(h.submitOnePress(h.againstBot)),

		"POST /api/v1/rooms":         playersOnly(players.ErrUnknown, h.createRoom),
		"POST /api/v1/quick/{level}": playersOnly(players.ErrUnknown, h.joinQuickMatch),
	}
}

func (h home) show(c *call, status int, form views.HomeForm) error {
	form.Name, form.Level = cmp.Or(form.Name, c.chosenName()), cmp.Or(form.Level, room.DefaultLevel.String())
	return c.render(status, views.Home(c.page("Race your friends at solitaire", ""), form, h.gatherNews(c)))
}

// enter signs the browser in and takes it to a room, or else back to what it typed.
func (h home) enter(c *call, open func(typed views.HomeForm) (live.Codes, error)) error {
	typed := views.HomeForm{Name: c.PostForm.Get("name"), Level: c.PostForm.Get("level"), Public: c.PostForm.Has("public")}
	err := c.signIn()
	if err == nil {
		err = c.enter(open(typed))
	}
	if err != nil {
		status, sentence := explain(err)
		typed.RoomError = sentence
		return h.show(c, status, typed)
	}
	return nil
}

func (h home) openRoom(c *call, request lobby.Request) (live.Codes, error) {
	if err := c.countNewRoom(); err != nil {
		return live.Codes{}, err
	}
	return h.lobby.ForFriends(c.ctx, c.visitor, request)
}

func (h home) submitRoom(c *call) error {
	return h.enter(c, func(typed views.HomeForm) (live.Codes, error) {
		return h.openRoom(c, lobby.Request{Change: room.Change{Level: &typed.Level}, Public: typed.Public})
	})
}

func (h home) createRoom(c *call) error {
	var request lobby.Request
	if err := c.readJSON(&request); err != nil {
		return err
	}
	codes, err := h.openRoom(c, request)
	return c.answer(http.StatusCreated, codes, err)
}

// onePress opens a race that needs nothing but a level.
type onePress func(*call, engine.Level) (live.Codes, error)

// quickMatch counts a new room only against the player for whom one is made.
func (h home) quickMatch(c *call, level engine.Level) (live.Codes, error) {
	return h.lobby.QuickMatch(c.ctx, c.visitor, level, c.countNewRoom)
}

func (h home) againstBot(c *call, level engine.Level) (live.Codes, error) {
	bot, err := room.ParseBotStrength(cmp.Or(c.PostForm.Get("strength"), "club"))
	if err == nil {
		err = c.countNewRoom()
	}
	if err != nil {
		return live.Codes{}, err
	}
	return h.lobby.AgainstBot(c.ctx, c.visitor, level, bot)
}

func openOnePress(c *call, open onePress, typedLevel string) (live.Codes, error) {
	level, err := engine.ParseLevel(cmp.Or(typedLevel, room.DefaultLevel.String()))
	if err != nil {
		return live.Codes{}, fault.New(fault.BadRequest, "%v", err)
	}
	return open(c, level)
}

// submitOnePress lets the name be left blank.
func (h home) submitOnePress(open onePress) route {
	return func(c *call) error {
		if strings.TrimSpace(c.PostForm.Get("name")) == "" {
			c.PostForm.Del("name")
		}
		return h.enter(c, func(typed views.HomeForm) (live.Codes, error) { return openOnePress(c, open, typed.Level) })
	}
}

func (h home) joinQuickMatch(c *call) error {
	codes, err := openOnePress(c, h.quickMatch, c.PathValue("level"))
	return c.answer(http.StatusOK, codes, err)
}

var gameInLink = regexp.MustCompile(`/(?:g|ghost|cup|group)/\w+`)

// followCode takes a typed code or a pasted link to its room, replay, ghost, cup or group.
func (h home) followCode(c *call) error {
	typed := c.FormValue("code")
	if game := gameInLink.FindString(typed); game != "" {
		return c.redirect(game, nil)
	}
	codes, err := c.findCodes(typed)
	if err != nil {
		status, sentence := explain(err)
		return h.show(c, status, views.HomeForm{Code: typed, CodeError: sentence})
	}
	return c.enter(codes, nil)
}
