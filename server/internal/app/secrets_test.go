package app_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
	"github.com/acesup/acesup/server/internal/web"
)

// Cards leave the server only in quotes, as JSON strings or in data-card. The others in a page are fixed pictures.
var cardInJSON = regexp.MustCompile(`"([2-9TJQKA][CDHS])"`)

// fill returns a route's path with each value in turn for each of its wildcards.
func fill(pattern string, values map[string][]string) []string {
	wildcard := regexp.MustCompile(`\{[^}]*\}`).FindString(pattern)
	if wildcard == "" {
		return []string{pattern}
	}
	if values[wildcard] == nil {
		panic("no values for " + wildcard)
	}
	var paths []string
	for _, value := range values[wildcard] {
		paths = append(paths, fill(strings.Replace(pattern, wildcard, value, 1), values)...)
	}
	return paths
}

// These routes would change who the walker is, or what they are a member of.
var wouldEndTheWalk = []string{"/me/delete", "/group/{code}/leave", "/group/{code}/members", "/api/v1/groups/{code}/members"}

// walk returns all that the server says to a player on every route, and on every socket of the codes.
func (w *world) walk(as Player, values map[string][]string) string {
	var heard strings.Builder
	// The coach's first puzzle is no secret. The cards of any other are heard.
	openCards := regexp.MustCompile(`"piles":.*"unseen":\[.*?\]`)
	firstPuzzle := openCards.FindString(w.Get(w.t, stranger, puzzleRoute).Body)
	for _, pattern := range web.Routes() {
		method, route, _ := strings.Cut(pattern, " ")
		if slices.Contains(wouldEndTheWalk, route) {
			continue
		}
		addresses := fill(route, values)
		if strings.HasSuffix(route, ".png") {
			// A picture is slow to draw, and holds no text in which a card could be found.
			addresses = addresses[:1]
		}
		for _, address := range addresses {
			form := "level=easy&practice=&name=Walker&date=" + today
			answer := w.Do(w.t, method, address+"?level=easy", as.Header("Content-Type", "application/x-www-form-urlencoded"), form)
			Equal(w.t, answer.Status < http.StatusInternalServerError, true)
			answer.Body = strings.Replace(answer.Body, firstPuzzle, "", 1)
			fmt.Fprintln(&heard, answer)
		}
	}
	for _, pattern := range web.Routes() {
		if route, isPushed := strings.CutPrefix(pattern, "GET /live/"); isPushed {
			for _, address := range fill("/live/"+route, values) {
				if w.Get(w.t, as, address).Status != http.StatusUpgradeRequired {
					continue
				}
				socket := w.Follow(w.t, as, address)
				socket.Next("page")
				if route == "watch" {
					fmt.Fprintln(&heard, w.seedsOf(socket.Next("recordings")))
				}
				for _, message := range socket.All() {
					if message.Type != "recordings" {
						fmt.Fprintln(&heard, message.Raw)
					}
				}
				socket.Close()
			}
		}
	}
	for _, code := range values["{code}"] {
		for _, query := range []string{"?watch=1", "?watch=1&overlay=1", ""} {
			if query == "" && as.ID == "" {
				continue
			}
			socket := w.Dial(w.t, as, code, query)
			if socket.Await("a first word", func(Message) bool { return true }).Type == "room" {
				socket.Sync()
				socket.Settle()
			}
			for _, message := range socket.All() {
				fmt.Fprintln(&heard, message.Raw)
			}
			socket.Close()
		}
	}
	return heard.String()
}

// seedsOf checks that the cards of each recording are those of the seed that it names, so that the seeds can stand for them.
func (w *world) seedsOf(message Message) (seeds []string) {
	for _, recording := range recordingsIn(message) {
		deck := Must(engine.ParseSeed(recording.Game.Seed)).Deck()
		cards := slices.Concat(recording.Game.Rows...)
		Equal(w.t, cards, deck[:len(cards)])
		seeds = append(seeds, recording.Game.Seed)
	}
	return seeds
}

func cardsIn(text string) []string {
	var cards []string
	for _, match := range cardInJSON.FindAllStringSubmatch(text, -1) {
		cards = append(cards, match[1])
	}
	slices.Sort(cards)
	return slices.Compact(cards)
}

