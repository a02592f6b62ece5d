package web

import (
	"maps"
	"net/http"
	"slices"
)

// route handles a request, or returns the error to show in place of its answer.
type route func(http.ResponseWriter, *http.Request) error

// form is a route that reads a posted form.
func form(handle route) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		if err := r.ParseForm(); err != nil {
			return bodyError(err)
		}
		return handle(w, r)
	}
}

func (h *handler) routes() map[string]route {
	return map[string]route{
		"GET /{$}":    h.homePage,
		"GET /rules":  h.rulesPage,
		"POST /rooms": form(h.submitNewRoom),
		"POST /quick": h.submitQuick(h.Lobby.QuickMatch),
		"POST /bot":   h.submitQuick(h.Lobby.AgainstBot),
		"GET /join":   h.followCode,
		"GET /watch":  h.livePage,

		"GET /r/{code}":         h.roomPage,
		"GET /r/{code}/{$}":     h.roomPage,
		"GET /r/{code}/name":    h.namePage,
		"POST /r/{code}/name":   form(h.submitName),
		"GET /r/{code}/watch":   h.watchPage,
		"GET /r/{code}/overlay": h.overlayPage,
		"GET /r/{code}/qr.svg":  h.inviteQR,

		"GET /daily":                h.dailyPage,
		"POST /daily":               form(h.submitDaily),
		"GET /daily/{date}":         h.dailyPage,
		"GET /daily/{date}/{level}": h.leaderboardPage,
		"GET /play":                 h.practicePage,
		"POST /play":                form(h.submitPractice),

		"GET /g/{id}":        h.replayPage,
		"POST /g/{id}/ghost": h.shareGhost,
		"POST /g/{id}/retry": form(h.tryAgain),
		"GET /ghost/{id}":    h.ghostPage,
		"POST /ghost/{id}":   form(h.raceGhost),

		"GET /me":                 h.ownPage,
		"POST /me/name":           form(h.rename),
		"GET /me/export":          h.exportData,
		"POST /me/delete":         h.deleteData,
		"POST /me/link":           h.makeLink,
		"GET /link/{code}":        h.linkPage,
		"POST /link/{code}":       h.useLink,
		"GET /link/{code}/qr.svg": h.linkQR,

		"POST /api/v1/players":                   h.createPlayer,
		"POST /api/v1/rooms":                     h.createRoom,
		"GET /api/v1/rooms/{code}/ws":            h.openSocket,
		"GET /api/v1/games/{id}":                 h.getGame,
		"GET /api/v1/games/{id}/review/{player}": h.getReview,
		"POST /api/v1/quick/{level}":             h.joinQuickMatch,
		"POST /api/v1/daily/{level}":             h.createAttempt,
		"GET /api/v1/daily/{date}/{level}":       h.getLeaderboard,

		"/": h.noRoute,
	}
}

// Routes returns the pattern of every route, so that a test can walk them all.
func Routes() []string { return slices.Sorted(maps.Keys(new(handler).routes())) }
