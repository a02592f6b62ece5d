package app_test

import (
	"context"
	"encoding/json"
	"flag"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/ratings"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

var newFixture = flag.String("new-fixture", "", "write a fixture of the present format to this new file")

// fixture is all that a store held after fillStore, and the secrets that its players kept.
type fixture struct {
	Ann, Bob, Cat            Player
	Race, Daily, Ghost, Link string
	Room, Practice, Quick    string
	Expired, Kept            string
	Cup, ShortCode           string
	Event                    Room
	Sender                   Player   `json:",omitzero"`
	Public, Challenge        string   `json:",omitempty"`
	Group                    string   `json:",omitempty"`
	Members                  []Player `json:",omitempty"`
	Code, MergedGhost        string   `json:",omitempty"`

	Records map[string]json.RawMessage
	Packed  map[string][]byte `json:",omitempty"`
	Sets    map[string][]store.Ranked
	Logs    map[string][]json.RawMessage
}

// fillStore makes one of everything that is stored.
func fillStore(w *world) fixture {
	t := w.t
	room, ann, bob := w.duel(Settings)
	ann.Play(1, 1, winning...)
	bob.Play(1, 1, "x2", "u", "x4")
	f := fixture{Ann: ann.Player, Bob: bob.Player, Room: room.Code, Race: bob.Finish(1).Game}
	ann.Send(`{"type":"add_bot"}`)
	ann.Send(`{"type":"lock"}`)
	ann.Send(`{"type":"react","emoji":"👏"}`)
	ann.Send(`{"type":"settings","seed":"2","relaxed":true}`)
	start(2, ann, bob)
	bob.Play(2, 1, "x2")
	f.Daily = w.playDaily(f.Ann, "easy", "", 44).Game
	f.Ghost = w.Submit(t, f.Ann, "/g/"+f.Race+"/ghost", "").Location(t)
	w.Submit(t, f.Bob, f.Ghost, "").Location(t)
	f.Link = w.Submit(t, f.Ann, "/me/link", "").Location(t)
	practice := w.practise(f.Bob, "level=hardest&seed=2")
	practice.Send(`{"type":"hint","race":1}`)
	practice.Play(1, 1, "x2", "x4", "d", "u")
	f.Quick = w.quickMatch(t, f.Ann, "hard").Code
	f.Practice = w.Get(t, f.Bob, "/play").Location(t)
	w.wantStreak(f.Ann, "1 day", "1 day")
	f.addOperatorsWork(w)
	f.addCup(w)
	f.addWatchedGames(w)
	f.addGroup(w)
	f.addLearning(w)
	f.addWaysIn(w)
	return f
}

// addGroup leaves one member with a result, another in the middle of racing it, and the standing room open.
func (f *fixture) addGroup(w *world) {
	f.Members = []Player{w.NewPlayer(w.t, "Gus"), w.NewPlayer(w.t, "Hal")}
	f.Group = w.NewGroup(w.t, "Asia/Kathmandu", f.Members[0], f.Members[1])
	w.PlayGroupDaily(w.t, f.Members[0], f.Group, "", 45)
	w.Begin(w.t, f.Members[1], w.GroupAttempt(w.t, f.Members[1], f.Group, "")).PlayDownTo(1, 46)
	w.Submit(w.t, f.Members[0], "/group/"+f.Group+"/race", "").Location(w.t)
}

// addLearning gives the group's owner a solved puzzle, and games enough for a record of their ratings.
func (f *fixture) addLearning(w *world) {
	learner := f.Members[0]
	w.solveNext(learner)
	for _, daily := range [][2]string{{"easiest", today}, {"easiest", yesterday}, {"easy", yesterday}} {
		w.playDaily(learner, daily[0], daily[1], 46)
	}
	Eventually(w.t, "the ratings are summed up", func() bool {
		rated, _ := store.Load[ratings.ByLevel](w.t.Context(), w.store, results.RatingsKey(learner.ID))
		return rated[engine.Easy].Games+rated[engine.Easiest].Games == 4
	})
}

func (f *fixture) checkGroup(w *world) {
	first, second := f.Members[0], f.Members[1]
	end := w.Sit(w.t, second, w.GroupAttempt(w.t, second, f.Group, "").Code).Finish(1)
	Equal(w.t, []int{end.Seat("ghost-" + first.ID).Left, end.Seat(second.ID).Left}, []int{45, 46})
	Equal(w.t, w.GetGroup(w.t, first, f.Group).Month, []GroupScore{{ID: first.ID, Place: 1, Points: 100}, {ID: second.ID, Place: 2, Points: 50}})
	w.Get(w.t, first, "/").Want(w.t, http.StatusOK, "You are 1st of 2 today")
}

// addWatchedGames has two newcomers play a public race, and one of them then race the other's ghost.
func (f *fixture) addWatchedGames(w *world) {
	_, sender, racer := w.duel(publicSettings)
	sender.Play(1, 1, "x2")
	resign(1, sender)
	f.Sender, f.Public = sender.Player, racer.Finish(1).Game
	f.Challenge = w.RaceGhost(w.t, racer.Player, w.Submit(w.t, f.Sender, "/g/"+f.Public+"/ghost", "").Location(w.t))
	f.checkWatchedGames(w)
}

func (f *fixture) checkWatchedGames(w *world) {
	if f.Public != "" {
		w.awaitPage(stranger, "/watch", f.Public)
		w.awaitPage(f.Sender, "/me", f.Challenge)
	}
}

// addCup leaves an event between the rounds of its cup, with one name replaced.
func (f *fixture) addCup(w *world) {
	event, sockets := w.lobby(cupSettings, "Teacher", "Dan", "Eve")
	host := sockets[0]
	host.Send(`{"type":"rename","player":%q}`, sockets[2].ID)
	f.Event, f.ShortCode, f.Cup = event, w.shortCode(event), playCupRound(1, host, sockets[1:]...).Cup.ID
	w.Get(w.t, sockets[1].Player, "/me").Want(w.t, http.StatusOK, f.Cup)
}

func (f *fixture) checkCup(w *world) {
	w.Get(w.t, stranger, "/cup/"+f.Cup+".csv").Want(w.t, http.StatusOK, "1,Dan,100,100,47", ",50,50,48").Without(w.t, "Eve")
	Equal(w.t, w.Get(w.t, stranger, "/"+f.ShortCode).Location(w.t), "/r/"+f.Event.Code)
	Equal(w.t, len(w.Watch(w.t, stranger, f.Event.WatchCode).Next("room").Cup.Table), 2)
}

// addOperatorsWork gives Cat an expired replay and a kept one, and unlists her.
func (f *fixture) addOperatorsWork(w *world) {
	f.Cat = w.NewPlayer(w.t, "Cat")
	practise := func(race int) string {
		socket := w.practise(f.Cat, "level=hard")
		socket.PlayDownTo(race, 47)
		game := socket.Finish(race).Game
		w.wantTally(f.Cat, "Hard", strconv.Itoa(race))
		return game
	}
	f.Expired = practise(1)
	w.expireReplays()
	f.Kept = practise(2)
	Check(w.t, w.archive().SetListed(w.t.Context(), f.Cat.ID, false))
}

func (f *fixture) checkOperatorsWork(w *world) {
	w.Get(w.t, f.Cat, "/me").Want(w.t, http.StatusOK, f.Expired, f.Kept)
	w.Get(w.t, f.Cat, "/g/"+f.Expired).Want(w.t, http.StatusGone)
	w.expireReplays()
	w.Get(w.t, f.Cat, "/g/"+f.Kept).Want(w.t, http.StatusGone)
	Equal(w.t, Must(store.All(w.t.Context(), w.store, "unlisted")), []store.Ranked{{Member: f.Cat.ID}})
}

func checkStore(w *world, f fixture) {
	t := w.t
	game := w.AwaitGame(t, f.Race)
	Equal(t, []any{game.Seed, game.MovesOf(f.Ann.ID), game.MovesOf(f.Bob.ID)}, []any{Seed, winning, []string{"x2", "u", "x4"}})
	w.Get(t, f.Ann, "/g/"+f.Daily).Want(t, http.StatusOK, "Ann finished on 44")
	Equal(t, w.Leaders(t, today, "easy"), []Seat{{ID: f.Ann.ID, Name: "Ann", Left: 44, Place: 1}})
	w.Get(t, f.Ann, "/me").Want(t, http.StatusOK, f.Race, f.Daily)
	w.wantStreak(f.Ann, "1 day", "1 day")
	w.wantTally(f.Ann, "Easy", "1")
	w.Get(t, f.Bob, f.Ghost).Want(t, http.StatusOK, "Cleared in")
	w.Get(t, stranger, f.Link).Want(t, http.StatusOK, `Play as <bdi translate="no">Ann`)

	attempt := w.Sit(t, f.Ann, w.Attempt(t, f.Ann, "easy", "").Code).Phase(1, "finished")
	_, daily := w.BeginDaily(t, f.Bob, "easy", "")
	Equal(t, daily.Sync().Commitment, attempt.Commitment)
	bob := w.Sit(t, f.Bob, f.Room)
	Equal(t, bob.Play(2, 2, "x4").Left, 46)
	Equal(t, []any{bob.Sync().Seat(f.Ann.ID).Wins, bob.Sync().Seat("bot-club-1").Kind}, []any{1, "bot"})
	Equal(t, w.quickMatch(t, f.Bob, "hard").Code, f.Quick)
	Equal(t, w.Get(t, f.Bob, "/play").Location(t), f.Practice)
	Equal(t, w.Sit(t, f.Bob, path.Base(f.Practice)).Board(f.Bob.ID, 4).Redo, "d")
	f.checkOperatorsWork(w)
	f.checkWatchedGames(w)
	f.checkWaysIn(w)
	// Format 1 had no cups, groups or puzzles.
	if f.Cup != "" {
		f.checkCup(w)
		f.checkGroup(w)
		Equal(t, w.solveNext(f.Members[0]).Run, 2)
		w.Get(t, f.Members[0], "/api/v1/me").Want(t, http.StatusOK, `"easiest":{"rating"`)
	}
}

// The files in testdata are what released versions stored. Add to them, and never change one.
func TestWhatEachFormatStoredStillOpens(t *testing.T) {
	files := Must(filepath.Glob("testdata/format-*.json"))
	Equal(t, len(files) >= store.Format, true)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			OnEachBackend(t, func(t *testing.T, backend *Backend) {
				var f fixture
				Check(t, json.Unmarshal(Must(os.ReadFile(file)), &f))
				backend.SkipTo(today + "T12:01:00Z")
				s := backend.Open(t)
				f.writeTo(t, s)
				Check(t, s.Close())
				checkStore(newWorld(t, backend), f)
			})
		})
	}
}

