package app_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/migrate"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// The release that wrote format 1 made testdata/backup-1.jsonl in the middle of a room's third race, and
// gave Ann the answers in backup-1-answers.json. Never change either.
type released struct {
	At, Room, Quick string
	Ann, Bob        Player
	Answers         map[string]string
	file            []byte
}

func loadReleased(t *testing.T) (r released) {
	Check(t, json.Unmarshal(Must(os.ReadFile("testdata/backup-1-answers.json")), &r))
	r.file = Must(os.ReadFile("testdata/backup-1.jsonl"))
	return r
}

// emptyWorld has no node yet, and a clock that stands where the backup was made.
func (r released) emptyWorld(t *testing.T, backend *Backend) *world {
	w := &world{Backend: backend, t: t}
	w.SkipTo(r.At)
	w.Skip(time.Second)
	w.store = w.openStore()
	return w
}

// storeAsItWas writes the backup's items without converting them, which gives the store that the release left.
func (r released) storeAsItWas(t *testing.T, s store.Store) {
	Check(t, s.Put(t.Context(), "format", []byte(`{"v":1,"value":"acesup"}`)))
	for line := range bytes.Lines(r.file) {
		var l struct {
			Item struct {
				Name    string
				Value   json.RawMessage
				Members map[string]int64
				Entries []struct {
					Stamp, Prev store.Stamp
					Data        json.RawMessage
				}
			}
		}
		Check(t, json.Unmarshal(line, &l))
		if l.Item.Value != nil {
			Check(t, s.Put(t.Context(), l.Item.Name, l.Item.Value))
		}
		for member, score := range l.Item.Members {
			Check(t, s.Rank(t.Context(), l.Item.Name, member, score))
		}
		var entries []store.Entry
		for _, e := range l.Item.Entries {
			entries = append(entries, store.Entry{Stamp: e.Stamp, Prev: e.Prev, Data: e.Data})
		}
		if entries != nil {
			Check(t, s.Restore(t.Context(), l.Item.Name, entries))
		}
	}
}

// withoutNewFields drops the fields that a released JSON answer lacks, since its clients ignore them.
// It also takes a chance to clear for the released one if they are within a point, since the coach may be retrained.
func withoutNewFields(now, then any) any {
	switch now := now.(type) {
	case map[string]any:
		fields, _ := then.(map[string]any)
		for name, value := range now {
			if old, had := fields[name]; had {
				now[name] = withoutNewFields(value, old)
			} else {
				delete(now, name)
			}
		}
	case []any:
		items, _ := then.([]any)
		for i := range min(len(now), len(items)) {
			now[i] = withoutNewFields(now[i], items[i])
		}
	case float64:
		if old, isNumber := then.(float64); isNumber && math.Abs(now-old) < 0.01 {
			return old
		}
	}
	return now
}

func (r released) check(w *world) {
	t := w.t
	w.node = w.addNode()
	for path, want := range r.Answers {
		// That release left the name out of a game whose replay had expired.
		var then, now any
		Answer{Body: strings.ReplaceAll(want, `"name":""`, `"name":"Ann"`)}.Into(t, &then)
		w.Get(t, r.Ann, path).Into(t, &now)
		Equal(t, withoutNewFields(now, then), then)
	}
	w.wantStreak(r.Ann, "2 days", "2 days")
	w.wantTally(r.Ann, "Hard", "2")
	Answer{Body: w.Sit(t, r.Bob, r.Quick).Sync().Raw}.Want(t, 0, `"mode":"race"`, `"quick":true`)

	ann, bob := w.Sit(t, r.Ann, r.Room), w.Sit(t, r.Bob, r.Room)
	bob.Play(3, 6, winning[5:]...)
	Equal(t, w.AwaitGame(t, ann.Finish(3).Game).MovesOf(r.Bob.ID), winning)
	Equal(t, w.historyLength(r.Bob), 5)
}

func TestAReleasedBackupGivesTheSameAnswersAndItsRaceGoesOn(t *testing.T) {
	r := loadReleased(t)
	OnEachBackend(t, func(t *testing.T, backend *Backend) {
		w := r.emptyWorld(t, backend)
		Check(t, importInto(t, w.store, r.file, false))
		r.check(w)
	})
}

// mortal is a store whose process is killed after some number of writes.
type mortal struct {
	store.Store
	writesLeft atomic.Int64
}

var errKilled = errors.New("this test killed the process")

func (m *mortal) write(do func() error) error {
	if m.writesLeft.Add(-1) < 0 {
		return errKilled
	}
	return do()
}

func (m *mortal) Put(ctx context.Context, key string, value []byte) error {
	return m.write(func() error { return m.Store.Put(ctx, key, value) })
}

func (m *mortal) Delete(ctx context.Context, key string) error {
	return m.write(func() error { return m.Store.Delete(ctx, key) })
}

func (m *mortal) Rank(ctx context.Context, set, member string, score int64) error {
	return m.write(func() error { return m.Store.Rank(ctx, set, member, score) })
}

func (m *mortal) Unrank(ctx context.Context, set, member string) error {
	return m.write(func() error { return m.Store.Unrank(ctx, set, member) })
}

// items returns an export's items, sorted and without the header and the checksums that follow from it.
func items(file []byte) (all []string) {
	for line := range strings.Lines(string(file)) {
		_, item, _ := strings.Cut(line, `"item":`)
		all = append(all, item)
	}
	return slices.Sorted(slices.Values(all[1:]))
}

func TestAMigrationThatIsKilledAfterAnyWriteIsFinishedByTheNextStart(t *testing.T) {
	r := loadReleased(t)
	OnEachBackend(t, func(t *testing.T, backend *Backend) {
		w := r.emptyWorld(t, backend)
		r.storeAsItWas(t, w.store)
		// Exporting changes nothing, and gives a file that the older release can import.
		for range 2 {
			Equal(t, items(w.export()), items(r.file))
			Equal(t, bytes.Contains(w.export(), []byte(`"acesup_export":1,"format":1`)), true)
		}
		// Each try gets one write further than the last, on what that one left.
		kills := int64(0)
		for dying := (&mortal{Store: w.store}); migrate.Run(t.Context(), dying) != nil; dying.writesLeft.Store(kills) {
			kills++
			Equal(t, kills < 1000, true)
		}
		Equal(t, kills > 10, true)

		whole := r.emptyWorld(t, NewBackend(t, "bolt"))
		r.storeAsItWas(t, whole.store)
		Check(t, migrate.Run(t.Context(), whole.store))
		Equal(t, items(w.export()), items(whole.export()))
		Answer{Body: string(w.export())}.Without(t, `"history/`, `"results/`, `"dailies/`, `"summary/`)
		r.check(w)
	})
}

func TestAStoreIsNotMigratedUnderAnOlderServer(t *testing.T) {
	t.Parallel()
	r := loadReleased(t)
	w := r.emptyWorld(t, NewBackend(t, "bolt"))
	r.storeAsItWas(t, w.store)
	older := Must(cluster.Join(t.Context(), w.store, cluster.DefaultTiming))
	defer older.Stop()
	older.EveryBeat("renew the lease", older.Renew)
	_, err := app.Start(t.Context(), w.store, app.DefaultOptions())
	wantRefusal(t, err, "stop every server")
	Equal(t, items(w.export()), items(r.file))
}
