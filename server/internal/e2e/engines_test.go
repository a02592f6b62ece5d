//go:build integration

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/acesup/acesup/engine"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// window is a page in Firefox or WebKit, driven by real mouse and key events.
type window struct {
	t    *testing.T
	send driver
}

func (w window) do(command string, parameters object) json.RawMessage {
	w.t.Helper()
	value, err := w.send(command, parameters)
	Check(w.t, err)
	return value
}

// await polls a JavaScript expression until it is truthy, and returns it.
// In the expression, shown(selector) lists the visible matches.
func (w window) await(format string, args ...any) (value json.RawMessage) {
	w.t.Helper()
	expression := fmt.Sprintf(format, args...)
	script := `const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.getClientRects().length > 0);
		return (` + expression + `) || false`
	Eventually(w.t, expression, func() bool {
		value, _ = w.send("ExecuteScript", object{"script": script, "args": []any{}})
		return value != nil && string(value) != "false"
	})
	return value
}

func (w window) sees(selector, text string) {
	w.t.Helper()
	w.await(`shown(%q).some((e) => e.innerText.includes(%q))`, selector, text)
}

// pointTo returns the action that moves the mouse to the middle of an element, once the page has its styles.
func (w window) pointTo(selector string) object {
	w.t.Helper()
	var at [2]int
	Check(w.t, json.Unmarshal(w.await(`document.readyState === "complete" && shown(%q).map((element) => {
		element.scrollIntoView({ block: "nearest" });
		const box = element.getBoundingClientRect();
		return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
	})[0]`, selector), &at))
	return object{"type": "pointerMove", "x": at[0], "y": at[1]}
}

func (w window) drag(from, to object) {
	w.t.Helper()
	steps := []object{from, {"type": "pointerDown", "button": 0}, to, {"type": "pointerUp", "button": 0}}
	w.do("PerformActions", object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": steps}}})
}

func (w window) click(selector string) {
	w.t.Helper()
	at := w.pointTo(selector)
	w.drag(at, at)
}

func (w window) press(keys string) {
	w.t.Helper()
	var steps []object
	for _, key := range strings.Split(keys, "") {
		steps = append(steps, object{"type": "keyDown", "value": key}, object{"type": "keyUp", "value": key})
	}
	w.do("PerformActions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": steps}}})
}

// play makes the winning moves from first up to last, dragging those that change piles and typing the others.
func (w window) play(first, last int) {
	w.t.Helper()
	for n := first; n < last; n++ {
		w.await(`shown("#board")[0].dataset.n === "%d"`, n)
		if move := winning[n]; move[0] == 'm' {
			w.drag(w.pointTo(pile(int(move[1]-'0'))), w.pointTo(pile(int(move[2]-'0'))))
		} else {
			w.press(move[len(move)-1:])
		}
	}
}

// seesCards waits until a board shows a position with its piles side by side and each pile's cards in order.
func (w window) seesCards(board string, position engine.Position) {
	w.t.Helper()
	piles := position.Piles()
	var cards []string
	for _, card := range slices.Concat(piles[:]...) {
		cards = append(cards, card.String())
	}
	w.await(`shown(%q).map((card) => [card.getBoundingClientRect(), card.dataset]).sort(([a], [b]) => a.x - b.x || a.y - b.y)
		.map(([, { rank, suit }]) => rank + suit).join() === %q`, board+" .card:not(.gone)", strings.Join(cards, ","))
}

// shoot saves a screenshot among the test's artifacts, which `go test -artifacts` keeps.
func (w window) shoot(name string) {
	w.t.Helper()
	w.await(`document.getAnimations().length === 0`)
	var picture []byte
	Check(w.t, json.Unmarshal(w.do("TakeScreenshot", object{"full": false}), &picture))
	Check(w.t, os.WriteFile(filepath.Join(w.t.ArtifactDir(), name+".png"), picture, 0o600))
}

func TestAWholeRaceInOtherEngines(t *testing.T) {
	for name, start := range map[string]func(*testing.T) driver{"Firefox": startFirefox, "WebKit": startWebKit} {
		t.Run(name, func(t *testing.T) {
			server := serve(t, NewBackend(t, "bolt"))
			ann := window{t, start(t)}
			defer ann.shoot("last")
			raceAndReplay(t, server, ann)
		})
	}
}

func raceAndReplay(t *testing.T, server *program, ann window) {
	ann.do("Navigate", object{"url": server.URL})
	ann.await(`shown("#create").length === 1 && shown(".warning, dialog").length === 0`)
	ann.shoot("home")
	ann.click("[name=name]")
	ann.press("Ann")
	ann.click("[value=hardest]")
	ann.click("#create")
	ann.sees("#title", "Your room")
	ann.click("#room-more summary")
	ann.click("[name=seed]")
	ann.press(Seed)
	var invite string
	Check(t, json.Unmarshal(ann.await(`shown("#play-link")[0].value`), &invite))
	bob := server.Sit(t, server.NewPlayer(t, "Bob"), path.Base(invite))
	ann.sees(".standing", "Bob")
	// With this many the room is a large one, whose messages are merged and deflated.
	crowd := make([]*Socket, 32)
	for i := range crowd {
		crowd[i] = server.Sit(t, server.NewPlayer(t, guestName(i)), path.Base(invite))
	}
	ann.sees("#standings-title", "34 players")
	ann.click("#open-preferences")
	ann.click("#preferences [value=dark]")
	ann.await(`getComputedStyle(shown("#preferences .panel")[0]).backgroundColor === "rgb(24, 35, 31)"`)
	ann.shoot("lobby")
	ann.click("#preferences .close")
	ann.click("#start")

	// The move after these is a discard, which shows with no server.
	outage := 20 + slices.IndexFunc(winning[20:], func(move string) bool { return move[0] == 'x' })
	ann.play(0, outage)
	bob.Play(1, 1, winning[:10]...)
	for _, guest := range crowd {
		guest.Send(`{"type":"resign","race":1}`)
		guest.Settle()
	}
	ann.await(`shown("#board")[0].dataset.n === "%d"`, outage)
	server.kill()
	ann.sees("#alert", "Connection lost")
	ann.play(outage, outage+1)
	ann.seesCards("#board", after(outage+1))
	ann.shoot("race")
	server.restart()
	bob = server.Sit(t, bob.Player, path.Base(invite))
	ann.play(outage+1, len(winning))
	ann.sees("#title", "You cleared the table")
	bob.Finish(1)
	ann.sees("#title", "You win")

	ann.click("#to-review")
	ann.sees("#luck", "The ")
	ann.click("#forward")
	ann.seesCards("#gallery figure:first-child", after(1))
	ann.click("#play")
	ann.seesCards("#gallery figure:first-child", after(len(winning)))
	ann.seesCards(boardOf(bob), after(10))
}
