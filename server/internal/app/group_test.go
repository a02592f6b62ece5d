package app_test

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	ics "github.com/arran4/golang-ical"

	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// trio is a group in London that Ann owns.
func (w *world) trio() (code string, ann, bob, cat Player) {
	ann, bob, cat = w.NewPlayer(w.t, "Ann"), w.NewPlayer(w.t, "Bob"), w.NewPlayer(w.t, "Cat")
	return w.NewGroup(w.t, "Europe/London", ann, bob, cat), ann, bob, cat
}

func TestMakingAGroupTakesInputAsItIsTypedAndLosesNoneOfIt(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		w.Post(t, stranger, "/api/v1/groups", `{"name":"Us"}`).Want(t, http.StatusUnauthorized)
		for body, cause := range map[string]string{
			`{"name":" "}`: "visible character", `{"name":"` + strings.Repeat("x", 41) + `"}`: "at most 40",
			`{"name":"Us","time_zone":"Mars/Olympus"}`: "not a time zone", `{"name":"Us","level":"tricky"}`: "hardest",
		} {
			w.Post(t, ann, "/api/v1/groups", body).Want(t, http.StatusBadRequest, cause)
		}
		w.Submit(t, stranger, "/groups", "name=+&group=Tea+club&level=hard&time_zone=Asia/Tokyo").
			Want(t, http.StatusBadRequest, `value="Tea club"`, `value="hard" checked`, `selected value="Asia/Tokyo"`)

		page := w.Submit(t, ann, "/groups", "group="+url.QueryEscape(" <b>Us</b>  two ")+"&level=HARD&time_zone=pacific/auckland").Location(t)
		group := w.GetGroup(t, ann, strings.ToLower(path.Base(page)))
		Equal(t, []string{group.Name, group.Level, group.TimeZone, group.Date}, []string{"<b>Us</b> two", "hard", "Pacific/Auckland", tomorrow})
		for _, as := range []Player{ann, stranger} {
			w.Get(t, as, page).Want(t, http.StatusOK, "&lt;b&gt;Us").Without(t, "<b>Us")
		}
		Equal(t, w.Get(t, stranger, strings.ToLower(page)+".").Location(t), page)
		Equal(t, w.Get(t, stranger, "/join?code="+url.QueryEscape("Join us: "+w.URL+page+" !")).Location(t), page)
		w.Post(t, ann, "/api/v1/groups/"+path.Base(page)+"/members", "").Want(t, http.StatusOK)
	})
}

func TestAnAttemptIsARaceAgainstThoseWhoHavePlayed(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		code, ann, bob, cat := w.trio()
		first := w.Begin(t, ann, w.GroupAttempt(t, ann, code, ""))
		w.Skip(40 * time.Second)
		first.PlayDownTo(1, 44)
		Equal(t, len(first.Finish(1).Players), 1)
		w.Get(t, bob, "/").Want(t, http.StatusOK, "The Regulars", "Waiting for you · 1 of 3 played")

		room := w.GroupAttempt(t, bob, code, "")
		Equal(t, w.addNode().GroupAttempt(t, bob, code, ""), room)
		second, rival := w.Begin(t, bob, room), "ghost-"+ann.ID
		Equal(t, second.Sync().Seat(rival), Seat{ID: rival, Name: "Ann", Kind: "member", Left: 48, Status: "playing", Connected: true})
		w.Skip(time.Minute)
		second.PlayDownTo(1, 46)
		Equal(t, second.Sync().Seat(rival).Left, 44)
		Equal(t, count(second.All(), boardsOf(rival)), 0)
		end := second.Finish(1)
		Equal(t, count(second.All(), boardsOf(rival)), 1)
		Equal(t, len(w.GetGroup(t, cat, code).Today), 2)
		w.Get(t, bob, "/g/"+end.Game+"/own").Want(t, http.StatusOK, "2nd of 2 so far, for 50 points", "parted")
		w.Get(t, bob, "/").Want(t, http.StatusOK, "You are 2nd of 2 today")
		w.Get(t, bob, "/me").Want(t, http.StatusOK, "Group daily")
		w.Get(t, ann, "/group/"+code).Want(t, http.StatusOK, "1. \u2068Ann\u2069 · 44 cards left in 0:4", "Yet to play: \u2068Cat")
		w.awaitPage(cat, "/group/"+code, "rating ≈")
		second.Send(`{"type":"start"}`)
		second.Refused("closed")

		// Ann's name is in Bob's room, which is none of her own.
		w.Submit(t, ann, "/me/name", "name=Anna").Location(t)
		second.Room("the new name", func(m Message) bool { return m.Seat(rival).Name == "Anna" })
		w.Submit(t, ann, "/me/delete", "").Want(t, http.StatusOK)
		group := w.GetGroup(t, bob, code)
		Equal(t, []any{group.Owner, len(group.Members), len(group.Today)}, []any{bob.ID, 2, 1})
		w.Get(t, bob, "/group/"+code).Want(t, http.StatusOK, "Anonymous</bdi> joined", "Anonymous</bdi> deleted their data")
		Eventually(t, "her name is gone", func() bool { return !strings.Contains(string(w.export()), `"Anna"`) })
	})
}

