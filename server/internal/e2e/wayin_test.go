//go:build integration

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func (p *page) seesWithoutScrolling(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		p.sees(selector)
		if bottom := evaluate[float64](p, `document.querySelector(%q).getBoundingClientRect().bottom + scrollY`, selector); bottom > float64(p.screen.height) {
			p.t.Errorf("%s ends at %.0f on a screen of %v", selector, bottom, p.screen)
		}
	}
}

func TestTheWaysInAreOnAPhonesFirstScreen(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	host := server.NewPlayer(t, "Bartholomew the Younger")
	room := server.NewRoom(t, host, Settings)
	server.Sit(t, host, room.Code)
	for i := range 9 {
		server.Sit(t, server.NewPlayer(t, fmt.Sprint("Guest ", i)), room.Code)
	}
	for _, size := range []screen{smallPhone, phone} {
		ann := b.open(size, server.URL)
		ann.seesWithoutScrolling("#learn", "#create", "#quick", "#bot")
		ann.visit(server.URL + "/r/" + room.Code)
		ann.seesWithoutScrolling("#present", "[name=name]", "#join")
		ann.fill("[name=name]", "Ann")
		ann.click("#join")
		ann.inView("lobby")
		ann.visit(server.URL)
		ann.seesWithoutScrolling("#open-rooms", "#create", "#quick", "#bot")
		ann.click("#open-rooms a")
		ann.inView("lobby")
	}
}

func TestThePickerShowsAnAvatarBeforeItIsSaved(t *testing.T) {
	t.Parallel()
	server := serve(t, NewBackend(t, "bolt"))
	room := server.NewRoom(t, server.NewPlayer(t, "Bob"), Settings)
	invite := server.URL + "/r/" + room.Code
	ann := startBrowser(t).join(phone, invite, "Ann")
	ann.visit(invite + "/name")
	for _, choice := range [][2]string{{"pink", "owl"}, {"teal", "fox"}} {
		ann.click("[value=" + choice[0] + "]")
		ann.click("[value=" + choice[1] + "]")
		ann.await(`document.querySelector(".preview [data-colour=%s] [href='#figure-%s']")`, choice[0], choice[1])
	}
	ann.click("#join")
	ann.inView("lobby")
	ann.visit(server.URL + "/me")
	ann.await(`document.querySelector(".portrait [data-colour=teal] [href='#figure-fox']")`)
}

func TestAReviewLeadsBackToTheRoomOnlyForThoseWhoCameFromIt(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	room, ann, bob := duel(t, server.API, server.API)
	ann.Send(`{"type":"resign","race":1}`)
	review := server.URL + "/g/" + bob.Finish(1).Game
	watch := server.URL + "/r/" + room.WatchCode + "/watch"
	fan := b.open(phone, watch)
	fan.click("#to-review")
	fan.sees("#gallery", "Chance to clear")
	fan.do(chromedp.Reload())
	fan.sees("#to-room", "Back to the room")
	Equal(t, evaluate[[]string](fan, `[location.href, document.querySelector("#to-room").href]`), []string{review, watch})

	reader := b.open(phone, review)
	reader.sees("#gallery", "Chance to clear")
	Equal(t, evaluate[bool](reader, `document.querySelector("#to-room").checkVisibility()`), false)
	for range 2 {
		reader.click("#forward")
	}
	reader.sees(boardOf(ann), "resigned")
	Equal(t, strings.Contains(reader.text("#gallery"), "Chance to clear"), false)
}
