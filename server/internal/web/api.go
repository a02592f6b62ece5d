package web

import (
	"bytes"
	"io"
	"net/http"

	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/race"
	"github.com/acesup/acesup/server/internal/rooms"
)

// readJSON takes an empty body for an empty object.
func readJSON(r *http.Request, into any) error {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return bodyError(err)
	}
	if len(bytes.TrimSpace(body)) == 0 {
		return nil
	}
	return protocol.Decode(body, into)
}

func writeJSON(w http.ResponseWriter, status int, answer any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(protocol.Encode(answer), '\n'))
}

func (h *handler) createPlayer(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Name string `json:"name"`
	}
	if err := readJSON(r, &body); err != nil {
		return err
	}
	player, token, err := h.newPlayer(r, body.Name)
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusCreated, map[string]string{"id": player.ID, "name": player.Name, "token": token})
	return nil
}

type roomRequest struct {
	race.Change
	Public bool  `json:"public"`
	Fair   *bool `json:"fair"`
}

func (h *handler) createRoom(w http.ResponseWriter, r *http.Request) error {
	host, err := h.caller(r)
	if err != nil {
		return err
	}
	var body roomRequest
	if err := readJSON(r, &body); err != nil {
		return err
	}
	codes, err := h.openRoom(r, host, body)
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusCreated, codes)
	return nil
}

func (h *handler) openRoom(r *http.Request, host players.Player, request roomRequest) (rooms.Codes, error) {
	settings, err := race.DefaultSettings().With(request.Change)
	if err != nil {
		return rooms.Codes{}, err
	}
	if err := h.Limits.Rooms.Take(h.Site.client(r)); err != nil {
		return rooms.Codes{}, err
	}
	room := race.NewRoom(host.ID, host.Name, settings, h.Hub.Now())
	room.Public, room.Fair = request.Public, request.Public
	if request.Fair != nil {
		room.Fair = *request.Fair
	}
	return h.Hub.Create(r.Context(), room)
}

func (h *handler) getGame(w http.ResponseWriter, r *http.Request) error {
	game, err := h.Archive.Game(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusOK, game.Report())
	return nil
}