func TestALargeGroupsRivalsAreItsLeadersAndASpreadOfTheRest(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		code, ann, _, _ := w.trio()
		for left := 37; left < 48; left++ {
			member := w.NewPlayer(t, fmt.Sprint("On ", left))
			w.Post(t, member, "/api/v1/groups/"+code+"/members", "").Want(t, http.StatusCreated)
			w.PlayGroupDaily(t, member, code, "", left)
		}
		var rivals []string
		for _, seat := range w.PlayGroupDaily(t, ann, code, "", 48).Players[1:] {
			rivals = append(rivals, seat.Name)
		}
		Equal(t, rivals, []string{"On 37", "On 38", "On 39", "On 41", "On 43", "On 45", "On 47"})
	}, noLimits)
}

func TestOnlyTheOwnerRunsAGroup(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		code, ann, bob, cat := w.trio()
		page := "/group/" + code
		for _, action := range []string{"/settings", "/remove", "/owner", "/link", "/delete"} {
			w.Submit(t, bob, page+action, "group=Mine&player="+cat.ID).Want(t, http.StatusForbidden)
		}
		w.Submit(t, ann, page+"/settings", "group=Tea+club&level=hard&time_zone=Asia/Tokyo").Location(t)
		w.Get(t, bob, page).Want(t, http.StatusOK, "Tea club", "From Sunday the level is Hard, on Asia/Tokyo time")
		Equal(t, w.PlayGroupDaily(t, bob, code, "", 48).Level, "easy")
		w.SkipTo(tomorrow + "T00:00:01Z")
		Equal(t, w.PlayGroupDaily(t, bob, code, "", 48).Level, "hard")

		for range 2 {
			w.Submit(t, ann, page+"/owner", "player="+cat.ID).Location(t)
		}
		w.Submit(t, ann, page+"/delete", "").Want(t, http.StatusForbidden)
		w.Submit(t, cat, page+"/leave", "").Location(t)
		Equal(t, w.GetGroup(t, bob, code).Owner, ann.ID)

		// An owner who stays away passes the group to a member who still comes, but not to a newcomer.
		w.Skip(groups.OwnerAbsence + 8*24*time.Hour)
		w.Post(t, cat, "/api/v1/groups/"+code+"/members", "").Want(t, http.StatusCreated)
		Equal(t, w.GetGroup(t, cat, code).Owner, ann.ID)
		Equal(t, w.GetGroup(t, bob, code).Owner, bob.ID)

		id := Must(groups.New(w.store).Find(t.Context(), code)).ID
		w.Submit(t, bob, page+"/delete", "").Location(t)
		w.Get(t, ann, page).Want(t, http.StatusNotFound)
		w.Get(t, ann, "/groups").Want(t, http.StatusOK).Without(t, "Tea club")
		for _, name := range w.storedNames() {
			if strings.HasPrefix(name, "group") || strings.HasPrefix(name, "daily") && strings.Contains(name, id) {
				t.Errorf("%s outlasts the group", name)
			}
		}
		w.Get(t, bob, "/me").Want(t, http.StatusOK, "Group daily")
	})
}

