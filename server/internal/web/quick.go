package web

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/players"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/rooms"
)

type quickRace func(context.Context, players.Player, engine.Level) (rooms.Codes, error)

func (h *handler) openQuick(r *http.Request, open quickRace, player players.Player, typedLevel string) (rooms.Codes, error) {
	level, err := engine.ParseLevel(cmp.Or(typedLevel, race.Friends.Rules().Settings.Level.String()))
	if err != nil {
		return rooms.Codes{}, fault.New(fault.BadRequest, "%v", err)
	}
	if err := h.Limits.Rooms.Take(h.Site.client(r)); err != nil {
		return rooms.Codes{}, err
	}
	return open(r.Context(), player, level)
}

// submitQuick takes one press, so the name may be left blank.
func (h *handler) submitQuick(open quickRace) route {
	return form(func(w http.ResponseWriter, r *http.Request) error {
		if strings.TrimSpace(r.PostForm.Get("name")) == "" {
			r.PostForm.Del("name")
		}
		return h.enterFromHome(w, r, func(player players.Player) (rooms.Codes, error) {
			return h.openQuick(r, open, player, r.PostForm.Get("level"))
		})
	})
}

func (h *handler) joinQuickMatch(w http.ResponseWriter, r *http.Request) error {
	player, err := h.caller(r)
	if err != nil {
		return err
	}
	codes, err := h.openQuick(r, h.Quick.Match, player, r.PathValue("level"))
	if err == nil {
		writeJSON(w, http.StatusOK, codes)
	}
	return err
}
