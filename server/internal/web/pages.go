package web

import (
	"cmp"
	"context"
	"net/http"
	"regexp"

	"github.com/klauspost/compress/gzhttp"

	"github.com/acesup/acesup/server/internal/players"

	"github.com/a-h/templ"

	"github.com/acesup/acesup/server/internal/fault"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/rooms"
	"github.com/acesup/acesup/views"
)

func (h *handler) page(r *http.Request, title string) views.Page {
	return views.Page{
		Base:        h.Site.path,
		Assets:      h.Site.path + "/static/" + h.assets.version,
		URL:         h.Site.link(r, r.URL.EscapedPath()),
		Origin:      h.Site.originOf(r),
		Path:        r.URL.Path,
		Title:       title,
		Description: "Race your friends on the same deal of Aces Up, the four-pile solitaire. No account needed.",
	}
}

func render(w http.ResponseWriter, r *http.Request, status int, page templ.Component) {
	// A page that reports a timeout must still be drawn.
	gzhttp.GzipHandler(templ.Handler(page, templ.WithStatus(status))).ServeHTTP(w, r.WithContext(context.WithoutCancel(r.Context())))
}

func (h *handler) rulesPage(w http.ResponseWriter, r *http.Request) error {
	render(w, r, http.StatusOK, views.Rules(h.page(r, "How to play")))
	return nil
}

func (h *handler) homePage(w http.ResponseWriter, r *http.Request) error {
	return h.showHome(w, r, http.StatusOK, views.HomeForm{})
}

func (h *handler) showHome(w http.ResponseWriter, r *http.Request, status int, form views.HomeForm) error {
	player, err := h.visitor(r)
	if err != nil {
		return err
	}
	form.Name = cmp.Or(form.Name, chosenName(player))
	form.Level = cmp.Or(form.Level, race.Friends.Rules().Settings.Level.String())
	render(w, r, status, views.Home(h.page(r, "Race your friends at solitaire"), form))
	return nil
}

func (h *handler) submitNewRoom(w http.ResponseWriter, r *http.Request) error {
	return h.enterFromHome(w, r, func(host players.Player) (rooms.Codes, error) {
		request := roomRequest{Change: race.Change{Level: new(r.PostForm.Get("level"))}, Public: r.PostForm.Has("public")}
		return h.openRoom(r, host, request)
	})
}

// enterFromHome signs the browser in and takes it to a room, or else back to what it typed.
func (h *handler) enterFromHome(w http.ResponseWriter, r *http.Request, open func(players.Player) (rooms.Codes, error)) error {
	form := views.HomeForm{Name: r.PostForm.Get("name"), Level: r.PostForm.Get("level"), Public: r.PostForm.Has("public")}
	player, err := h.signIn(w, r)
	var codes rooms.Codes
	if err == nil {
		codes, err = open(player)
	}
	if err != nil {
		reason := fault.Public(err)
		form.RoomError = sentence(reason)
		return h.showHome(w, r, statusOf(reason), form)
	}
	h.redirect(w, r, "/r/"+codes.Invite)
	return nil
}

var gameInLink = regexp.MustCompile(`/(?:g|ghost)/\w+`)

// followCode takes a typed code or a pasted link to its room, replay or ghost.
func (h *handler) followCode(w http.ResponseWriter, r *http.Request) error {
	typed := r.URL.Query().Get("code")
	if game := gameInLink.FindString(typed); game != "" {
		h.redirect(w, r, game)
		return nil
	}
	codes, _, err := h.findRoom(r, typed)
	if err != nil {
		reason := fault.Public(err)
		return h.showHome(w, r, statusOf(reason), views.HomeForm{Code: typed, CodeError: sentence(reason)})
	}
	h.redirect(w, r, pathInto(codes))
	return nil
}
