package app_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// recount is a group's results as the test saw them, by the date on the zone's own clocks.
type recount struct {
	code        string
	zone        *time.Location
	members     []Player
	days        map[string][]GroupScore
	commitments map[string]string
}

func (r *recount) table(date string) []GroupScore {
	table := slices.Clone(r.days[date])
	for i, own := range table {
		ahead, tied := 0, -1
		for _, other := range table {
			switch cmp.Or(cmp.Compare(other.Left, own.Left), cmp.Compare(other.Time, own.Time)) {
			case -1:
				ahead++
			case 0:
				tied++
			}
		}
		beaten := len(table) - 1 - ahead - tied
		table[i].Place, table[i].Points = ahead+1, int(math.Floor(100*(1+float64(beaten)+float64(tied)/2)/float64(len(table))+0.5))
	}
	return byPlace(table)
}

func (r *recount) month(month string) (totals []GroupScore) {
	points, left := map[string]int{}, map[string]int{}
	for date := range r.days {
		for _, member := range r.members {
			score := GroupScore{Left: 48}
			if i := slices.IndexFunc(r.table(date), func(s GroupScore) bool { return s.ID == member.ID }); i >= 0 {
				score = r.table(date)[i]
			}
			if strings.HasPrefix(date, month) {
				points[member.ID] += score.Points
				left[member.ID] += score.Left
			}
		}
	}
	for _, member := range r.members {
		total := GroupScore{ID: member.ID, Points: points[member.ID], Place: 1}
		for _, other := range r.members {
			if cmp.Or(points[member.ID]-points[other.ID], left[other.ID]-left[member.ID]) < 0 {
				total.Place++
			}
		}
		totals = append(totals, total)
	}
	return byPlace(totals)
}

func byPlace(scores []GroupScore) []GroupScore {
	return slices.SortedFunc(slices.Values(scores), func(a, b GroupScore) int { return cmp.Or(a.Place-b.Place, cmp.Compare(a.ID, b.ID)) })
}

// play has a member play today's deal, and checks the group's tables against the recount.
func (r *recount) play(w *world, member Player, left int) {
	t, date := w.t, w.store.Now().In(r.zone).Format(time.DateOnly)
	room := w.GroupAttempt(t, member, r.code, "")
	Equal(t, room.Date, date)
	if slices.ContainsFunc(r.days[date], func(score GroupScore) bool { return score.ID == member.ID }) {
		// A change of the clocks has put two of their evenings in one of the group's days.
		return
	}
	socket := w.Begin(t, member, room)
	socket.PlayDownTo(1, left)
	end := socket.Finish(1)
	socket.Close()
	var told struct{ Players []GroupScore }
	Answer{Body: end.Raw}.Into(t, &told)
	r.days[date] = append(r.days[date], GroupScore{ID: member.ID, Left: left, Time: told.Players[0].Time})
	r.commitments[date] = cmp.Or(r.commitments[date], end.Commitment)
	Equal(t, end.Commitment, r.commitments[date])

	group := w.GetGroup(t, member, r.code)
	Equal(t, group.Date, date)
	Equal(t, byPlace(group.Today), r.table(date))
	Equal(t, byPlace(group.Month), r.month(date[:7]))
}

