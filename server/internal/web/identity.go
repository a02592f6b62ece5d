package web

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/views"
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

// identified wraps a route that needs to know its visitor.
func identified(handle route) route {
	return func(c *call) (err error) {
		c.visitor, err = c.players.ByToken(c.ctx, tokenOf(c.Request))
		if err != nil && !errors.Is(err, players.ErrUnknown) {
			return err
		}
		return handle(c)
	}
}

// playersOnly is like identified, but gives a stranger the refusal.
func playersOnly(refusal error, handle route) route {
	return identified(func(c *call) error {
		if c.visitor.ID == "" {
			return refusal
		}
		return handle(c)
	})
}

func (c *call) newPlayer(name *string) (player players.Player, token string, err error) {
	if err := c.limits.Players.Take(c.site.client(c.Request)); err != nil {
		return player, "", err
	}
	return c.players.Create(c.ctx, name)
}

// signIn makes the visitor a player if need be, under the name in the form if it has that field.
func (c *call) signIn() (err error) {
	var name *string
	if c.PostForm.Has("name") {
		name = new(c.PostForm.Get("name"))
	}
	player, token := c.visitor, tokenOf(c.Request)
	if player.ID == "" {
		player, token, err = c.newPlayer(name)
	} else if name != nil {
		player, err = c.lobby.Rename(c.ctx, player, *name)
	}
	if err == nil {
		c.visitor = player
		c.setCookie(token)
	}
	return err
}

// nameForm holds the visitor's name or, after a refusal, what they typed and the reason.
func (c *call) nameForm(refusal error) (status int, form views.NameForm) {
	form.Name = c.chosenName()
	if refusal != nil {
		form.Name = c.PostForm.Get("name")
	}
	status, form.Error = explain(refusal)
	return status, form
}

// chosenName is empty for a stranger, and for someone who has yet to choose one.
func (c *call) chosenName() string {
	if c.visitor.Unnamed {
		return ""
	}
	return c.visitor.Name
}

// setCookie signs the browser in, or out if the token is empty.
func (c *call) setCookie(token string) {
	maxAge := int(cookieLifetime.Seconds())
	if token == "" {
		maxAge = -1
	}
	http.SetCookie(c.w, &http.Cookie{
		Name:     cookieName,
		Value:    token,
		Path:     c.site.path + "/",
		MaxAge:   maxAge,
		HttpOnly: true,
		// Lax, so that an invite opened from a chat app still knows the player.
		SameSite: http.SameSiteLaxMode,
		Secure:   strings.HasPrefix(c.site.originOf(c.Request), "https:"),
	})
}