func (w *world) storedNames() (names []string) {
	for _, kind := range []store.Kind{store.Log, store.Record, store.RankedSet} {
		names = append(names, Must(w.store.Names(w.t.Context(), kind))...)
	}
	return names
}

func TestARemovedMemberIsOutAtOnceAndAReplacedLinkIsRefused(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		code, ann, bob, cat := w.trio()
		page, other := "/group/"+code, w.addNode()
		attempt, standing := w.GroupAttempt(t, bob, code, ""), path.Base(w.Submit(t, bob, page+"/race", "").Location(t))
		playing, waiting := other.Begin(t, bob, attempt), other.Sit(t, bob, standing)
		w.Submit(t, ann, page+"/remove", "player="+bob.ID).Location(t)
		playing.Refused("removed")
		waiting.Refused("removed")
		for _, room := range []string{attempt.Code, standing} {
			w.Dial(t, bob, room, "").Refused("removed")
			w.Dial(t, bob, room, "?watch=1").Refused("removed")
			w.Get(t, bob, "/r/"+room).Want(t, http.StatusForbidden, "only for members")
			w.Get(t, stranger, "/r/"+room+"/watch").Want(t, http.StatusForbidden, "only for members")
		}
		w.Post(t, bob, "/api/v1/groups/"+code+"/members", "").Want(t, http.StatusForbidden, "removed you")
		w.Post(t, bob, "/api/v1/groups/"+code+"/daily", "").Want(t, http.StatusForbidden)
		w.Get(t, bob, "/api/v1/groups/"+code).Want(t, http.StatusForbidden)
		w.Get(t, cat, page).Want(t, http.StatusOK, "Bob</bdi> was removed", "No member has played it yet")
		w.Get(t, cat, "/").Want(t, http.StatusOK, "Today’s deal waits for you")

		settings := w.Submit(t, ann, page+"/link", "").Location(t)
		Equal(t, w.Submit(t, ann, page+"/link", "").Location(t), settings)
		fresh := path.Base(path.Dir(settings))
		for _, outsider := range []Player{bob, w.NewPlayer(t, "Dan")} {
			w.Get(t, outsider, page).Want(t, http.StatusNotFound, "replaced it").Without(t, fresh)
			w.Submit(t, outsider, page+"/members", "name=Dan").Want(t, http.StatusNotFound).Without(t, fresh)
			w.Post(t, outsider, "/api/v1/groups/"+code+"/members", "").Want(t, http.StatusNotFound)
		}
		Equal(t, w.Get(t, cat, page).Location(t), "/group/"+fresh)
		w.Get(t, cat, "/api/v1/groups/"+code).Want(t, http.StatusNotFound)

		// Being let back in gives no second attempt.
		w.Post(t, bob, "/api/v1/groups/"+fresh+"/members", "").Want(t, http.StatusCreated)
		Equal(t, w.Sit(t, bob, w.GroupAttempt(t, bob, fresh, "").Code).Sync().Phase, "finished")
	})
}

