//go:build integration && screenshots

package e2e

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// storeCup makes up a cup of which some rounds have been counted, and returns its first player.
func storeCup(t *testing.T, backend *Backend, cup room.Cup, entrants, counted int) Player {
	s, random := backend.Open(t), rand.New(rand.NewPCG(1, 1))
	defer func() { Check(t, s.Close()) }()
	var field []Player
	for i := range entrants {
		player, token, err := players.New(s).Create(t.Context(), new(guestName(i)))
		Check(t, err)
		field = append(field, Player{ID: player.ID, Token: token})
	}
	for number := range counted {
		round := room.Round{Game: fmt.Sprint("ROUND", number)}
		for i, beaten := range random.Perm(entrants) {
			// Every fifth player came late.
			if number > 0 || i%5 < 4 {
				round.Scores = append(round.Scores, room.Score{ID: field[i].ID, Points: room.Points(entrants, beaten, 0), Left: 20 - 20*beaten/entrants})
			}
		}
		cup.Counted = append(cup.Counted, round)
	}
	cup.StartsAt = s.Now()
	Check(t, results.New(s).RecordCup(t.Context(), "", &cup))
	return field[0]
}

// TestScreenshotsOfCups shows a cup's page for three friends and for a full room, while it is on and once it is over.
func TestScreenshotsOfCups(t *testing.T) {
	for _, size := range []struct{ entrants, counted, rounds int }{{3, 3, 3}, {3, 1, 3}, {300, 12, 12}} {
		backend := NewBackend(t, "bolt")
		viewer := storeCup(t, backend, room.Cup{ID: "CUP", Rounds: size.rounds}, size.entrants, size.counted)
		server := serve(t, backend)
		p := startBrowser(t).open(desktop, server.URL+"/rules")
		evaluate[bool](p, `document.cookie = "acesup=" + %q; true`, viewer.Token)
		p.visit(server.URL + "/cup/CUP")
		for scheme, on := range map[string]screen{"dark": desktop, "light": phone} {
			p.resize(on)
			p.prefer("prefers-color-scheme", scheme)
			p.shoot(fmt.Sprintf("cup-of%d-after%d-%d", size.entrants, size.counted, on.width))
		}
	}
}
