package testkit

import (
	"path"
	"testing"
)

// RaceGhost makes some moves against the ghost at a path, resigns, and returns the ID of the game.
func (a API) RaceGhost(t testing.TB, as Player, link string, moves ...string) string {
	t.Helper()
	socket := a.Sit(t, as, path.Base(a.Submit(t, as, link, "").Location(t)))
	defer socket.Close()
	socket.Send(`{"type":"start","race":1}`)
	socket.Board(as.ID, 0)
	socket.Play(1, 1, moves...)
	return socket.Finish(1).Game
}
