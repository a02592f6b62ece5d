//go:build integration

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func (p *page) goBack() { evaluate[bool](p, `setTimeout(() => history.back()); true`) }

func TestASecondTabKeepsItsPreferences(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	// These two tabs are of the browser's own context, so they share its storage.
	first := &page{t: t, ctx: b.ctx}
	first.visit(server.URL)
	ctx, closeTab := chromedp.NewContext(b.ctx)
	defer closeTab()
	Check(t, chromedp.Do(ctx))
	second := &page{t: t, ctx: ctx}
	second.visit(server.URL)

	evaluate[bool](second, `document.querySelector("[value=four-colour]").click(); true`)
	first.await(`document.querySelector("[value=four-colour]").checked`)
	evaluate[bool](first, `document.querySelector("[value=muted]").click(); true`)
	second.do(chromedp.Reload())
	second.await(`document.documentElement.className === "four-colour muted"`)
}

func TestTheReviewSurvivesAFailedFetchAndBack(t *testing.T) {
	t.Parallel()
	server := serve(t, NewBackend(t, "bolt"))
	_, ann, bob := duel(t, server.API, server.API)
	ann.Play(1, 1, winning[:6]...)
	ann.Send(`{"type":"resign","race":1}`)
	bob.Play(1, 1, winning[:2]...)
	reader := startBrowser(t).open(desktop, server.URL+"/g/"+bob.Finish(1).Game)
	reader.sees("#review[aria-busy=false] #luck")

	evaluate[bool](reader, `window.realFetch = fetch; fetch = () => Promise.reject(new TypeError());
		Object.assign(document.querySelector("#reviewed"), { selectedIndex: 1 }).dispatchEvent(new Event("change"))`)
	reader.sees("#verdict", "could not be fetched")
	Equal(t, reader.text("#accuracy")+reader.text("#luck"), "…")
	Equal(t, evaluate[int](reader, `document.querySelectorAll("#rows li, #chances polyline").length`), 0)
	evaluate[bool](reader, `fetch = realFetch; true`)
	reader.click("#review-again")
	reader.sees("#review[aria-busy=false] #luck")

	reader.click("#forward")
	// An unload listener keeps the page out of the back-forward cache, so Back loads it afresh.
	evaluate[bool](reader, `addEventListener("unload", () => {}); true`)
	reader.click("#retry button")
	reader.inView("play")
	reader.goBack()
	reader.sees("#review[aria-busy=false] #luck")
	reader.seesCards("#gallery figure:first-child", after(0))
	reader.sees("#gallery figure:first-child .name", evaluate[string](reader, `document.querySelector("#reviewed").value`))
	Equal(t, reader.value("#scrub"), "0")
}

func TestBackLeavesTheTableOfADailyOrPractice(t *testing.T) {
	t.Parallel()
	server := serve(t, NewBackend(t, "bolt"))
	ann := startBrowser(t).open(phone, server.URL+"/daily")
	ann.fill("[name=name]", "Ann")
	ann.click("button[value=hardest]")
	ann.click("#start")
	ann.acknowledged(0)
	ann.goBack()
	ann.sees("h1", "Daily challenge")

	ann.visit(server.URL + "/play")
	ann.click("#deal")
	ann.acknowledged(0)
	ann.goBack()
	ann.sees("h1", "Practice")
}

func TestAFormIsSentOnceHoweverOftenItIsPressed(t *testing.T) {
	t.Parallel()
	ann := startBrowser(t).open(phone, serve(t, NewBackend(t, "bolt")).URL)
	// The presses share one task, so that the answer to the first cannot come between them.
	Equal(t, evaluate[[]bool](ann, `{
		const sent = [];
		addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
		for (const button of ["#learn", "#learn", "#bot"]) document.querySelector(button).click();
		sent;
	}`), []bool{true, false, false})
	ann.sees("#tip", "3 of hearts")
	ann.goBack()
	ann.click("#bot")
	ann.sees(".lane", "Club bot")
}

func TestARefreshLeavesSelectedTextAlone(t *testing.T) {
	t.Parallel()
	server := serve(t, NewBackend(t, "bolt"))
	enter := func(name string) {
		_, player := server.BeginDaily(t, server.NewPlayer(t, name), "easy", "")
		player.PlayDownTo(1, 47)
		player.Finish(1)
	}
	enter("Ann")
	reader := startBrowser(t).open(desktop, server.URL+"/daily")
	reader.click("#top a")
	reader.sees("#ranking", "Ann")
	evaluate[bool](reader, `getSelection().selectAllChildren(document.querySelector("#ranking bdi"));
		window.pushed = "";
		JSON.parse = new Proxy(JSON.parse, { apply: (parse, json, args) => parse((pushed = args[0])) });
		true`)
	enter("Bob")
	reader.await(`pushed.includes(%q)`, "2 players")
	Equal(t, evaluate[string](reader, `getSelection().toString()`), "Ann")

	evaluate[bool](reader, `getSelection().removeAllRanges(); true`)
	reader.sees("#ranking", "Bob")
}
