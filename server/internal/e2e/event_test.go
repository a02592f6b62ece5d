//go:build integration

package e2e

import (
	"fmt"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/app"
	. "github.com/acesup/acesup/server/internal/testkit"
)

var projector = screen{1920, 1080, false}

// event is a cup of two rounds that a presenter runs from the big screen. One player is on a phone, and the rest are programs.
type event struct {
	*Backend
	screen, phone *page
	// desk is a second socket of the presenter's, which chooses deals that the test can play.
	desk   *Socket
	guests []*Socket
}

func openEvent(t *testing.T, players int) *event {
	e, b := &event{Backend: NewBackend(t, "bolt")}, startBrowser(t)
	// The programs play faster than the limit on messages allows.
	server := serveWithClock(t, e.Backend, func(options *app.Options) { options.Limits.Messages = nil })
	e.screen = b.open(projector, server.URL)
	e.screen.click("[value=hardest]")
	e.screen.click("#host-event")
	e.screen.sees("#names-title", "Waiting for players")
	invite := path.Base(path.Dir(evaluate[string](e.screen, "location.pathname")))
	e.desk = server.Sit(t, Player{Token: e.screen.token()}, invite)
	e.desk.Send(`{"type":"settings","rounds":2,"countdown":2,"finish_within":0}`)

	e.phone = b.open(phone, server.URL)
	e.phone.fill("#code", strings.ToLower(e.screen.text("#join-code")))
	e.phone.click("#follow")
	e.phone.sees("#join")
	e.phone.fill("[name=name]", "Magpie")
	e.phone.click("#join")
	e.phone.inView("lobby")
	for len(e.guests) < players-1 {
		e.guests = append(e.guests, server.Sit(t, server.NewPlayer(t, guestName(len(e.guests))), invite))
	}
	e.screen.sees("#names-title", fmt.Sprint(players, " players"))
	return e
}

func (e *event) atStage(stage string) { e.screen.sees(fmt.Sprintf("#screen[data-view=%q]", stage)) }

// showsNoCard fails if the screen's page holds any card at all, seen or not.
func (e *event) showsNoCard() {
	e.screen.t.Helper()
	Equal(e.screen.t, evaluate[int](e.screen, `document.querySelectorAll(".card").length`), 0)
}

// playRound has a third of the guests clear, and the others stop along the way. Who does which turns with the round.
func (e *event) playRound(round int, stop func(p *page, stage string)) {
	e.desk.Send(`{"type":"settings","seed":%q}`, Seed)
	e.desk.Settle()
	e.screen.press("n")
	e.atStage("countdown")
	stop(e.screen, "countdown")
	e.phone.acknowledged(0)
	e.phone.sees("#level", fmt.Sprintf("Round %d of 2", round))
	lines := [][]string{plainGame(Seed, engine.Hardest), winning, winning[:50]}
	made := make([]int, len(e.guests))
	playUpTo := func(share func(guest int) int) {
		for i, guest := range e.guests {
			line := lines[(i+2-round)%len(lines)]
			for ; made[i] < min(len(line), share(i)); made[i]++ {
				guest.SendMove(round, made[i]+1, line[made[i]])
			}
		}
		for _, guest := range e.guests {
			guest.Settle()
		}
	}
	e.Skip(28 * time.Second)
	playUpTo(func(guest int) int { return 14 + guest*7%37 })
	e.phone.keyMoves(1, winning[:8]...)
	e.atStage("racing")
	e.screen.sees("#tally", "still playing")
	e.showsNoCard()
	stop(e.screen, "racing")

	e.Skip(20 * time.Second)
	playUpTo(func(int) int { return len(winning) })
	e.screen.sees("#tally", "cleared")
	e.showsNoCard()
	e.screen.click("#next")
	e.screen.click("#next [data-armed]")
	e.atStage("story")
}

// runEvent calls stop at each stage of the big screen, and at each result on the phone.
func runEvent(t *testing.T, players int, stop func(p *page, stage string)) *event {
	e := openEvent(t, players)
	stop(e.screen, "lobby")
	e.playRound(1, stop)
	e.screen.seesCards("#story", after(len(winning)))
	e.screen.sees("#losses-title", "cleared the table")
	e.screen.sees("#scores", "After round 1 of 2", "+100")
	stop(e.screen, "story")
	e.phone.sees("#own-cup", "in the cup", "point")
	stop(e.phone, "phone-round")

	e.playRound(2, func(*page, string) {})
	Equal(t, e.screen.shows("#scores"), false)
	e.screen.press("n")
	e.atStage("podium")
	e.screen.sees("#title", "cup")
	e.screen.sees("#scores", "Final standings")
	stop(e.screen, "podium")
	e.phone.sees("#your-place", fmt.Sprint("of ", players), "points")
	stop(e.phone, "phone-final")
	return e
}

func TestAWholeEventInTheBrowser(t *testing.T) {
	t.Parallel()
	e := runEvent(t, 14, func(p *page, stage string) {
		p.wantNoAxeViolation(stage)
		if p.screen == phone {
			p.onFirstScreen("#title", "#your-place", "#podium")
		}
	})
	e.screen.sees("#cup-table", "▲")
	winner := e.screen.text(".step[data-place='1'] .name")
	e.phone.click("#to-cup")
	e.phone.sees("main", winner, "Magpie")
}

func TestThePresenterDealsWithARudeNameInOneStepAndCanUseTheirPhone(t *testing.T) {
	t.Parallel()
	e := openEvent(t, 3)
	press := func(guest *Socket, action string) {
		tag := fmt.Sprintf("#names [data-id=%q]", guest.ID)
		e.screen.sees(tag)
		e.screen.still()
		e.screen.hover(tag)
		e.screen.click(fmt.Sprintf("%s [data-action=%s]", tag, action))
		e.screen.await(`!document.querySelector("#names").innerText.includes(%q)`, guest.Name)
	}
	press(e.guests[0], "rename")
	e.screen.sees("#names-title", "3 players")
	press(e.guests[1], "remove")
	e.screen.sees("#names-title", "2 players")

	e.screen.click("#to-room")
	remote := e.screen
	remote.resize(phone)
	remote.sees("#title", "Your event")
	remote.onFirstScreen("#start")
	remote.click("#start")
	e.phone.acknowledged(0)
	remote.inView("watch")
	remote.click("#void-round")
	remote.click("#void-round[data-armed]")
	e.phone.inView("lobby")
	e.phone.sees("#tip")
}
