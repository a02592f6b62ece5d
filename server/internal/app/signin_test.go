package app_test

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/limit"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// recovered signs one more device in by a code.
func (n *node) recovered(t *testing.T, code string) (device Player) {
	t.Helper()
	n.Recover(t, code).Want(t, http.StatusOK).Into(t, &device)
	return device
}

func (n *node) knows(t *testing.T, device Player) bool {
	return n.Get(t, device, "/me/export").Status == http.StatusOK
}

func TestARecoveryCodeWorksAsTypedUntilItIsReplaced(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, other := w.NewPlayer(t, "Ann"), w.addNode()
		w.Post(t, stranger, "/api/v1/me/recovery", "").Want(t, http.StatusUnauthorized)
		code := w.RecoveryCode(t, ann)
		Equal(t, regexp.MustCompile(`^([A-Z2-7]{4}-){4}[A-Z2-7]{4}$`).MatchString(code), true)
		bare := strings.ReplaceAll(code, "-", "")
		for _, typed := range []string{
			code, code, strings.ToLower(bare), " " + strings.ReplaceAll(code, "-", "  ") + ".\n",
			strings.NewReplacer("-", "–\u200b", "O", "0", "I", "1", "B", "8").Replace(code),
			strings.Map(func(r rune) rune { return r - 'A' + 'Ａ' }, bare),
		} {
			device := other.recovered(t, typed)
			Equal(t, []any{device.ID, device.Name, device.Token == ann.Token, w.knows(t, device)}, []any{ann.ID, "Ann", false, true})
		}
		w.Recover(t, code[:9]).Want(t, http.StatusBadRequest, "20 letters and digits, and that has 8")
		w.Submit(t, stranger, "/signin/code", "code=AAAA+AAAA+AAAA+AAAA+AAAA").Want(t, http.StatusUnauthorized, "mistyped", `value="AAAA AAAA`)
		Answer{Body: w.Contents(t)}.Without(t, code, bare)

		// Of codes that are made at once, one stands.
		codes := []string{code, "", "", "", ""}
		var making sync.WaitGroup
		for i, n := range []*node{w.node, other, w.node, other} {
			making.Go(func() { codes[i+1] = n.RecoveryCode(t, ann) })
		}
		making.Wait()
		w.Recover(t, code).Want(t, http.StatusUnauthorized, "replaced")
		working := 0
		for _, made := range codes {
			if w.Recover(t, made).Status == http.StatusOK {
				working++
			}
		}
		Equal(t, working, 1)
		Equal(t, len(Must(store.RecordsUnder(t.Context(), w.store, "recovery/"))), 1)
	})
}

func TestOnlyWrongRecoveryCodesAreLimited(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		code := w.RecoveryCode(t, w.NewPlayer(t, "Ann"))
		for range 4 {
			w.recovered(t, code)
		}
		w.Recover(t, strings.Repeat("A", 20)).Want(t, http.StatusUnauthorized)
		w.Submit(t, stranger, "/signin/code", "code=short").Want(t, http.StatusBadRequest)
		// The refusal is the same for a right code, or guessing could go on.
		w.Recover(t, code).Want(t, http.StatusTooManyRequests, "wrong recovery codes")
		w.Submit(t, stranger, "/signin/code", "code="+code).Want(t, http.StatusTooManyRequests, code)
	}, func(o *app.Options) { o.Limits.RecoveryCodes = limit.NewRate("wrong recovery codes", 0, 2) })
}

func TestReloadingThePageOfANewCodeLeavesItWorking(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		for _, button := range []string{"Make a recovery code", "Replace the code"} {
			form := hiddenFields(t, w.Get(t, ann, "/me"), button)
			shown := w.Submit(t, ann, "/me/recovery", form).Want(t, http.StatusOK)
			w.Submit(t, ann, "/me/recovery", form).Want(t, http.StatusBadRequest, "it still works")
			w.recovered(t, regexp.MustCompile(`value="([A-Z2-7-]{24})"`).FindStringSubmatch(shown.Body)[1])
		}
	})
}

