// The conformance suite: every test here runs on each store.
package store_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func conform(t *testing.T, test func(t *testing.T, s store.Store, backend *Backend)) {
	OnEachBackend(t, func(t *testing.T, backend *Backend) {
		s := backend.Open(t)
		defer func() { Check(t, s.Close()) }()
		test(t, s, backend)
	})
}

func wantError(t *testing.T, want error) func(any, error) {
	return func(_ any, err error) {
		t.Helper()
		if !errors.Is(err, want) {
			t.Fatalf("got error %v, want %v", err, want)
		}
	}
}

func receive(t *testing.T, entries <-chan store.Entry) store.Entry {
	t.Helper()
	select {
	case entry := <-entries:
		return entry
	case <-time.After(Patience):
		t.Fatal("nothing was delivered")
		return store.Entry{}
	}
}

func concurrently(count int, work func(i int)) {
	var group sync.WaitGroup
	for i := range count {
		group.Go(func() { work(i) })
	}
	group.Wait()
}

func TestALogReadsBackFromAnyEntry(t *testing.T) {
	conform(t, func(t *testing.T, s store.Store, _ *Backend) {
		ctx := t.Context()
		first := Must(s.Restart(ctx, "log", 0, []byte("first")))
		second := Must(s.Append(ctx, "log", []byte("1 2 \x00\xff\n")))
		Equal(t, second.Prev, first.Stamp)
		Equal(t, string(second.Data), "1 2 \x00\xff\n")
		Equal(t, Must(s.Read(ctx, "log", 0)), []store.Entry{first, second})
		Equal(t, Must(s.Read(ctx, "log", first.Stamp)), []store.Entry{second})
		Equal(t, len(Must(s.Read(ctx, "log", second.Stamp))), 0)
		// A reader ahead of the log has seen entries that were rolled back.
		Equal(t, Must(s.Read(ctx, "log", second.Stamp+1)), []store.Entry{first, second})
	})
}

func TestAMissingLogIsNotFound(t *testing.T) {
	conform(t, func(t *testing.T, s store.Store, _ *Backend) {
		ctx := t.Context()
		dropped := Must(s.Restart(ctx, "dropped", 0, []byte("x")))
		for _, log := range []string{"dropped", "never made"} {
			Check(t, s.Drop(ctx, log))
			wantError(t, store.ErrNotFound)(s.Append(ctx, log, []byte("x")))
			wantError(t, store.ErrNotFound)(s.Read(ctx, log, dropped.Stamp))
			wantError(t, store.ErrConflict)(s.Restart(ctx, log, dropped.Stamp, []byte("x")))
		}
	})
}

func TestRestartNeedsTheHeadAndKeepsTheChain(t *testing.T) {
	conform(t, func(t *testing.T, s store.Store, _ *Backend) {
		ctx := t.Context()
		first := Must(s.Restart(ctx, "log", 0, []byte("first")))
		second := Must(s.Append(ctx, "log", []byte("second")))
		wantError(t, store.ErrConflict)(s.Restart(ctx, "log", 0, []byte("again")))
		wantError(t, store.ErrConflict)(s.Restart(ctx, "log", first.Stamp, []byte("stale")))
		summary := Must(s.Restart(ctx, "log", second.Stamp, []byte("summary")))
		Equal(t, summary.Prev, second.Stamp)
		for _, after := range []store.Stamp{0, first.Stamp, second.Stamp} {
			Equal(t, Must(s.Read(ctx, "log", after)), []store.Entry{summary})
		}
	})
}

func TestConcurrentAppendsFormOneChain(t *testing.T) {
	conform(t, func(t *testing.T, s store.Store, _ *Backend) {
		ctx := t.Context()
		head := Must(s.Restart(ctx, "log", 0, []byte("first"))).Stamp
		var returned sync.Map
		concurrently(200, func(i int) {
			// Refusals share transactions with the good writes and must not spoil them.
			_, _ = s.Append(ctx, "missing", []byte("x"))
			entry := Must(s.Append(ctx, "log", fmt.Append(nil, i)))
			returned.Store(entry.Stamp, entry)
		})
		entries := Must(s.Read(ctx, "log", head))
		Equal(t, len(entries), 200)
		for _, entry := range entries {
			want, _ := returned.Load(entry.Stamp)
			Equal(t, any(entry), want)
			Equal(t, entry.Prev == head && entry.Stamp > head, true)
			head = entry.Stamp
		}
	})
}

