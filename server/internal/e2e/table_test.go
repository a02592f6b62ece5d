//go:build integration

package e2e

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// practising opens a practice game on a deal.
func (b *browser) practising(on screen, server API, level, seed string) *page {
	p := b.open(on, server.URL+"/play?level="+level+"&seed="+strings.ReplaceAll(seed, " ", ","))
	p.click("#deal")
	p.acknowledged(0)
	p.inView("play")
	return p
}

// deckStarting returns a whole deck that begins with the cards, and goes on from the lowest rank up.
func deckStarting(cards string) string {
	for _, rank := range "23456789TJQKA" {
		for _, suit := range "CDHS" {
			if card := string([]rune{rank, suit}); !strings.Contains(cards, card) {
				cards += " " + card
			}
		}
	}
	return cards
}

func (p *page) tabTo(selector string) {
	p.t.Helper()
	p.sees(selector)
	Eventually(p.t, "the Tab key reaches "+selector, func() bool {
		p.press(kb.Tab)
		return evaluate[bool](p, `document.activeElement.matches(%q)`, selector)
	})
}

func TestAWholeRaceByKeyboardIsAnnounced(t *testing.T) {
	t.Parallel()
	server := serve(t, NewBackend(t, "bolt"))
	host := server.NewPlayer(t, "Bob")
	room := server.NewRoom(t, host, Settings)
	bob := server.Sit(t, host, room.Code)
	ann := startBrowser(t).open(desktop, server.URL+"/r/"+room.Code)
	ann.await(`document.activeElement.name === "name"`)
	ann.press("Ann" + kb.Enter)
	ann.inView("lobby")
	ann.press("?")
	ann.sees("#keys", "Deal")
	ann.press(kb.Escape + "n")
	bob.Room("a ready mark", func(m Message) bool { return len(m.Players) == 2 && m.Players[1].Ready })
	bob.Send(`{"type":"start"}`)
	ann.inView("play")
	ann.acknowledged(0)
	Equal(t, ann.said(), "queen of diamonds, queen of clubs, king of clubs, 3 of clubs.")

	// The same refusal twice is said twice, and a rival's move not at all.
	ann.press("dd")
	bob.Play(1, 1, "x2", "x4")
	ann.seesCount("Bob", 46)
	Equal(t, evaluate[[]string](ann, `[...document.querySelector("#speech").children].slice(-2).map((line) => line.textContent)`),
		[]string{"Discard the queen of clubs first", "Discard the queen of clubs first"})
	ann.tabTo(pile(2))
	ann.press(kb.Enter)
	Equal(t, ann.said(), "Discard the queen of clubs. Pile 2: space.")
	ann.press("s")
	Equal(t, ann.said(), "You are 2nd of 2, with 47 left. Bob, 46, row 1.")

	for n := 1; n < len(winning); n++ {
		ann.acknowledged(n)
		ann.keyMove(winning[n])
	}
	ann.sees("#confetti svg")
	bob.Finish(1)
	ann.sees("#title", "You win")
	ann.tabTo("#to-review")
	ann.press(kb.Enter)
	ann.sees("h1", "Ann won a race of 2")
}

func TestAWholeRaceByTouchWithTapsAndDrags(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	ann, invite := b.host(phone, server.URL, "Ann")
	bob := server.Sit(t, server.NewPlayer(t, "Bob"), path.Base(invite))
	ann.click("#start")
	ann.acknowledged(0)

	ann.drag(pile(1), pile(3), func() {})
	ann.sees("#toast", "That pile is not empty")
	for i, move := range winning {
		ann.acknowledged(i)
		switch from := pile(int(move[len(move)-1] - '0')); {
		case move[0] == 'm':
			ann.drag(pile(int(move[1]-'0')), from, func() { ann.sees(from + ".target") })
		case move[0] == 'x' && i%2 == 0:
			ann.drag(from, ".waste", func() { ann.sees(".waste.target") })
		default:
			ann.tapMove(move)
		}
	}
	bob.Finish(1)
	ann.sees("#title", "You win")
}