func TestEveryNameFormLeadsToSigningInAndBack(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		room, ann, bob := w.duel(Settings)
		resign(1, ann)
		ghost := w.Submit(t, ann.Player, "/g/"+bob.Finish(1).Game+"/ghost", "").Location(t)
		code := w.RecoveryCode(t, ann.Player)
		link := regexp.MustCompile(`id="played-before"[^>]* href="([^"]+)"`)
		for _, page := range []string{"/", "/me", "/daily", "/daily/" + yesterday + "?level=hard", "/r/" + room.Code, ghost} {
			signIn := html.UnescapeString(link.FindStringSubmatch(w.Get(t, stranger, page).Body)[1])
			answer := w.Submit(t, stranger, "/signin/code", hiddenFields(t, w.Get(t, stranger, signIn), "recovery code")+"&code="+code)
			Equal(t, answer.Location(t), page)
			Equal(t, w.knows(t, answer.SignedIn(t, stranger)), true)
		}
		w.Get(t, bob.Player, "/me").Want(t, http.StatusOK, "I have played before")
		w.Get(t, bob.Player, "/r/"+room.Code+"/name").Want(t, http.StatusOK, "I have played before")
		for _, elsewhere := range []string{"//other.example", "https://other.example", `/\other.example`, "/\t/other.example", "/./\\x"} {
			Equal(t, w.Submit(t, ann.Player, "/signin/code", "code="+code+"&back="+url.QueryEscape(elsewhere)).Location(t), "/me")
		}
	})
}

func TestAPasskeySignsInOnAnyNodeUntilItIsRemoved(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, site := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Bob"), w.ByName()
		w.Get(t, ann, "/me").Want(t, http.StatusOK, "do not allow passkeys").Without(t, "Add a passkey")
		w.Post(t, stranger, "/api/v1/passkey-prompt", "").Want(t, http.StatusBadRequest, "HTTPS")

		passkey := Passkey{Player: ann.ID, Label: "phone"}
		offer := passkey.Offer(t, w.API, ann)
		site.Submit(t, bob, "/me/passkeys", offer).Want(t, http.StatusBadRequest)
		for range 2 {
			site.Submit(t, ann, "/me/passkeys", offer).Location(t)
		}
		var exported struct{ Passkeys []struct{ ID string } }
		w.Get(t, ann, "/me/export").Into(t, &exported)
		Equal(t, len(exported.Passkeys), 1)

		// The prompt comes from one node and the answer goes to another, under the same public address.
		signed := passkey.Sign(t, w.API)
		behindProxy := API{URL: site.URL, HTTP: w.addNode().clientFor()}
		phone := behindProxy.Submit(t, stranger, "/signin/passkey", signed).SignedIn(t, ann)
		w.Get(t, phone, "/me").Want(t, http.StatusOK, `value="Ann"`)
		site.Submit(t, stranger, "/signin/passkey", signed).Want(t, http.StatusBadRequest, "expired or was used")

		forged := strings.Replace(passkey.Sign(t, w.API), "signature%22%3A%22", "signature%22%3A%22AAAA", 1)
		for _, form := range []string{forged, "", "answer=null", "answer={}"} {
			site.Submit(t, stranger, "/signin/passkey", form).Want(t, http.StatusBadRequest, "could not be verified")
		}
		w.addNode().ByName().Submit(t, stranger, "/signin/passkey", passkey.Sign(t, w.API)).Want(t, http.StatusBadRequest, "could not be verified")
		w.UsePasskey(t, stranger, Passkey{Player: bob.ID, Label: "phone"}).Want(t, http.StatusUnauthorized, "does not work here")
		late := passkey.Sign(t, w.API)
		w.Skip(11 * time.Minute)
		site.Submit(t, stranger, "/signin/passkey", late).Want(t, http.StatusBadRequest, "expired")

		// This browser has a player, so it comes in by way of a link.
		tablet := w.Submit(t, bob, w.UsePasskey(t, bob, passkey).Location(t), "").SignedIn(t, ann)
		Equal(t, len(Must(store.All(t.Context(), w.store, "prompts"))) <= 1, true)
		w.Submit(t, bob, "/me/passkeys/remove", "passkey="+exported.Passkeys[0].ID).Location(t)
		Equal(t, w.knows(t, tablet), true)
		playing := w.Sit(t, tablet, w.NewRoom(t, tablet, "").Code)
		w.Submit(t, phone, "/me/passkeys/remove", "passkey="+exported.Passkeys[0].ID).Location(t)
		Equal(t, playing.CloseCode(), 4001)
		Equal(t, []bool{w.knows(t, ann), w.knows(t, phone), w.knows(t, tablet)}, []bool{true, true, false})
		w.UsePasskey(t, stranger, passkey).Want(t, http.StatusUnauthorized, "it was removed")

		for i := range 20 {
			w.AddPasskey(t, bob, strconv.Itoa(i))
		}
		site.Post(t, bob, "/api/v1/me/passkey-prompt", "").Want(t, http.StatusConflict, "at most 20 passkeys")
	})
}

