package web

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/acesup/acesup/server/internal/players"
)

const (
	cookieName = "acesup"
	// The longest that browsers allow. Each visit renews it.
	cookieLifetime = 400 * 24 * time.Hour
)

func tokenOf(r *http.Request) string {
	if words := strings.Fields(r.Header.Get("Authorization")); len(words) == 2 && strings.EqualFold(words[0], "Bearer") {
		return words[1]
	}
	if cookie, err := r.Cookie(cookieName); err == nil {
		return cookie.Value
	}
	return ""
}

// caller returns who made the request, or players.ErrUnknown.
func (h *handler) caller(r *http.Request) (players.Player, error) {
	return h.Players.ByToken(r.Context(), tokenOf(r))
}

// visitor is like caller, but returns the zero Player for a stranger.
func (h *handler) visitor(r *http.Request) (players.Player, error) {
	player, err := h.caller(r)
	if errors.Is(err, players.ErrUnknown) {
		return players.Player{}, nil
	}
	return player, err
}

// settledVisitor is visitor for routes that read results: a game just seen to end is among them.
func (h *handler) settledVisitor(r *http.Request) (players.Player, error) {
	return h.visitor(r)
}

func (h *handler) newPlayer(r *http.Request, name *string) (player players.Player, token string, err error) {
	if err := h.Limits.Players.Take(h.Site.client(r)); err != nil {
		return players.Player{}, "", err
	}
	return h.Players.Create(r.Context(), name)
}

// signIn returns the browser's player, making one if need be, under the name in the form if it has that field.
func (h *handler) signIn(w http.ResponseWriter, r *http.Request) (players.Player, error) {
	var name *string
	if r.PostForm.Has("name") {
		name = new(r.PostForm.Get("name"))
	}
	player, err := h.visitor(r)
	token := tokenOf(r)
	switch {
	case err != nil:
	case player.ID == "":
		player, token, err = h.newPlayer(r, name)
	case name != nil:
		player, err = h.Players.Rename(r.Context(), player, *name)
	}
	if err == nil {
		h.setCookie(w, r, token)
	}
	return player, err
}

// chosenName is empty for a stranger, and for someone who has yet to choose one.
func chosenName(player players.Player) string {
	if player.Unnamed {
		return ""
	}
	return player.Name
}

// setCookie signs the browser in, or out if the token is empty.
func (h *handler) setCookie(w http.ResponseWriter, r *http.Request, token string) {
	maxAge := int(cookieLifetime.Seconds())
	if token == "" {
		maxAge = -1
	}
	http.SetCookie(w, &http.Cookie{
		Name:     cookieName,
		Value:    token,
		Path:     h.Site.path + "/",
		MaxAge:   maxAge,
		HttpOnly: true,
		// Lax, so that an invite opened from a chat app still knows the player.
		SameSite: http.SameSiteLaxMode,
		Secure:   strings.HasPrefix(h.Site.originOf(r), "https:"),
	})
}