func TestStampsFollowTheClockAndNeverGoBack(t *testing.T) {
	conform(t, func(t *testing.T, s store.Store, backend *Backend) {
		backend.Skip(48 * time.Hour)
		first := Must(s.Restart(t.Context(), "log", 0, []byte("x")))
		Equal(t, time.Until(first.Stamp.Time()).Round(time.Hour), 48*time.Hour)
		Equal(t, time.Until(s.Now()).Round(time.Hour), 48*time.Hour)
		backend.Skip(-time.Hour)
		Equal(t, Must(s.Append(t.Context(), "log", []byte("x"))).Stamp, first.Stamp+1)
	})
}

func TestSubscribersGetTheirLogInOrder(t *testing.T) {
	conform(t, func(t *testing.T, s store.Store, _ *Backend) {
		ctx := t.Context()
		_, stopOther := s.Subscribe("log")
		entries, stop := s.Subscribe("log")
		defer stop()
		stopOther()
		Equal(t, receive(t, entries), store.Entry{})
		Must(s.Restart(ctx, "other", 0, []byte("x")))
		want := []store.Entry{Must(s.Restart(ctx, "log", 0, []byte("a"))), Must(s.Append(ctx, "log", []byte("b")))}
		var got []store.Entry
		for len(got) < len(want) {
			if entry := receive(t, entries); entry.Stamp != 0 {
				got = append(got, entry)
			}
		}
		Equal(t, got, want)
	})
}

func TestASubscriberThatNeverReadsBlocksNoWriter(t *testing.T) {
	conform(t, func(t *testing.T, s store.Store, _ *Backend) {
		_, stop := s.Subscribe("log")
		defer stop()
		Must(s.Restart(t.Context(), "log", 0, []byte("x")))
		concurrently(500, func(int) { Must(s.Append(t.Context(), "log", []byte("x"))) })
		Equal(t, len(Must(s.Read(t.Context(), "log", 0))), 501)
	})
}

func TestRecordsArePutReplacedAndDeleted(t *testing.T) {
	conform(t, func(t *testing.T, s store.Store, _ *Backend) {
		ctx := t.Context()
		Check(t, s.Put(ctx, "key", []byte("one")))
		Check(t, s.Put(ctx, "key", []byte("two")))
		Equal(t, string(Must(s.Get(ctx, "key"))), "two")
		Check(t, s.Delete(ctx, "key"))
		Check(t, s.Delete(ctx, "key"))
		wantError(t, store.ErrNotFound)(s.Get(ctx, "key"))
	})
}

func TestOneClaimWinsAndAllLearnIt(t *testing.T) {
	conform(t, func(t *testing.T, s store.Store, _ *Backend) {
		var winners, total atomic.Int64
		concurrently(20, func(i int) {
			standing := Must(store.SaveFirst(t.Context(), s, "key", i+1))
			total.Add(int64(standing))
			if standing == i+1 {
				winners.Add(1)
			}
		})
		Equal(t, winners.Load(), 1)
		Equal(t, total.Load(), 20*Must(store.Load[int64](t.Context(), s, "key")))
	})
}

func TestRankedSetsOrderByScoreThenName(t *testing.T) {
	conform(t, func(t *testing.T, s store.Store, _ *Backend) {
		ctx := t.Context()
		want := []store.Ranked{
			{Member: "zero"}, {Member: "a", Score: 256}, {Member: "b", Score: 256}, {Member: "top", Score: 1<<53 - 1},
		}
		Check(t, s.Rank(ctx, "set", "top", 1))
		Check(t, s.Rank(ctx, "set", "gone", 2))
		Check(t, s.Rank(ctx, "set2", "other", 3))
		for _, i := range []int{2, 3, 0, 1} {
			Check(t, s.Rank(ctx, "set", want[i].Member, want[i].Score))
		}
		Check(t, s.Unrank(ctx, "set", "gone"))
		Check(t, s.Unrank(ctx, "set", "never there"))
		Equal(t, Must(s.Range(ctx, "set", 0, 10)), want)
		Equal(t, Must(s.Range(ctx, "set", 256, 2)), want[1:3])
		Equal(t, len(Must(s.Range(ctx, "empty", 0, 10))), 0)
	})
}