func TestTheGuideShowsEachRuleOnce(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	ann := b.open(phone, server.URL)
	ann.click("#learn")
	for n, step := range [][2]string{
		{"x3", "Tap the 3 of hearts"},
		{"d", "tap the stock"},
		{"x1", "lies on a higher card"},
		{"x2"},
		{"x3"},
		{"m43", "fill a space"},
		{"x3"},
		{"d"},
		{"m12", "may move onto another pile"},
	} {
		ann.acknowledged(n)
		if step[1] == "" {
			Equal(t, evaluate[string](ann, `document.querySelector("#tip").textContent`), "")
		} else {
			ann.sees("#tip", step[1])
			ann.sees(".advised")
		}
		ann.tapMove(step[0])
	}

	ann.visit(server.URL + "/play?level=easiest&seed=" + strings.ReplaceAll(deckStarting("JC 9D 8H 7S 6C AD 4H 4S"), " ", ","))
	ann.click("#deal")
	ann.play(1, "d")
	// The six of clubs lies on the jack, which would be taught first if that rule were not known by now.
	ann.sees("#tip", "two cards of one rank")
	ann.play(2, "p34")
	Equal(t, evaluate[string](ann, `document.querySelector("#tip").textContent`), "")
}

// fits fails unless the page does not scroll, and shows the whole of every part of the game.
func (p *page) fits(leastTextPixels float64) {
	p.t.Helper()
	p.still()
	Equal(p.t, evaluate[[]string](p, `{
		const { scrollWidth, scrollHeight } = document.documentElement;
		const faults = scrollWidth > %[1]d || scrollHeight > %[2]d ? ["it scrolls"] : [];
		for (const part of document.querySelectorAll(".card:not(.gone), .stock, .lane, .controls button, .hud > *")) {
			const { left, top, right, bottom } = part.getBoundingClientRect();
			if (part.checkVisibility() && (left < 0 || top < 0 || right > %[1]d || bottom > %[2]d)) {
				faults.push(part.className + " is cut off");
			}
		}
		const cards = [...document.querySelectorAll("#board .card:not(.gone)")].map((card) => card.getBoundingClientRect());
		const { width } = cards[0];
		if (width * 0.32 < %[3]g || cards.some((a) => cards.some((b) => a !== b && a.x === b.x && Math.abs(a.y - b.y) < width * 0.28))) {
			faults.push("a corner cannot be read on cards " + width + " wide");
		}
		faults.map((fault) => fault + " at %[1]dx%[2]d");
	}`, p.screen.width, p.screen.height, leastTextPixels), []string{})
}

var everyScreen = []screen{{320, 568, true}, {568, 320, true}, phone, {844, 390, true}, {768, 1024, true}, {1024, 600, false}, desktop, {2560, 1440, false}}

func TestTheTableAndRivalsFitEveryScreen(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	ann, invite := b.host(desktop, server.URL, "Ann")
	var rivals []*Socket
	for race, racers := range []int{2, 50} {
		for len(rivals)+1 < racers {
			name := fmt.Sprint("A rather long name no ", len(rivals))
			rivals = append(rivals, server.Sit(t, server.NewPlayer(t, name), path.Base(invite)))
		}
		ann.resize(desktop)
		ann.click("#start")
		ann.inView("play")
		ann.acknowledged(0)
		for _, rival := range rivals {
			rival.PlayDownTo(race+1, 47)
			rival.Send(`{"type":"resign","race":%d}`, race+1)
		}
		for _, size := range everyScreen {
			ann.resize(size)
			ann.sees(".lane.you")
			ann.sees(".lane:not(.you)")
			ann.fits(14)
		}
		ann.resign()
	}
}

