package results

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/testkit"
)

var noon = time.Date(2027, time.March, 27, 12, 0, 0, 123456000, time.UTC)

func TestAStoredGameComesBackToTheMillisecond(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 60 {
		mode, ids := []room.Mode{room.Friends, room.Daily, room.Practice}[i%3], []string{"ann"}
		if mode.Rules().IsShared() {
			ids = append(ids, "bob", "cat")
		}
		game := gameOf(raceOf(random, mode, engine.Level(i%4), noon, ids...))
		game.Relaxed, game.Players[0].Hinted, game.Players[0].Removed = i%2 == 0, i%5 == 0, i%7 == 0
		game.Players[0].Automated = i%4 == 0
		decoded := testkit.Must(decodeGame(gameKey(game.ID), game.encode()))
		for i := range game.Players {
			player := &game.Players[i]
			player.StoppedAt = player.StoppedAt.Truncate(time.Millisecond)
			for n := range player.Moves {
				player.Moves[n].At, player.Moves[n].Credit = player.Moves[n].At.Truncate(time.Millisecond), 0
			}
		}
		testkit.Equal(t, decoded, game)

		outcome := testkit.Must(decodeOutcome(gameKey(game.ID), game.encode()))
		for i := range game.Players {
			game.Players[i].Moves = nil
		}
		testkit.Equal(t, outcome, game)
	}
}

func TestEveryDamagedOrCutGameIsRefusedUnderItsKey(t *testing.T) {
	whole := gameOf(raceOf(rand.New(rand.NewPCG(1, 2)), room.Friends, engine.Easy, noon, "ann", "bob")).encode()
	payload := testkit.Must(store.Unpack("", whole))
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1 << (i % 8)
		// The last is what a bug would write: too little, under a good checksum.
		for _, data := range [][]byte{flipped, whole[:i], store.Pack(payload[:i%len(payload)])} {
			_, err := decodeGame("game/X", data)
			unreadable, _ := errors.AsType[*store.Unreadable](err)
			testkit.Equal(t, unreadable != nil && unreadable.Key == "game/X" && !errors.Is(err, store.ErrNewer), true)
		}
	}
}

func TestAGameOfALaterModeIsNewerAndNotDamaged(t *testing.T) {
	game := Game{Terms: room.Terms{Mode: "relay", StartsAt: noon}}
	_, err := decodeGame("game/X", game.encode())
	testkit.Equal(t, errors.Is(err, store.ErrNewer), true)
}