// Five people in three zones each play in their own evening, in two groups. Los Angeles changes its clocks on
// 14 March, London on 28 March and Auckland on 4 April.
func TestFortyDaysOfGroupsEqualAPlainRecount(t *testing.T) {
	OnEachBackend(t, func(t *testing.T, backend *Backend) {
		backend.SkipTo("2027-03-04T12:00:00Z")
		w, random := newWorld(t, backend, noLimits), rand.New(rand.NewPCG(4, 0))
		type evening struct {
			Player
			at time.Time
		}
		var members []Player
		var evenings []evening
		for i, zone := range []string{"Europe/London", "Europe/London", "America/Los_Angeles", "Pacific/Auckland", "Pacific/Auckland"} {
			members = append(members, w.NewPlayer(t, fmt.Sprint("Member ", i)))
			for day := range 40 {
				evenings = append(evenings, evening{members[i], time.Date(2027, time.March, 5+day, 19, 20+i, 0, 0, Must(time.LoadLocation(zone)))})
			}
		}
		slices.SortFunc(evenings, func(a, b evening) int { return a.at.Compare(b.at) })
		var groups []*recount
		for _, zone := range []string{"Europe/London", "America/Los_Angeles"} {
			code := w.NewGroup(t, zone, members[0], members[1:]...)
			groups = append(groups, &recount{code, Must(time.LoadLocation(zone)), members, map[string][]GroupScore{}, map[string]string{}})
		}

		leaver := members[4]
		for i, evening := range evenings {
			w.SkipTo(evening.at.Format(time.RFC3339))
			if i == 60 {
				w.stop()
				w.node = w.addNode(noLimits)
			}
			for _, group := range groups {
				if i == 100 {
					w.Submit(t, leaver, "/group/"+group.code+"/leave", "").Location(t)
					group.members = members[:4]
				}
				if slices.Contains(group.members, evening.Player) && random.IntN(10) < 7 {
					group.play(w, evening.Player, 45+random.IntN(4))
				}
			}
		}

		for _, group := range groups {
			deals := map[string]bool{}
			for _, commitment := range group.commitments {
				deals[commitment] = true
			}
			Equal(t, len(deals), len(group.days))
			Equal(t, len(deals) >= 38, true)
			march, page := group.month("2027-03"), w.Get(t, members[0], "/group/"+group.code+"?month=2027-03").Want(t, http.StatusOK).Body
			var shown, wanted []string
			for i, match := range regexp.MustCompile(`class="points">(\d+)`).FindAllStringSubmatch(page, -1) {
				shown, wanted = append(shown, match[1]), append(wanted, fmt.Sprint(march[i].Points))
			}
			Equal(t, len(shown), len(march))
			Equal(t, shown, wanted)
			champion := members[slices.IndexFunc(members, func(member Player) bool { return member.ID == march[0].ID })]
			_, champions, _ := strings.Cut(page, `id="champions"`)
			champions, _, _ = strings.Cut(champions, "</ol>")
			Answer{Body: champions}.Want(t, 0, champion.Name, fmt.Sprint(march[0].Points, " points"), "March 2027")
		}
	})
}

func TestAnAttemptAcrossTheGroupsMidnightCountsForItsOwnDayAndALateOneForTheStreak(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann, bob := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Bob")
		code := w.NewGroup(t, "Asia/Kathmandu", ann, bob)
		w.PlayGroupDaily(t, bob, code, "", 46)

		w.SkipTo(tomorrow + "T18:14:00Z")
		socket := w.Begin(t, ann, w.GroupAttempt(t, ann, code, ""))
		w.SkipTo(tomorrow + "T18:16:00Z")
		w.Get(t, ann, "/group/"+code).Want(t, http.StatusOK, "Monday 29 March", ">Resume<")
		socket.PlayDownTo(1, 47)
		socket.Finish(1)
		group := w.GetGroup(t, ann, code)
		Equal(t, group.Date, "2027-03-29")
		Equal(t, group.Today, []GroupScore{})
		Equal(t, []int{group.Month[0].Points, group.Month[1].Points}, []int{100, 100})

		w.PlayGroupDaily(t, bob, code, "", 48)
		w.Get(t, bob, "/group/"+code).Want(t, http.StatusOK, "1-day streak", "You missed yesterday")
		late := w.PlayGroupDaily(t, bob, code, tomorrow, 44)
		w.Get(t, bob, "/g/"+late.Game+"/own").Want(t, http.StatusOK, "counts for your streak alone")
		w.Get(t, bob, "/group/"+code).Want(t, http.StatusOK, "3-day streak", "✓</td>").Without(t, "You missed yesterday")
		Equal(t, w.GetGroup(t, ann, code).Month, []GroupScore{{ID: bob.ID, Place: 1, Points: 200}, {ID: ann.ID, Place: 2, Points: 100}})
		w.Post(t, ann, "/api/v1/groups/"+code+"/daily", `{"date":"`+today+`"}`).Want(t, http.StatusGone)
		w.Post(t, ann, "/api/v1/groups/"+code+"/daily", `{"date":"2027-03-30"}`).Want(t, http.StatusNotFound)

		// A group's daily is none of the site's.
		w.wantStreak(bob, "0 days", "0 days")
		Equal(t, w.Leaders(t, today, "easy"), []Seat{})
	})
}
