//go:build integration

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/webauthn"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// addAuthenticator gives the tab a keeper of passkeys, which agrees to everything and outlasts the cookies.
// Passkeys work only where the server is opened by name, as API.ByName gives it.
func (p *page) addAuthenticator() {
	Must(chromedp.Call(p.ctx, webauthn.Enable, webauthn.EnableParams{}))
	Must(chromedp.Call(p.ctx, webauthn.AddVirtualAuthenticator, webauthn.AddVirtualAuthenticatorParams{Options: &webauthn.VirtualAuthenticatorOptions{
		Protocol: "ctap2", Transport: "internal", HasResidentKey: true, HasUserVerification: true, IsUserVerified: true, AutomaticPresenceSimulation: true,
		DefaultBackupEligibility: true, DefaultBackupState: true,
	}}))
}

func (p *page) clearCookies() { Must(chromedp.Call(p.ctx, network.ClearBrowserCookies, struct{}{})) }

// clickLoaded is click for a button that needs its page's script.
func (p *page) clickLoaded(selector string) {
	p.t.Helper()
	p.await(`document.readyState === "complete" && document.querySelector(%q)`, selector)
	p.click(selector)
}

// addPasskey begins and ends on /me.
func (p *page) addPasskey() {
	p.t.Helper()
	p.clickLoaded("#add-passkey")
	p.sees("#passkeys", "Made in")
}

// makeRecoveryCode begins on /me, replaces any code that there is, and ends on the page that shows the new one.
func (p *page) makeRecoveryCode() string {
	p.t.Helper()
	p.sees("#keep")
	if evaluate[bool](p, `document.querySelector("#ask-replace-code") !== null`) {
		p.click("#ask-replace-code")
	}
	p.click("#make-code")
	return p.value("#recovery-code")
}

// comeBackByPasskey begins at any name form. The caller waits for the page that follows.
func (p *page) comeBackByPasskey() {
	p.t.Helper()
	p.click("#played-before")
	p.clickLoaded("#use-passkey")
}

// comeBackByCode begins at any name form. The caller waits for the page that follows.
func (p *page) comeBackByCode(code string) {
	p.t.Helper()
	p.click("#played-before")
	p.fill("#recovery-code", code+kb.Enter)
}

// resignDaily plays two moves of the daily whose page is open, under a name if the page asks for one.
func (p *page) resignDaily(name string) {
	p.t.Helper()
	if name != "" {
		p.fill("[name=name]", name)
	}
	p.click("button[value=easy]")
	p.click("#start")
	p.playPlainly(1, 2)
	p.resign()
	p.sees("#to-leaderboard")
}

// loseAndRegainIdentity goes through every page about a player's ways in, and calls stop at each.
func loseAndRegainIdentity(t *testing.T, stop func(p *page, name string)) {
	backend := NewBackend(t, "bolt")
	backend.SkipTo("2027-03-27T12:00:00Z")
	server, b := serveWithClock(t, backend).ByName(), startBrowser(t)
	ann := b.open(phone, server.URL+"/daily/2027-03-26")
	ann.expectConsole("status of 401")
	ann.addAuthenticator()
	ann.resignDaily("Ann")
	ann.sees("#keep-offer")
	stop(ann, "offer")
	ann.click("#keep-offer a")
	ann.sees("#keep")
	stop(ann, "you-at-risk")
	ann.addPasskey()
	ann.clickLoaded("#add-passkey")
	ann.sees(".error", "already has one of your passkeys")
	replaced := ann.makeRecoveryCode()
	stop(ann, "recovery-code")
	ann.click("#kept-code")
	code := ann.makeRecoveryCode()

	// As a stranger she plays today's daily, and then remembers her passkey.
	ann.clearCookies()
	ann.visit(server.URL + "/daily")
	ann.sees("#streak", "0 days")
	stop(ann, "daily-stranger")
	ann.resignDaily("Annie")
	ann.visit(server.URL + "/me")
	ann.comeBackByPasskey()
	ann.sees("legend", "Annie, who has 1 game")
	stop(ann, "merge")
	ann.click("#use-link")
	ann.sees("#streak", "2 days")
	ann.sees("h1", "Ann")

	ann.clearCookies()
	ann.visit(server.URL)
	stop(ann, "home-stranger")
	ann.comeBackByPasskey()
	ann.sees("#todays-daily", "2", "streak")

	laptop := b.open(desktop, server.URL+"/r/"+server.NewRoom(t, server.NewPlayer(t, "Bob"), Settings).Code)
	laptop.expectConsole("status of 401")
	stop(laptop, "invite-stranger")
	laptop.comeBackByCode(replaced)
	laptop.sees(".error", "a newer one may have replaced it")
	laptop.addAuthenticator()
	laptop.clickLoaded("#use-passkey")
	laptop.sees(".error", "no passkey to offer")
	stop(laptop, "signin-refused")
	laptop.click("#go-back")
	laptop.comeBackByCode(strings.ToLower(strings.ReplaceAll(code, "-", " ")))
	laptop.sees(".standing", "Ann")

	ann.clearCookies()
	ann.visit(server.URL + "/daily")
	ann.comeBackByCode(code)
	ann.sees("#streak", "2 days")
	ann.visit(server.URL + "/me")
	stop(ann, "you-safe")
	ann.clickLoaded("#sign-out-others")
	ann.click("#sign-out-others[data-armed]")
	laptop.sees("#room", "This device was signed out")
	stop(laptop, "signed-out")
	ann.await(`document.querySelector("#this-device") && !document.querySelector(".other-device")`)
}

func TestAPlayerWithoutCookiesComesBackByPasskeyAndByCode(t *testing.T) {
	t.Parallel()
	loseAndRegainIdentity(t, func(p *page, name string) {
		// The tour has the other pages.
		if name != "recovery-code" && name != "merge" && name != "signin-refused" && name != "you-safe" {
			return
		}
		original := p.screen
		p.resize(smallPhone)
		p.wantNoAxeViolation(name)
		Equal(t, evaluate[bool](p, `[document.documentElement, ...document.querySelectorAll(".recovery-code")].some((e) => e.scrollWidth > e.clientWidth)`), false)
		p.resize(original)
	})
}