func TestTheLimitsOnGroupsHoldAgainstJoinsAtOneMoment(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		code, ann, bob, _ := w.trio()
		registry := groups.New(w.store)
		group := Must(registry.Find(t.Context(), code))
		for i := 3; i < groups.MaxMembers-4; i++ {
			Must(registry.Join(t.Context(), group, fmt.Sprint("member", i)))
		}
		nodes, refused := []*node{w.node, w.addNode(noLimits)}, atomic.Int32{}
		var joins sync.WaitGroup
		for i := range 10 {
			joins.Go(func() {
				if answer := nodes[i%2].Post(t, w.NewPlayer(t, "Late"), "/api/v1/groups/"+code+"/members", ""); answer.Status != http.StatusCreated {
					answer.Want(t, http.StatusConflict, "at most 200 members")
					refused.Add(1)
				}
			})
		}
		joins.Wait()
		Equal(t, []int{len(w.GetGroup(t, ann, code).Members), int(refused.Load())}, []int{groups.MaxMembers, 6})
		w.Get(t, stranger, "/group/"+code).Want(t, http.StatusOK, "This group is full").Without(t, `name="name"`)

		for range groups.MaxPerPlayer - 1 {
			w.NewGroup(t, "UTC", ann)
		}
		join := "/api/v1/groups/" + w.NewGroup(t, "UTC", bob) + "/members"
		w.Post(t, ann, "/api/v1/groups", `{"name":"One more"}`).Want(t, http.StatusConflict, "at most 20 groups")
		w.Post(t, ann, join, "").Want(t, http.StatusConflict, "at most 20 groups")
		w.Submit(t, ann, "/group/"+code+"/leave", "").Location(t)
		w.Post(t, ann, join, "").Want(t, http.StatusCreated)
	}, noLimits)
}

func TestOneButtonMakesOneGroupForEveryoneInARace(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		room, ann, bob := w.duel(Settings)
		spectator, button := w.Watch(t, stranger, room.WatchCode), "/r/"+room.Code+"/group"
		resign(1, ann)
		Equal(t, slices.Contains(bob.Finish(1).May, "make_group"), true)
		w.Submit(t, w.NewPlayer(t, "Cat"), button, "").Want(t, http.StatusForbidden)

		pages := make([]string, 2)
		var presses sync.WaitGroup
		for i, presser := range []*Socket{ann, bob} {
			presses.Go(func() { pages[i] = w.Submit(t, presser.Player, button, "time_zone=Pacific/Auckland").Location(t) })
		}
		presses.Wait()
		Equal(t, pages[0], pages[1])
		code := path.Base(pages[0])
		bob.Room("the invitation", func(m Message) bool { return m.GroupLink == code && !slices.Contains(m.May, "make_group") })
		Equal(t, spectator.Sync().GroupLink, "")
		w.Submit(t, w.NewPlayer(t, "Dan"), button, "").Want(t, http.StatusForbidden)
		for _, racer := range []*Socket{ann, bob} {
			w.Submit(t, racer.Player, pages[0]+"/members", "").Location(t)
			Equal(t, len(Must(groups.New(w.store).Of(t.Context(), racer.ID))), 1)
		}
		group := w.GetGroup(t, bob.Player, code)
		Equal(t, []string{group.Name, group.Level, group.TimeZone}, []string{"Sunday club", "hardest", "Pacific/Auckland"})
	})
}

func TestAGroupHasOneStandingRoomAndItsOpenPagesHearOfChanges(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		code, ann, bob, cat := w.trio()
		page, other := "/group/"+code, w.addNode()
		open := other.Follow(t, cat, "/live"+page)
		edition := open.Next("page").Edition
		w.Get(t, cat, page).Want(t, http.StatusOK, `data-edition="`+edition+`"`, "No one is there now")

		room := w.Submit(t, ann, page+"/race", "").Location(t)
		Equal(t, other.Submit(t, bob, page+"/race", "").Location(t), room)
		w.Sit(t, bob, path.Base(room))
		host := w.Sit(t, ann, path.Base(room))
		for _, shutOut := range []string{`{"type":"lock","locked":true}`, `{"type":"remove","player":"` + bob.ID + `"}`} {
			host.Send("%s", shutOut)
			host.Refused("forbidden")
		}
		open.Await("a new edition", func(m Message) bool { return m.Type == "page" && m.Edition != edition })
		w.Get(t, cat, page).Want(t, http.StatusOK, `id="in-room"`).Without(t, "No one is there now")
		w.Dial(t, w.NewPlayer(t, "Dan"), path.Base(room), "").Refused("removed")

		watching := other.Watch(t, cat, path.Base(room))
		w.Submit(t, cat, page+"/leave", "").Location(t)
		watching.Refused("removed")
		w.Submit(t, ann, page+"/delete", "").Location(t)
		host.Refused("removed")
	})
}

