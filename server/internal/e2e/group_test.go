//go:build integration

package e2e

import (
	"math/rand/v2"
	"net/http"
	"path"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/limit"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// groupStages has two friends make a group and play its daily, and calls stop at each screen.
func groupStages(t *testing.T, stop func(p *page, name string)) {
	backend, b := NewBackend(t, "bolt"), startBrowser(t)
	backend.SkipTo("2027-03-27T12:00:00Z")
	server := serveWithClock(t, backend, func(o *app.Options) { o.Limits = limit.New(false) }).ByName()

	owner := b.open(desktop, server.URL)
	Must(chromedp.Call(owner.ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Europe/Berlin"}))
	owner.click(`nav a[href="/groups"]`)
	owner.fill("[name=name]", "Magpie")
	owner.fill("[name=group]", "The Tuesday Lot")
	stop(owner, "groups")
	owner.click("#create-group")
	owner.sees("#group", "The Tuesday Lot", "Europe/Berlin time")
	stop(owner, "group-new")

	link := owner.value("#group-link")
	friend := b.open(phone, link)
	stop(friend, "group-invite")
	friend.fill("[name=name]", "Heron")
	friend.click("#join")
	friend.sees("#play")
	owner.sees("#notices", "Heron joined")

	playAWeek(t, server, backend, path.Base(link), Player{Token: owner.token()}, Player{Token: friend.token()})
	owner.sees("#group", "Saturday 3 April")
	owner.click("#play")
	owner.click("#start")
	owner.inView("play")
	owner.playPlainly(1, 14)
	owner.resign()
	owner.sees("#group-result", " so far")

	friend.sees("#today", "Magpie")
	stop(friend, "group-waiting")
	friend.click("#play")
	friend.sees("#title", "Your group’s daily")
	friend.click("#start")
	friend.inView("play")
	friend.playPlainly(1, 6)
	left := server.GetGroup(t, Player{Token: owner.token()}, path.Base(link)).Today
	friend.seesCount("Magpie", left[len(left)-1].Left)
	stop(friend, "group-race")
	friend.resign()
	friend.sees("#group-result", "parted")
	stop(friend, "group-finish")
	friend.click("#to-boards")
	friend.sees("#parting", "parted")
	friend.sees(".day-board", "Magpie")
	stop(friend, "group-boards")
	friend.click("#to-group")
	friend.sees("#streak", "8-day streak")
	stop(friend, "group-played")
	friend.visit(server.URL)
	friend.sees("#groups", "The Tuesday Lot", "You are ")
	stop(friend, "group-home")

	owner.click("#to-table")
	owner.click("#settings")
	owner.click("#members summary")
	stop(owner, "group-settings")

	friend.visit(server.URL + "/me")
	friend.addAuthenticator()
	friend.addPasskey()
	code := friend.makeRecoveryCode()
	for _, comeBack := range []func(){friend.comeBackByPasskey, func() { friend.comeBackByCode(code) }} {
		friend.clearCookies()
		friend.visit(link)
		comeBack()
		friend.sees("#streak", "8-day streak")
		friend.sees("#today .you", "Heron")
	}
}

// playAWeek adds some members, and has them and the regulars play each day up to a morning in the next month.
func playAWeek(t *testing.T, server API, backend *Backend, code string, regulars ...Player) {
	for i := range regulars {
		regulars[i].ID = server.GetGroup(t, regulars[i], code).Members[i].ID
	}
	var others []Player
	for _, name := range []string{"Wren", "Stoat", "Great Crested Grebe"} {
		others = append(others, server.NewPlayer(t, name))
		server.Post(t, others[len(others)-1], "/api/v1/groups/"+code+"/members", "").Want(t, http.StatusCreated)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 7 {
		for _, member := range append(regulars, others[random.IntN(3)]) {
			server.PlayGroupDaily(t, member, code, "", 43+random.IntN(5))
		}
		backend.Skip(24 * time.Hour)
	}
	server.PlayGroupDaily(t, others[0], code, "", 36)
}

func TestTwoFriendsMakeAGroupAndRaceItsDaily(t *testing.T) {
	t.Parallel()
	groupStages(t, (*page).wantAccessible)
}

func TestARacesResultsMakeAGroupThatInvitesEveryoneThere(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	host, invite := b.host(desktop, server.URL, "Magpie")
	guest := b.join(phone, invite, "Heron")
	host.click("#start")
	for _, racer := range []*page{host, guest} {
		racer.inView("play")
		racer.resign()
	}
	guest.click("#make-group button")
	guest.sees("#group", " club")
	host.click("#join-group")
	host.click("#join")
	host.click("#race-now")
	host.sees("#title", "Your group’s room")
	guest.sees("#in-room", "Magpie")
}
