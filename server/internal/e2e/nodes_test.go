//go:build integration

package e2e

import (
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestTwoProcessesOnOneRedisHostOneRace(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t, "redis")
	first, second := serve(t, backend), serve(t, backend)
	room, ann, bob := duel(t, first.API, second.API)
	bob.Play(1, 1, "x2")
	ann.Count(bob.ID, 47)
	bob.Count(ann.ID, ann.Play(1, 1, winning[:30]...).Left)

	first.kill()
	ann = second.Sit(t, ann.Player, room.Code)
	ann.Play(1, 31, winning[30:]...)
	bob.Send(`{"type":"resign","race":1}`)
	end := ann.Phase(1, "finished")
	Equal(t, bob.Phase(1, "finished").Players, end.Players)
	Equal(t, second.AwaitGame(t, end.Game).MovesOf(ann.ID), winning)
}
