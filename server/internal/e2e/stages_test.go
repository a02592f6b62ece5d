//go:build integration

package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	. "github.com/acesup/acesup/server/internal/testkit"
)

var guestNames = []string{"Quinn", "Tom", "Priya", "Wolfgang Amadeus", "Mei", "Oluwaseun", "Jo", "Sofía", "Hannah", "Lars", "Yusuf", "Bea"}

func guestName(number int) string {
	name := guestNames[number%len(guestNames)]
	if number >= len(guestNames) {
		name += fmt.Sprintf(" %c.", 'A'+number/len(guestNames)-1)
	}
	return name
}

// plainGame takes every discard and never fills a space, so it deals fast and clears little.
func plainGame(seed string, level engine.Level) (moves []string) {
	for position := After(seed, level, nil); position.Status() == engine.Playing; position = After(seed, level, moves) {
		piles := make([][]string, 4)
		for i, pile := range position.Piles() {
			for _, card := range pile {
				piles[i] = append(piles[i], card.String())
			}
		}
		move := PlainMove(piles)
		if move == "d" && position.Stock() == 0 {
			break
		}
		moves = append(moves, move)
	}
	return moves
}

// raceStages takes a guest through a race of some size, and calls stop at each stage. In a race of two the
// guest wins. In a larger one they clear second, or fall short if it is larger than the track.
func raceStages(t *testing.T, racers int, stop func(p *page, stage string)) {
	backend := NewBackend(t, "bolt")
	server := serveWithClock(t, backend)
	host := server.NewPlayer(t, guestName(0))
	room := server.NewRoom(t, host, Settings)
	rivals := []*Socket{server.Sit(t, host, room.Code)}
	for len(rivals) < racers-1 {
		rivals = append(rivals, server.Sit(t, server.NewPlayer(t, guestName(len(rivals))), room.Code))
	}
	you := startBrowser(t).open(phone, server.URL+"/r/"+room.Code)
	stop(you, "invite")
	you.fill("[name=name]", "Magpie")
	you.click("#join")
	you.sees("#tip")
	stop(you, "lobby")

	rivals[0].Send(`{"type":"start"}`)
	you.acknowledged(0)
	lines, made := [][]string{winning, winning, plainGame(Seed, engine.Hardest)}, make([]int, len(rivals))
	playUpTo := func(rival, n int) {
		line := lines[rival%len(lines)]
		n = max(made[rival], min(n, len(line)))
		rivals[rival].Play(1, made[rival]+1, line[made[rival]:n]...)
		made[rival] = n
	}
	const midway = 37
	backend.Skip(31 * time.Second)
	you.keyMoves(1, winning[:midway]...)
	for rival := range rivals {
		playUpTo(rival, 46-rival*7%29)
	}
	you.seesCount(host.Name, after(46).Left())
	stop(you, "race")

	backend.Skip(19 * time.Second)
	if racers > 2 {
		playUpTo(0, len(winning))
		you.sees("#moment", "cleared in")
		stop(you, "moment")
		backend.Skip(2 * time.Second)
	}
	if racers > 8 {
		you.resign()
	} else {
		you.keyMoves(midway+1, winning[midway:]...)
	}
	you.inView("watch")
	stop(you, "waiting")

	backend.Skip(3 * time.Second)
	playUpTo(0, len(winning))
	for _, rival := range rivals {
		rival.Send(`{"type":"resign","race":1}`)
	}
	you.inView("results")
	stop(you, "finish")
}
