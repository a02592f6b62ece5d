package web

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/protocol"
	race "github.com/acesup/acesup/server/internal/room"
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
	player, token, err := h.newPlayer(r, &body.Name)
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
	settings, err := race.Friends.Rules().Settings.With(request.Change)
	if err != nil {
		return rooms.Codes{}, err
	}
	if err := h.Limits.Rooms.Take(h.Site.client(r)); err != nil {
		return rooms.Codes{}, err
	}
	room := race.New(race.Friends, host.ID, host.Name, h.Hub.Now())
	room.Next = settings
	room.Public, room.Fair = request.Public, request.Public
	if request.Fair != nil {
		room.Fair = *request.Fair
	}
	return h.Hub.Create(r.Context(), room)
}

func (h *handler) getGame(w http.ResponseWriter, r *http.Request) error {
	game, _, err := h.findGame(r)
	if err != nil {
		return err
	}
	report, err := h.Archive.Report(r.Context(), game)
	if err == nil {
		writeJSON(w, http.StatusOK, report)
	}
	return err
}

func (h *handler) createAttempt(w http.ResponseWriter, r *http.Request) error {
	player, err := h.caller(r)
	if err != nil {
		return err
	}
	var body struct {
		Date string `json:"date"`
	}
	if err := readJSON(r, &body); err != nil {
		return err
	}
	challenge, err := h.Solo.Challenge(body.Date, r.PathValue("level"))
	if err != nil {
		return err
	}
	codes, made, err := h.Solo.Attempt(r.Context(), player, challenge)
	if err != nil {
		return err
	}
	status := http.StatusOK
	if made {
		status = http.StatusCreated
	}
	writeJSON(w, status, map[string]string{"code": codes.Invite, "watch_code": codes.Watch, "date": challenge.Day.String()})
	return nil
}

const defaultEntries, maxEntries, maxOffset = 100, 1000, 10_000

func (h *handler) getLeaderboard(w http.ResponseWriter, r *http.Request) error {
	challenge, err := h.Solo.Challenge(r.PathValue("date"), r.PathValue("level"))
	if err != nil {
		return err
	}
	limit, limitErr := number(r.FormValue("limit"), "limit", defaultEntries, 1, maxEntries)
	offset, err := number(r.FormValue("offset"), "offset", 0, 0, maxOffset)
	if err := cmp.Or(limitErr, err); err != nil {
		return err
	}
	viewer, err := h.settledVisitor(r)
	if err != nil {
		return err
	}
	board, err := h.Archive.Leaderboard(r.Context(), challenge.Day, challenge.Level, viewer.ID, int(offset), int(limit))
	if err == nil {
		writeJSON(w, http.StatusOK, board)
	}
	return err
}

// number reads a whole number from a form or query, or returns the fallback if there is none.
func number(text, what string, fallback, least, most int64) (int64, error) {
	if text = strings.TrimSpace(text); text == "" {
		return fallback, nil
	}
	value, err := strconv.ParseInt(text, 10, 64)
	if err != nil || value < least || value > most {
		return 0, fault.New(fault.BadRequest, "%s must be a number from %d to %d", what, least, most)
	}
	return value, nil
}