func (f fixture) writeTo(t *testing.T, s store.Store) {
	for key, value := range f.Records {
		Check(t, s.Put(t.Context(), key, value))
	}
	for key, value := range f.Packed {
		Check(t, s.Put(t.Context(), key, value))
	}
	for set, members := range f.Sets {
		for _, ranked := range members {
			Check(t, s.Rank(t.Context(), set, ranked.Member, ranked.Score))
		}
	}
	for log, entries := range f.Logs {
		Must(s.Restart(t.Context(), log, 0, entries[0]))
		for _, entry := range entries[1:] {
			Must(s.Append(t.Context(), log, entry))
		}
	}
}

// nameSpy notes the names that are written to.
type nameSpy struct {
	store.Store
	records, sets, logs sync.Map
}

func (s *nameSpy) Put(ctx context.Context, key string, value []byte) error {
	s.records.Store(key, true)
	return s.Store.Put(ctx, key, value)
}

func (s *nameSpy) Claim(ctx context.Context, key string, value []byte) ([]byte, error) {
	s.records.Store(key, true)
	return s.Store.Claim(ctx, key, value)
}

func (s *nameSpy) Rank(ctx context.Context, set, member string, score int64) error {
	s.sets.Store(set, true)
	return s.Store.Rank(ctx, set, member, score)
}