// clientFor sends every request to this node, whichever node its address names.
func (n *node) clientFor() *http.Client {
	return &http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true, Proxy: http.ProxyURL(Must(url.Parse(n.URL)))},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

func TestSigningADeviceOutClosesItsSocketsOnEveryNodeAndNoOthers(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		other := w.addNode()
		room, ann, bob := w.duel(Settings)
		code := w.RecoveryCode(t, ann.Player)
		phone, tablet := w.recovered(t, code), w.recovered(t, code)
		w.Do(t, http.MethodGet, "/", phone.Header("User-Agent", "Mozilla/5.0 (Android 14) Firefox/130.0"), "")
		w.Get(t, ann.Player, "/me").Want(t, http.StatusOK, "Firefox on Android", "This device", players.DeviceID(phone.Token), "all the others")
		phones := []*Socket{w.Sit(t, phone, room.Code), other.Sit(t, phone, room.Code), other.Watch(t, phone, room.WatchCode)}
		onTablet, onlooker := other.Sit(t, tablet, room.Code), other.Watch(t, stranger, room.WatchCode)
		link := w.Submit(t, phone, "/me/link", "").Location(t)

		signOut := "device=" + players.DeviceID(phone.Token)
		w.Submit(t, bob.Player, "/me/signout", signOut).Location(t)
		Equal(t, w.knows(t, phone), true)
		for range 2 {
			w.Submit(t, ann.Player, "/me/signout", signOut).Location(t)
		}
		for _, socket := range phones {
			socket.Refused("unauthorized")
			Equal(t, socket.CloseCode(), 4001)
		}
		Equal(t, other.knows(t, phone), false)
		w.Get(t, stranger, link).Want(t, http.StatusNotFound)
		w.Get(t, ann.Player, "/me").Want(t, http.StatusOK).Without(t, "Firefox on Android")
		onTablet.Play(1, 1, "x2")
		onlooker.Count(ann.ID, 47)

		w.Submit(t, ann.Player, "/me/signout", "device=others").Location(t)
		Equal(t, onTablet.CloseCode(), 4001)
		ann.Play(1, 2, "x4")
		Equal(t, w.Submit(t, ann.Player, "/me/signout", "device="+players.DeviceID(ann.Token)).SignedIn(t, stranger), stranger)
		Equal(t, ann.CloseCode(), 4001)
		w.Sit(t, w.recovered(t, code), room.Code).Board(ann.ID, 2)
	})
}

func TestEachPageThatKnowsAPlayerRenewsTheirCookie(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		cookies := func(path string, pairs ...string) []string {
			header := stranger.Header(append(pairs, "Cookie", "acesup="+ann.Token)...)
			return w.Do(t, http.MethodGet, path, header, "").Want(t, http.StatusOK).Header.Values("Set-Cookie")
		}
		w.Get(t, ann, "/me/export").Want(t, http.StatusOK, `"last_used":"`+today)
		w.Skip(300 * 24 * time.Hour)
		for _, path := range []string{"/", "/daily", "/daily/" + today + "/easy", "/play", "/me", "/r/" + w.NewRoom(t, ann, "").Code} {
			set := cookies(path)
			Equal(t, len(set), 1)
			cookie := Must(http.ParseSetCookie(set[0]))
			Equal(t, []any{cookie.Name, cookie.Value, cookie.MaxAge}, []any{"acesup", ann.Token, 400 * 24 * 60 * 60})
		}
		Equal(t, cookies("/daily", "Sec-Fetch-Mode", "cors"), nil)
		Equal(t, w.Get(t, ann, "/me/export").Want(t, http.StatusOK, `"last_used":"2028-01-21`).Header.Get("Set-Cookie"), "")
	})
}

