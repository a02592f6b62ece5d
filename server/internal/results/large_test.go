package results

import (
	"fmt"
	"testing"

	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/testkit"
)

func TestALargeGameIsDecodedOnceAndNeverServedStale(t *testing.T) {
	s := testkit.NewBackend(t, "bolt").Open(t)
	defer func() { testkit.Check(t, s.Close()) }()
	archive, game := New(s), &Game{Terms: room.Terms{ID: "LARGE", Mode: room.Presented}}
	for i := range room.MaxSeats {
		game.Players = append(game.Players, Player{Play: room.Play{ID: fmt.Sprintf("%016d", i), Status: room.Timeout}})
	}
	load := func() (*Game, error) { return archive.Game(t.Context(), game.ID, "") }
	testkit.Check(t, s.Put(t.Context(), gameKey(game.ID), game.encode()))
	first, second := testkit.Must(load()), testkit.Must(load())
	testkit.Equal(t, first == second, true)

	game.Cup, game.Players[7].Masked = "CUP", true
	testkit.Check(t, s.Put(t.Context(), gameKey(game.ID), game.encode()))
	changed := testkit.Must(load())
	testkit.Equal(t, []any{changed.Cup, changed.Players[7].Masked}, []any{"CUP", true})

	testkit.Check(t, s.Delete(t.Context(), gameKey(game.ID)))
	_, err := load()
	testkit.Equal(t, err, error(errNoGame))
}
