package web

import (
	"cmp"
	"context"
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
	noteTimeout    = 500 * time.Millisecond
)

// identified wraps a route that needs to know its visitor.
func identified(handle route) route {
	return func(c *call) error {
		if err := c.identify(); err != nil && !errors.Is(err, players.ErrUnknown) {
			return err
		}
		if c.visitor.ID != "" && c.Pattern != socketRoute {
			c.noteVisit()
		}
		return handle(c)
	}
}

// noteVisit renews the cookie, and what /me says of the device. A request that a script makes renews no
// cookie, since its answer could arrive after another tab has signed in as someone else.
func (c *call) noteVisit() {
	isPage := c.Method == http.MethodGet && cmp.Or(c.Header.Get("Sec-Fetch-Mode"), "navigate") == "navigate"
	if isPage && c.token == c.cookieValue(c.cookie) {
		c.setCookie(c.token)
	}
	ctx, cancel := context.WithTimeout(c.ctx, noteTimeout)
	defer cancel()
	// Pages must still open while the store takes no writes.
	_ = c.players.NoteUse(ctx, c.token, players.DeviceName(c.UserAgent()))
}

// device is the ID of the visitor's device, and empty for a stranger.
func (c *call) device() string {
	if c.visitor.ID == "" {
		return ""
	}
	return players.DeviceID(c.token)
}

// identify finds the visitor, and the cookie that this server may write. Browsers share cookies among
// all ports of a host. So if the usual cookie holds a token that is unknown here, it may be another
// server's only copy, and this server keeps to a cookie that is named for its port.
func (c *call) identify() (err error) {
	c.cookie = cookieName
	words := strings.Fields(c.Header.Get("Authorization"))
	isProgram := len(words) == 2 && strings.EqualFold(words[0], "Bearer")
	c.token = c.cookieValue(cookieName)
	if isProgram {
		c.token = words[1]
	}
	c.visitor, err = c.players.ByToken(c.ctx, c.token)
	portCookie := cookieName + "-port" + c.site.portOf(c.Request)
	if errors.Is(err, players.ErrUnknown) && !isProgram && c.token+c.cookieValue(portCookie) != "" {
		c.cookie, c.token = portCookie, c.cookieValue(portCookie)
		c.visitor, err = c.players.ByToken(c.ctx, c.token)
	}
	return err
}

func (c *call) cookieValue(name string) string {
	if cookie, err := c.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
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

// signIn makes the visitor a player if need be, under the name in the form if it has that field
// and the player changed it.
func (c *call) signIn() (err error) {
	var name *string
	if c.PostForm.Has("name") {
		name = new(c.PostForm.Get("name"))
	}
	player, token := c.visitor, c.token
	if player.ID == "" {
		player, token, err = c.newPlayer(name)
	} else if name != nil && (*name == "" || *name != c.PostForm.Get("was")) {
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
	// This replaces the renewal, so that an answer never holds two cookies.
	c.w.Header().Del("Set-Cookie")
	http.SetCookie(c.w, &http.Cookie{
		Name:     c.cookie,
		Value:    token,
		Path:     c.site.path + "/",
		MaxAge:   maxAge,
		HttpOnly: true,
		// Lax, so that an invite opened from a chat app still knows the player.
		SameSite: http.SameSiteLaxMode,
		Secure:   strings.HasPrefix(c.site.originOf(c.Request), "https:"),
	})
}
