//go:build integration

package e2e

import (
	"net/http"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// finishDuel has Ann win from the given move on, and checks that everyone and the record agree.
func finishDuel(t *testing.T, server API, ann, bob *Socket, made int) (game string) {
	t.Helper()
	ann.Play(1, made+1, winning[made:]...)
	bob.Count(ann.ID, 0)
	end := bob.Finish(1)
	Equal(t, []int{end.Seat(ann.ID).Place, end.Seat(bob.ID).Place}, []int{1, 2})
	Equal(t, ann.Phase(1, "finished").Players, end.Players)
	Equal(t, server.AwaitGame(t, end.Game).MovesOf(ann.ID), winning)
	return end.Game
}

func TestRacesAndBackupsOnARedisCluster(t *testing.T) {
	t.Parallel()
	cluster := StartCluster(t)
	backend, embedded := cluster.Emptied(t), NewBackend(t, "bolt")
	original := serve(t, embedded)
	room, ann, bob := duel(t, original.API, original.API)
	ann.Play(1, 1, winning[:20]...)
	original.kill()
	move(t, embedded, backend)

	first, second := serve(t, backend), serve(t, backend)
	finishDuel(t, second.API, first.Sit(t, ann.Player, room.Code), second.Sit(t, bob.Player, room.Code), 20)
	// Enough rooms to be spread over the shards.
	var games []string
	for range 4 {
		_, ann, bob := duel(t, first.API, second.API)
		games = append(games, finishDuel(t, second.API, ann, bob, 0))
	}

	embedded = NewBackend(t, "bolt")
	move(t, backend, embedded)
	copied := serve(t, embedded)
	for _, game := range games {
		Equal(t, copied.AwaitGame(t, game), first.AwaitGame(t, game))
	}

	room, ann, bob = duel(t, first.API, second.API)
	ann.Play(1, 1, winning[:20]...)
	cluster.Servers[2].Kill()
	first.awaitReadiness(http.StatusServiceUnavailable)
	cluster.Servers[2].Restart(t)
	cluster.AwaitShards(t)
	first.awaitReadiness(http.StatusOK)
	second.awaitReadiness(http.StatusOK)
	finishDuel(t, second.API, first.Sit(t, ann.Player, room.Code), second.Sit(t, bob.Player, room.Code), 20)
}

func TestARaceGoesOnThroughASentinelFailover(t *testing.T) {
	t.Parallel()
	group := StartSentinels(t)
	backend := group.Emptied(t)
	first, second := serve(t, backend), serve(t, backend)
	room, ann, bob := duel(t, first.API, second.API)
	ann.Play(1, 1, winning[:20]...)

	group.KillMaster(t)
	first.awaitReadiness(http.StatusOK)
	second.awaitReadiness(http.StatusOK)
	ann, bob = first.Sit(t, ann.Player, room.Code), second.Sit(t, bob.Player, room.Code)
	ann.Board(ann.ID, 20)
	finishDuel(t, second.API, ann, bob, 20)
}