func TestManyRecordsAreReadAtOnceAndOneTakerWins(t *testing.T) {
	conform(t, func(t *testing.T, s store.Store, _ *Backend) {
		ctx := t.Context()
		Check(t, s.Put(ctx, "key", []byte("value")))
		Equal(t, Must(s.GetMany(ctx, []string{"none", "key"})), [][]byte{nil, []byte("value")})
		Equal(t, len(Must(s.GetMany(ctx, nil))), 0)
		var takers atomic.Int64
		concurrently(20, func(int) {
			if value, err := s.Take(ctx, "key"); err == nil && string(value) == "value" {
				takers.Add(1)
			}
		})
		Equal(t, takers.Load(), 1)
	})
}

func TestCountsAgreeWithTheMembers(t *testing.T) {
	conform(t, func(t *testing.T, s store.Store, _ *Backend) {
		ctx, random := t.Context(), rand.New(rand.NewPCG(1, 2))
		Check(t, s.Rank(ctx, "a", "neighbour", 1))
		Check(t, s.Rank(ctx, "set2", "neighbour", 1))
		scores, bounds := map[string]int64{}, []int64{0, store.ScoreLimit}
		for range 300 {
			member, score := fmt.Sprint(random.IntN(100)), random.Int64N(store.ScoreLimit)>>random.IntN(54)
			scores[member], bounds = score, append(bounds, score, score+1)
			Check(t, s.Rank(ctx, "set", member, score))
			Equal(t, Must(s.Score(ctx, "set", member)), score)
			if random.IntN(5) == 0 {
				delete(scores, member)
				Check(t, s.Unrank(ctx, "set", member))
				wantError(t, store.ErrNotFound)(s.Score(ctx, "set", member))
			}
		}
		sorted := slices.Sorted(maps.Values(scores))
		for i, got := range Must(s.CountBelow(ctx, "set", bounds...)) {
			want, _ := slices.BinarySearch(sorted, bounds[i])
			Equal(t, got, want)
		}
	})
}

func TestEverythingSurvivesReopening(t *testing.T) {
	OnEachBackend(t, func(t *testing.T, backend *Backend) {
		ctx, s := t.Context(), backend.Open(t)
		entry := Must(s.Restart(ctx, "name", 0, []byte("entry")))
		Check(t, s.Put(ctx, "name", []byte("record")))
		Check(t, s.Rank(ctx, "name", "member", 7))
		Check(t, s.Close())
		if s.Ping(ctx) == nil || s.Put(ctx, "name", []byte("late")) == nil {
			t.Error("a closed store still answers")
		}
		if backend.Redis != nil {
			backend.Redis.Kill()
			backend.Redis.Restart(t)
		}
		s = backend.Open(t)
		defer func() { Check(t, s.Close()) }()
		Equal(t, Must(s.Read(ctx, "name", 0)), []store.Entry{entry})
		Equal(t, string(Must(s.Get(ctx, "name"))), "record")
		Equal(t, Must(s.Range(ctx, "name", 0, 10)), []store.Ranked{{Member: "member", Score: 7}})
	})
}

func TestANewerFormatIsRefused(t *testing.T) {
	conform(t, func(t *testing.T, s store.Store, _ *Backend) {
		Check(t, store.CheckFormat(t.Context(), s))
		Check(t, s.Put(t.Context(), "format", []byte(`{"v":99,"value":{}}`)))
		if err := store.CheckFormat(t.Context(), s); err == nil || !strings.Contains(err.Error(), "upgrade") {
			t.Fatalf("got %v", err)
		}
	})
}
