//go:build integration

package e2e

import (
	"net/http"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestACupAcrossTwoNodesSurvivesAKillInARoundAndOneBetweenRounds(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t, "redis")
	first, second := serve(t, backend), serve(t, backend)
	teacher := first.NewPlayer(t, "Teacher")
	event := first.NewRoom(t, teacher, `{"level":"hardest","countdown":0,"relaxed":true,"rounds":3,"presenter":true}`)
	host, ann := first.Sit(t, teacher, event.Code), first.Sit(t, first.NewPlayer(t, "Ann"), event.Code)
	bob, cat := second.Sit(t, second.NewPlayer(t, "Bob"), event.Code), second.Sit(t, second.NewPlayer(t, "Cat"), event.Code)
	begin := func(race int) {
		host.Send(`{"type":"start","race":%d,"seed":%q}`, race, Seed)
		for _, racer := range []*Socket{ann, bob, cat} {
			racer.Phase(race, "racing")
			racer.Board(racer.ID, 0)
		}
	}
	finish := func(race int) Message {
		for _, racer := range []*Socket{ann, bob, cat} {
			racer.Send(`{"type":"resign","race":%d}`, race)
		}
		return host.Phase(race, "finished")
	}

	begin(1)
	ann.Play(1, 1, winning[:30]...)
	bob.Play(1, 1, "x2")
	first.kill()
	host, ann = second.Sit(t, teacher, event.Code), second.Sit(t, ann.Player, event.Code)
	ann.Play(1, 31, winning[30:]...)
	finish(1)

	first.restart()
	begin(2)
	cat.Play(2, 1, "x2", "x4")
	finish(2)
	second.kill()
	for _, socket := range []**Socket{&host, &ann, &bob, &cat} {
		*socket = first.Sit(t, (*socket).Player, event.Code)
	}

	begin(3)
	bob.Play(3, 1, "x2", "x4")
	ann.Play(3, 1, "x2")
	end := finish(3)
	Equal(t, end.Cup.Table, []CupRow{
		{ID: ann.ID, Points: 100 + 50 + 67, Place: 1, Gained: 67, Was: 1, Left: 0 + 48 + 47},
		{ID: bob.ID, Points: 67 + 50 + 100, Place: 2, Gained: 100, Was: 3, Left: 47 + 48 + 46},
		{ID: cat.ID, Points: 33 + 100 + 33, Place: 3, Gained: 33, Was: 2, Left: 48 + 46 + 48},
	})
	Equal(t, []any{end.Cup.Over, end.Champion}, []any{true, ann.ID})
	second.restart()
	second.Get(t, stranger, "/cup/"+end.Cup.ID+".csv").Want(t, http.StatusOK,
		"1,Ann,217,100,50,67,95\r\n2,Bob,217,67,50,100,141\r\n3,Cat,166,33,100,33,142\r\n")
}