func TestAMergeKeepsGroupsAndTheEarlierAttemptAndAnExportListsThem(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		shared, ann, bob, _ := w.trio()
		// On another browser Bob rehearses the shared group's deal under a second name, and makes a group of his own.
		guest := w.NewPlayer(t, "Guest Bob")
		w.Post(t, guest, "/api/v1/groups/"+shared+"/members", "").Want(t, http.StatusCreated)
		own := w.NewGroup(t, "Europe/London", guest, ann)
		w.PlayGroupDaily(t, guest, shared, "", 47)
		w.PlayGroupDaily(t, guest, own, "", 45)
		w.PlayGroupDaily(t, bob, shared, "", 42)
		w.playDaily(bob, "easy", "", 46)
		// Someone who is racing his replay does not hold the merge up.
		w.Begin(t, ann, w.GroupAttempt(t, ann, shared, ""))
		w.merge(guest, bob)

		for code, left := range map[string]int{shared: 47, own: 45} {
			group := w.GetGroup(t, bob, code)
			Equal(t, len(group.Today), 1)
			Equal(t, []any{group.Today[0].ID, group.Today[0].Left, group.Month[0].ID}, []any{bob.ID, left, bob.ID})
			Equal(t, slices.ContainsFunc(group.Members, func(member Player) bool { return member.ID == guest.ID }), false)
			w.Post(t, bob, "/api/v1/groups/"+code+"/daily", "").Want(t, http.StatusGone, "already had your one attempt")
		}
		Equal(t, w.GetGroup(t, ann, own).Owner, bob.ID)
		// The attempt that was dropped no longer counts for his rating, and the two that came with the guest do.
		w.awaitPage(bob, "/api/v1/me", `"games":3`)
		Equal(t, len(w.Leaders(t, today, "easy")), 1)
		w.Get(t, bob, "/me/export").Want(t, http.StatusOK, `"code":"`+shared, `"code":"`+own, `"in_group":true`)
	})
}

func TestAMemberWhoCameBackAsSomeoneElseGetsTheirPointsBackByMerging(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		code, ann, bob, _ := w.trio()
		w.PlayGroupDaily(t, bob, code, "", 44)
		w.PlayGroupDaily(t, ann, code, "", 46)
		again := w.NewPlayer(t, "Bob again")
		w.Post(t, again, "/api/v1/groups/"+code+"/members", "").Want(t, http.StatusCreated)
		w.Submit(t, ann, "/group/"+code+"/remove", "player="+bob.ID).Location(t)
		w.merge(again, bob)
		Equal(t, w.GetGroup(t, bob, code).Month[0], GroupScore{ID: bob.ID, Place: 1, Points: 100})
		w.SkipTo("2027-04-05T12:00:00Z")
		_, champions, _ := strings.Cut(w.Get(t, bob, "/group/"+code).Want(t, http.StatusOK).Without(t, "was removed").Body, `id="champions"`)
		champions, _, _ = strings.Cut(champions, "</ol>")
		Answer{Body: champions}.Want(t, 0, ">Bob<").Without(t, ">Ann<")
	})
}

func TestTheReminderRepeatsDailyAndKeepsANameAsText(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		code, ann, _, _ := w.trio()
		w.Submit(t, ann, "/group/"+code+"/settings", "group="+url.QueryEscape(`Tea, cake; and \n more`)).Location(t)
		file := w.Get(t, ann, "/group/"+code+"/reminder.ics").Want(t, http.StatusOK, "RRULE:FREQ=DAILY\r\n", "DTSTART:20270327T090000\r\n", "BEGIN:VALARM")
		event := Must(ics.ParseCalendar(strings.NewReader(file.Body))).Events()[0]
		Equal(t, event.GetProperty(ics.ComponentPropertySummary).Value, `Aces Up: Tea, cake; and \n more`)
		Equal(t, event.GetProperty(ics.ComponentPropertyUrl).Value, w.URL+"/group/"+code)
	})
}