func TestNoRouteOrSocketShowsACardOrSeedEarly(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		// A fair race in which Ann is rows ahead of Bob.
		race, ann, bob := w.duel(`{"level":"easy","countdown":0,"public":true,"relaxed":true}`)
		bob.Sync()
		firstRow := cardsIn(bob.Board(bob.ID, 0).Raw)
		ann.PlayDownTo(1, 40)

		// Today's daily: Cat has ended hers, Dan is in the middle of his, and Eve has yet to start.
		cat, dan, eve := w.NewPlayer(t, "Cat"), w.NewPlayer(t, "Dan"), w.NewPlayer(t, "Eve")
		ended := w.playDaily(cat, "easy", "", 40)
		running, socket := w.BeginDaily(t, dan, "easy", "")
		socket.PlayDownTo(1, 42)
		cats, eves := w.Attempt(t, cat, "easy", ""), w.Attempt(t, eve, "easy", "")
		w.Submit(t, cat, "/g/"+ended.Game+"/ghost", "").Want(t, http.StatusForbidden)

		values := map[string][]string{
			"{$}": {""}, "{date}": {today}, "{level}": {"easy"}, "{id}": {ended.Game}, "{player}": {cat.ID},
			"{code}": {running.Code, running.WatchCode, cats.Code, cats.WatchCode, eves.Code},
		}
		dailySeed := Must(store.Load[engine.Seed](t.Context(), w.store, "daily/"+today+"/easy")).String()
		var transcript string
		for _, outsider := range []Player{bob.Player, stranger, eve} {
			heard := w.walk(outsider, values)
			Equal(t, cardsIn(heard), nil)
			transcript += heard
		}
		// The coach's advice names cards in words, which the walk would not notice.
		for _, outsider := range []Player{bob.Player, stranger, eve} {
			Equal(t, w.Get(t, outsider, "/g/"+ended.Game+"/own").Want(t, http.StatusOK).Body, "")
		}
		// The same walk does find the cards for someone who may see them.
		heard := w.walk(cat, values)
		Equal(t, len(cardsIn(heard)) > 8, true)
		transcript += heard

		values["{code}"] = []string{race.Code, race.WatchCode}
		for _, outsider := range []Player{bob.Player, stranger, eve} {
			heard := w.walk(outsider, values)
			Equal(t, cardsIn(heard), firstRow)
			transcript += heard
		}
		resign(1, ann)
		raceSeed := bob.Finish(1).Seed
		Equal(t, len(raceSeed) >= 26, true)
		Answer{Body: strings.ToLower(transcript)}.Without(t, raceSeed, dailySeed)

		// Yesterday's can still be played for a streak.
		w.SkipTo(tomorrow + "T23:00:00Z")
		values["{code}"] = []string{cats.Code}
		heard = w.walk(eve, values)
		Equal(t, cardsIn(heard), nil)
		Answer{Body: strings.ToLower(heard)}.Without(t, dailySeed)
	})
}

func TestOnlyMembersWhoHavePlayedSeeAGroupsCards(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		// Bob has ended his attempt, Ann is in the middle of hers, Cat has yet to start, and Dan was removed before he did.
		code, ann, bob, cat := w.trio()
		dan, outsider := w.NewPlayer(t, "Dan"), w.NewPlayer(t, "Eve")
		w.Post(t, dan, "/api/v1/groups/"+code+"/members", "").Want(t, http.StatusCreated)
		ended := w.PlayGroupDaily(t, bob, code, "", 40)
		anns, bobs, cats, dans := w.GroupAttempt(t, ann, code, ""), w.GroupAttempt(t, bob, code, ""), w.GroupAttempt(t, cat, code, ""), w.GroupAttempt(t, dan, code, "")
		w.Begin(t, ann, anns).PlayDownTo(1, 42)
		w.Submit(t, ann, "/group/"+code+"/remove", "player="+dan.ID).Location(t)

		values := map[string][]string{
			"{$}": {""}, "{date}": {today}, "{level}": {"easy"}, "{id}": {ended.Game}, "{player}": {bob.ID},
			"{code}": {code, anns.WatchCode, bobs.Code, cats.Code, dans.Code},
		}
		daily := Must(Must(groups.New(w.store).Find(t.Context(), code)).ChallengeOn(today, w.store.Now()))
		seed := Must(store.Load[engine.Seed](t.Context(), w.store, daily.SeedKey())).String()
		wantNothing := func(viewers ...Player) {
			for _, viewer := range viewers {
				heard := w.walk(viewer, values)
				Equal(t, cardsIn(heard), nil)
				Answer{Body: strings.ToLower(heard)}.Without(t, seed)
				Equal(t, w.Get(t, viewer, "/g/"+ended.Game+"/own").Want(t, http.StatusOK).Body, "")
			}
		}
		wantNothing(stranger, outsider, dan, cat)
		// Playing the site's daily of that day and level opens nothing of the group's.
		w.playDaily(cat, "easy", "", 48)
		w.Get(t, cat, "/api/v1/games/"+ended.Game).Want(t, http.StatusForbidden)
		Equal(t, len(cardsIn(w.Get(t, bob, "/group/"+code+"/"+today+"?row=1").Body)) > 0, true)
		heard := w.walk(bob, values)
		Equal(t, len(cardsIn(heard)) > 8, true)
		Answer{Body: strings.ToLower(heard)}.Without(t, seed)

		// Once no one can play it, it opens to members alone.
		w.SkipTo("2027-03-29T01:00:01Z")
		wantNothing(outsider, dan)
		w.Get(t, cat, "/api/v1/games/"+ended.Game).Want(t, http.StatusOK, seed)
		w.Submit(t, bob, "/g/"+ended.Game+"/ghost", "").Want(t, http.StatusForbidden)
	}, noLimits)
}