func TestTheTallestPileCanBeReadOnAPhoneHeldSideways(t *testing.T) {
	t.Parallel()
	// All thirteen rows stay on the first pile, and each ace is moved onto it.
	deck := "2C AD 2H 2S 3C 2D AH 3S 4C 3D 3H AS 5C AC 4H 4S"
	const ranks = "456789TJQK"
	for row := range 8 {
		deck += fmt.Sprintf(" %cC %cD %[3]cH %[3]cS", ranks[row+2], ranks[row], ranks[row+1])
	}
	deck += " QD KD KH KS"
	moves := strings.Fields("m21 d m31 x3 d m41 x4 x4 d m21" + strings.Repeat(" d", 9))
	ann := startBrowser(t).practising(screen{844, 390, true}, serve(t, NewBackend(t, "bolt")).API, "easy", deck)
	ann.play(1, moves...)
	ann.await(`document.querySelector(".pile").ariaLabel.split(", on ").length === 17`)
	ann.fits(15)
	ann.resize(screen{568, 320, true})
	ann.fits(12)
}

func TestPreferencesApplyAndLast(t *testing.T) {
	t.Parallel()
	ann := startBrowser(t).practising(phone, serve(t, NewBackend(t, "bolt")).API, "hardest", Seed)
	const look = `[
		getComputedStyle(document.body).backgroundColor,
		getComputedStyle(document.querySelector("#board [data-suit=D]")).color,
		document.querySelector(".stock").getBoundingClientRect().x < 100,
	].join(" ")`
	countTones := `window.tones = 0; OscillatorNode.prototype.start = () => tones++; OscillatorNode.prototype.stop = () => {}; true`
	ann.prefer("prefers-color-scheme", "light")
	ann.await(look + ` === "rgb(245, 242, 234) rgb(200, 40, 45) false"`)
	evaluate[bool](ann, "%s", countTones)
	ann.play(1, "x2")
	Equal(t, evaluate[int](ann, "tones"), 1)

	ann.click("#open-preferences")
	for _, choice := range []string{"dark", "four-colour", "left-handed", "muted", "no-keys"} {
		ann.click("#preferences [value=" + choice + "]")
	}
	const chosen = look + ` === "rgb(14, 22, 19) rgb(20, 89, 199) true"`
	ann.await(chosen)
	ann.do(chromedp.Reload())
	ann.await(chosen)

	ann.prefer("prefers-reduced-motion", "reduce")
	evaluate[bool](ann, "%s", countTones+`; window.motions = 0; addEventListener("transitionrun", () => motions++);
		Element.prototype.animate = () => motions++; true`)
	ann.press("u")
	ann.play(2, "x4", "d")
	ann.seesCards("#board", after(3))
	Equal(t, evaluate[[]int](ann, "[tones, motions]"), []int{0, 0})
}

func TestAnEveningInTheBrowser(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	ann, invite := b.host(desktop, server.URL, "Ann")
	bob := b.join(phone, invite, "Bob")
	ann.choose("format", "first_to-2")
	ann.choose("time_limit", "relaxed")
	ann.click("[name=locked]")
	bob.await(`document.querySelector("[name=locked]").checked`)
	bob.sees("#footnote", "no clock", "first to 2")
	late := b.open(phone, invite)
	late.sees(".invitation", "locked this room", "Try again")

	bob.click(".standings [data-emoji='🔥']")
	ann.sees(".reaction", "🔥")
	for _, detail := range []string{"First to 2", "You take the series"} {
		ann.click("#start")
		ann.sees("#level", "relaxed")
		ann.inView("play")
		for n := 1; ann.text("#left") == "48"; n++ {
			ann.playPlainly(n, n)
		}
		ann.resign()
		bob.resign()
		ann.sees(".headline", detail)
	}
	bob.sees(".standing", "Ann", "★ 2")

	ann.click(".manage")
	ann.click(".hand-over")
	bob.sees("#start", "New series")
}

func TestAQuickMatchInTheBrowser(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	ann, bob := b.open(phone, server.URL), b.open(desktop, server.URL)
	ann.click("#quick")
	ann.sees("#title", "Finding a rival")
	bob.fill("[name=name]", "Bob")
	bob.click("#quick")
	ann.acknowledged(0)
	ann.seesCount("Bob", 48)
	ann.resign()
	ann.click("#match-again button")
	ann.sees("#title", "Finding a rival")
}
