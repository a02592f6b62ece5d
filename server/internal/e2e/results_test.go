package e2e

import (
	"net/http"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestResultsStreaksAndReplaysSurviveKill9(t *testing.T) {
	OnEachBackend(t, func(t *testing.T, backend *Backend) {
		server := serve(t, backend)
		ann := server.NewPlayer(t, "Ann")
		room, socket := server.BeginDaily(t, ann, "easy", "")
		socket.PlayDownTo(1, 44)
		game := socket.Finish(1).Game
		// Whether or not the record had been written yet.
		server.kill()
		server.restart()

		server.Get(t, ann, "/g/"+game).Want(t, http.StatusOK, "Ann finished on 44")
		server.Get(t, ann, "/me").Want(t, http.StatusOK, `id="streak">1 day<`, "Easy</th><td>1</td>")
		server.Get(t, ann, "/api/v1/daily/"+room.Date+"/easy").Want(t, http.StatusOK, `"left":44`, `"total":1`)
	})
}