func TestAWayBackIsOfferedWhileThereIsSomethingToLoseAndNone(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		for _, keep := range []func(Player){
			func(player Player) { w.RecoveryCode(t, player) },
			func(player Player) { w.AddPasskey(t, player, "phone") },
		} {
			ann := w.NewPlayer(t, "Ann")
			w.Get(t, ann, "/me").Want(t, http.StatusOK, "your only way in").Without(t, "Keep them safe")
			pages := []string{"/g/" + w.playDaily(ann, "easy", "", 47).Game + "/own", "/daily", "/me"}
			for _, page := range pages {
				w.Get(t, ann, page).Want(t, http.StatusOK, "Keep them safe")
			}
			keep(ann)
			for _, page := range pages {
				w.Get(t, ann, page).Want(t, http.StatusOK).Without(t, "Keep them safe", "your only way in")
			}
		}
	})
}

func TestWaysInAreExportedBackedUpAndDeleted(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		w.RecoveryCode(t, ann)
		code, passkey := w.RecoveryCode(t, ann), w.AddPasskey(t, ann, "phone")
		phone := w.UsePasskey(t, stranger, passkey).SignedIn(t, ann)
		secrets := []string{code, strings.ReplaceAll(code, "-", ""), ann.Token, phone.Token}
		w.Get(t, phone, "/me/export").Without(t, secrets...).
			Want(t, http.StatusOK, `"recovery_code":{"created":"`+today, `"passkeys":[{"id"`, players.DeviceID(ann.Token), players.DeviceID(phone.Token))

		file := w.export()
		Answer{Body: string(file)}.Without(t, secrets...)
		to := vacantWorld(t, "bolt")
		Check(t, importInto(t, to.store, file, false))
		to.node = to.addNode()
		Equal(t, to.recovered(t, code).ID, ann.ID)
		Equal(t, to.knows(t, to.UsePasskey(t, stranger, passkey).SignedIn(t, ann)), true)

		w.Submit(t, ann, "/me/delete", "").Want(t, http.StatusOK)
		w.Recover(t, code).Want(t, http.StatusUnauthorized)
		w.UsePasskey(t, stranger, passkey).Want(t, http.StatusUnauthorized)
		Answer{Body: string(w.export())}.Without(t, ann.ID, "device/", "passkey", "recover")
	})
}

// addWaysIn merges a player who has shared a ghost into a newcomer with a code and a passkey, and signs a device out.
func (f *fixture) addWaysIn(w *world) {
	old, fay := w.NewPlayer(w.t, "Old"), w.NewPlayer(w.t, "Fay")
	socket := w.Sit(w.t, old, w.NewRoom(w.t, old, Settings).Code)
	start(1, socket)
	f.MergedGhost = w.Submit(w.t, old, "/g/"+socket.Finish(1).Game+"/ghost", "").Location(w.t)
	w.merge(old, fay)
	f.Code = w.RecoveryCode(w.t, fay)
	w.AddPasskey(w.t, fay, "phone")
	w.Submit(w.t, fay, "/me/signout", "device=others").Location(w.t)
}

func (f *fixture) checkWaysIn(w *world) {
	if f.Code != "" {
		fay := w.recovered(w.t, f.Code)
		w.UsePasskey(w.t, stranger, Passkey{Player: fay.ID, Label: "phone"}).SignedIn(w.t, fay)
		w.Get(w.t, stranger, f.MergedGhost).Want(w.t, http.StatusOK, "Fay")
	}
}
