//go:build integration

package e2e

import (
	"strings"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestACopyOfASiteInAnotherDatabaseLeavesTheOriginalAlone(t *testing.T) {
	t.Parallel()
	original := NewBackend(t, "redis")
	copied := &Backend{Group: &RedisGroup{URL: original.RedisURL() + "/1"}}
	live := serve(t, original)
	room, ann, bob := duel(t, live.API, live.API)
	move(t, original, copied)

	trial := serve(t, copied)
	copies := []*Socket{trial.Sit(t, ann.Player, room.Code), trial.Sit(t, bob.Player, room.Code)}
	for _, socket := range copies {
		socket.Send(`{"type":"resign","race":1}`)
	}
	copies[0].Phase(1, "finished")
	finishDuel(t, live.API, ann, bob, 0)
}

func TestRedisIsCheckedAtStart(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t, "redis")
	backend.Redis.Do(t, "ACL", "SETUSER", "aces", "on", ">secret", "~*", "+@all")
	operate(t, false, "may not use the channels", "--addr", "127.0.0.1:0", "--redis", "redis://aces:secret@"+backend.Redis.Address)

	backend.Redis.Do(t, "CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
	server := serve(t, backend)
	server.terminate()
	Equal(t, strings.Contains(server.logs.String(), "from allkeys-lru to noeviction"), true)
}
