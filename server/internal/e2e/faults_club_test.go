//go:build integration

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
)

const clubMembers = 3

// club is a group of new players, who each play its daily and the site's at the same time.
type club struct {
	code    string
	members []Player
	// Each attempt is a table for one, in the order of the members.
	groupAttempts, siteAttempts []*table
}

// playAsAClub signs up, founds a group and plays, all through whatever faults there are.
func (r *rig) playAsAClub(ctx context.Context, random *rand.Rand) *club {
	c := &club{members: make([]Player, clubMembers)}
	post := func(as Player, path, body string, into any) { r.postUntilAnswered(ctx, random, as, path, body, into) }
	for i := range c.members {
		post(stranger, "/api/v1/players", fmt.Sprintf(`{"name":"Member %d"}`, i+1), &c.members[i])
	}
	var made Room
	post(c.members[0], "/api/v1/groups", fmt.Sprintf(`{"name":"A club","level":"hardest","time_zone":%q}`, zoneFarFromMidnight()), &made)
	c.code = made.Code

	var playing sync.WaitGroup
	defer playing.Wait()
	attempt := func(member Player, path string) *table {
		tb := &table{traffic: &r.traffic, endings: map[int]map[*guest]ending{}, racers: 1, latest: 1, closing: true}
		post(member, path, "{}", &tb.Room)
		g := tb.seat(r.t, member, random)
		ctx, leave := context.WithCancel(ctx)
		g.onEnding = leave
		playing.Go(func() { g.run(ctx, r.doors) })
		return tb
	}
	for _, member := range c.members {
		post(member, "/api/v1/groups/"+c.code+"/members", "", nil)
		c.groupAttempts = append(c.groupAttempts, attempt(member, "/api/v1/groups/"+c.code+"/daily"))
		c.siteAttempts = append(c.siteAttempts, attempt(member, "/api/v1/daily/hardest"))
	}
	return c
}

func zoneFarFromMidnight() string {
	if hour := time.Now().UTC().Hour(); hour < 6 || hour >= 18 {
		return "Pacific/Fiji"
	}
	return "UTC"
}

// postUntilAnswered asks one node after another for as long as they are away or unavailable.
func (r *rig) postUntilAnswered(ctx context.Context, random *rand.Rand, as Player, path, body string, into any) {
	client := &http.Client{Timeout: guestPatience, Transport: &http.Transport{DisableKeepAlives: true}}
	for ; ctx.Err() == nil; time.Sleep(guestPace) {
		url := "http://" + r.doors[random.IntN(len(r.doors))].Address + path
		request := Must(http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body)))
		request.Header = as.Header("Content-Type", "application/json")
		response, err := client.Do(request)
		if err != nil {
			continue
		}
		answer, err := io.ReadAll(response.Body)
		if _ = response.Body.Close(); err != nil || response.StatusCode == http.StatusServiceUnavailable {
			continue
		}
		if response.StatusCode > http.StatusCreated || into != nil && json.Unmarshal(answer, into) != nil {
			r.t.Errorf("POST %s was answered with %s: %s", path, response.Status, answer)
		}
		return
	}
}

// audit compares the group's tables, and its members' histories and ratings, with what they played.
func (c *club) audit(t *testing.T, server API) {
	played := map[string]int{}
	for i, member := range c.members {
		games := []string{c.groupAttempts[i].auditAttempt(t, server), c.siteAttempts[i].auditAttempt(t, server)}
		wantRating(t, server, member, c.siteAttempts[i].Code, len(games))
		Equal(t, slices.Sorted(slices.Values(historyOf(t, server, member, len(games)))), slices.Sorted(slices.Values(games)))
		played[member.ID] = c.groupAttempts[i].guests[0].board.Left
	}
	group := server.GetGroup(t, c.members[0], c.code)
	Equal(t, []int{len(group.Members), len(group.Today), len(group.Month)}, []int{clubMembers, clubMembers, clubMembers})
	places := map[string]Seat{}
	for _, row := range group.Today {
		Equal(t, row.Left, played[row.ID])
		places[row.ID] = Seat{Place: row.Place}
	}
	for _, row := range slices.Concat(group.Today, group.Month) {
		Equal(t, row.Points, pointsFor(places)[row.ID])
	}
}

// auditAttempt compares the one game of a daily's room with its record, and returns its ID.
func (tb *table) auditAttempt(t *testing.T, server API) string {
	g := tb.guests[0]
	var record Game
	server.Get(t, g.Player, "/api/v1/games/"+g.room.Game).Want(t, http.StatusOK).Into(t, &record)
	Equal(t, record.MovesOf(g.ID), g.moves[1])
	Equal(t, g.acknowledged[1], len(g.moves[1]))
	Equal(t, record.Players[0].Status != "timeout", true)
	return g.room.Game
}

// auditLeaderboards wants each attempt at the site's daily listed once with its count, and nothing else.
func auditLeaderboards(t *testing.T, server API, clubs []*club) {
	countsByDate := map[string]map[string]int{}
	for _, c := range clubs {
		for _, attempt := range c.siteAttempts {
			if countsByDate[attempt.Date] == nil {
				countsByDate[attempt.Date] = map[string]int{}
			}
			countsByDate[attempt.Date][attempt.guests[0].ID] = attempt.guests[0].board.Left
		}
	}
	for date, played := range countsByDate {
		listed := map[string]int{}
		for offset := 0; offset < len(played); offset += 100 {
			var page struct {
				Entries []Seat
				Total   int
			}
			server.Get(t, stranger, fmt.Sprintf("/api/v1/daily/%s/hardest?offset=%d", date, offset)).Want(t, http.StatusOK).Into(t, &page)
			Equal(t, page.Total, len(played))
			for _, entry := range page.Entries {
				listed[entry.ID] = entry.Left
			}
		}
		Equal(t, listed, played)
	}
}
