//go:build integration

package e2e

import (
	"fmt"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func (p *page) prefer(feature, value string) {
	Must(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: feature, Value: value}},
	}))
}

// still waits until the page has been drawn and nothing on it moves.
func (p *page) still() {
	evaluate[float64](p, `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))`)
	p.await(`document.getAnimations().length === 0`)
}

// doubleClick stamps its own times on the clicks, so that a slow machine cannot stretch them apart.
func (p *page) doubleClick(x, y float64) {
	now := float64(time.Now().UnixMilli()) / 1000
	for click := range int64(2) {
		for _, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
			Must(chromedp.Call(p.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{
				Type: kind, X: x, Y: y, Button: "left", ClickCount: click + 1, Timestamp: input.TimeSinceEpoch(now + float64(click)/10),
			}))
		}
	}
}

type point struct{ x, y float64 }

func (p *page) pointOn(selector string) point {
	p.t.Helper()
	x, y := p.centre(selector)
	return point{x, y}
}

func (p *page) touch(kind input.DispatchTouchEventType, at ...point) {
	points := []*input.TouchPoint{}
	for _, each := range at {
		points = append(points, &input.TouchPoint{X: each.x, Y: each.y})
	}
	Must(chromedp.Call(p.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}))
}

// drag moves a finger from one element to another, and calls midway before it lifts.
func (p *page) drag(from, to string, midway func()) {
	p.touch("touchStart", p.pointOn(from))
	p.touch("touchMove", p.pointOn(to))
	midway()
	p.touch("touchEnd")
}

// slide puts a finger down, moves it through the points and lifts it. With no further points it is a tap.
func (p *page) slide(from point, through ...point) {
	p.touch("touchStart", from)
	for _, next := range through {
		p.touch("touchMove", next)
		p.still()
	}
	p.touch("touchEnd")
}

// clickSlowly presses the mouse on an element, and calls midway before it lets go in the same place.
func (p *page) clickSlowly(selector string, midway func()) {
	at := p.pointOn(selector)
	button := input.DispatchMouseEventParams{Type: "mousePressed", X: at.x, Y: at.y, Button: "left", ClickCount: 1}
	Must(chromedp.Call(p.ctx, input.DispatchMouseEvent, button))
	midway()
	button.Type = "mouseReleased"
	Must(chromedp.Call(p.ctx, input.DispatchMouseEvent, button))
}

func (p *page) hover(selector string) {
	at := p.pointOn(selector)
	Must(chromedp.Call(p.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseMoved", X: at.x, Y: at.y}))
}

func pile(number int) string { return fmt.Sprintf(`[data-pile="%d"]`, number-1) }

func (p *page) press(keys string) { p.do(chromedp.KeyEvent(keys)) }

// hold presses a key for as long as a finger would. press lets go at once, and the browser
// then puts off other tasks until it has drawn a frame for the release too.
func (p *page) hold(key string, span time.Duration) {
	Must(chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: key, Text: key}))
	time.Sleep(span)
	Must(chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Key: key}))
}

// keyMove is tapMove by keyboard.
func (p *page) keyMove(move string) {
	if len(move) == 1 {
		p.press(move)
		return
	}
	if p.press(move[1:2]); evaluate[bool](p, `document.querySelector(".chosen") !== null`) {
		p.press(map[bool]string{true: "x", false: move[2:]}[move[0] == 'x'])
	}
}

// keyMoves is play by keyboard.
func (p *page) keyMoves(first int, moves ...string) {
	p.t.Helper()
	for i, move := range moves {
		p.acknowledged(first + i - 1)
		p.keyMove(move)
	}
	p.acknowledged(first + len(moves) - 1)
}

func (p *page) choose(name, value string) {
	p.sees("[name=" + name + "]:enabled")
	evaluate[bool](p, `Object.assign(document.querySelector("[name=%s]"), {value: %q}).dispatchEvent(new Event("change", {bubbles: true}))`, name, value)
}

// said returns the latest thing that a screen reader was told.
func (p *page) said() string {
	return evaluate[string](p, `document.querySelector("#speech").lastElementChild.textContent`)
}