func (s *nameSpy) Restart(ctx context.Context, log string, head store.Stamp, data []byte) (store.Entry, error) {
	s.logs.Store(log, true)
	return s.Store.Restart(ctx, log, head, data)
}

func (f *fixture) readFrom(ctx context.Context, s *nameSpy) {
	f.Records, f.Sets, f.Logs = map[string]json.RawMessage{}, map[string][]store.Ranked{}, map[string][]json.RawMessage{}
	f.Packed = map[string][]byte{}
	for key := range s.records.Range {
		if value, err := s.Get(ctx, key.(string)); store.IsJSON(value) {
			f.Records[key.(string)] = value
		} else if err == nil {
			f.Packed[key.(string)] = value
		}
	}
	for set := range s.sets.Range {
		f.Sets[set.(string)] = Must(store.All(ctx, s, set.(string)))
	}
	for log := range s.logs.Range {
		// A merge deletes rooms.
		entries, err := s.Read(ctx, log.(string), 0)
		for _, entry := range Must(entries, store.UnlessMissing(err)) {
			f.Logs[log.(string)] = append(f.Logs[log.(string)], entry.Data)
		}
	}
}

func TestEveryKindOfRecordHasAFixture(t *testing.T) {
	t.Parallel()
	w := &world{Backend: NewBackend(t, "bolt"), t: t}
	w.SkipTo(today + "T12:00:00Z")
	spy := &nameSpy{Store: w.openStore()}
	w.store = spy
	// An import leaves a record of itself.
	Check(t, importInto(t, spy, w.export(), false))
	w.node = startNode(t, spy)
	f := fillStore(w)
	w.stop()
	f.readFrom(t.Context(), spy)
	if *newFixture != "" {
		file := Must(os.OpenFile(*newFixture, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600))
		encoder := json.NewEncoder(file)
		encoder.SetIndent("", " ")
		Check(t, encoder.Encode(f))
		Check(t, file.Close())
	}

	var committed Answer
	for _, file := range Must(filepath.Glob("testdata/format-*.json")) {
		committed.Body += string(Must(os.ReadFile(file)))
	}
	for _, names := range []*sync.Map{&spy.records, &spy.sets, &spy.logs} {
		for name := range names.Range {
			kind, _, _ := strings.Cut(name.(string), "/")
			committed.Want(t, 0, "\n  \""+kind)
		}
	}
}
