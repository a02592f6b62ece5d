package store_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func aLogReadsBackFromAnyEntry(t *testing.T, s store.Store, _ *Backend) {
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
}

func aMissingLogIsNotFound(t *testing.T, s store.Store, _ *Backend) {
	ctx := t.Context()
	dropped := Must(s.Restart(ctx, "dropped", 0, []byte("x")))
	for _, log := range []string{"dropped", "never made"} {
		Check(t, s.Drop(ctx, log))
		wantError(t, store.ErrNotFound)(s.Append(ctx, log, []byte("x")))
		wantError(t, store.ErrNotFound)(s.Read(ctx, log, dropped.Stamp))
		wantError(t, store.ErrConflict)(s.Restart(ctx, log, dropped.Stamp, []byte("x")))
	}
}

func restartNeedsTheHeadAndKeepsTheChain(t *testing.T, s store.Store, _ *Backend) {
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
}

func concurrentAppendsFormOneChain(t *testing.T, s store.Store, _ *Backend) {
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
}

func stampsFollowTheClockAndNeverGoBack(t *testing.T, s store.Store, backend *Backend) {
	backend.Skip(48 * time.Hour)
	first := Must(s.Restart(t.Context(), "log", 0, []byte("x")))
	Equal(t, time.Until(first.Stamp.Time()).Round(time.Hour), 48*time.Hour)
	Equal(t, time.Until(s.Now()).Round(time.Hour), 48*time.Hour)
	backend.Skip(-time.Hour)
	Equal(t, Must(s.Append(t.Context(), "log", []byte("x"))).Stamp, first.Stamp+1)
}

func subscribersGetTheirLogInOrder(t *testing.T, s store.Store, _ *Backend) {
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
}

func aSlowSubscriberBlocksNoWriterAndIsSentToTheLog(t *testing.T, s store.Store, _ *Backend) {
	entries, stop := s.Subscribe("log")
	defer stop()
	Equal(t, receive(t, entries), store.Entry{})
	Must(s.Restart(t.Context(), "log", 0, []byte("x")))
	concurrently(500, func(int) { Must(s.Append(t.Context(), "log", []byte("x"))) })
	Equal(t, len(Must(s.Read(t.Context(), "log", 0))), 501)
	var last store.Entry
	for len(entries) > 0 {
		last = <-entries
	}
	Equal(t, last, store.Entry{})
}

func recordsArePutReplacedAndDeleted(t *testing.T, s store.Store, _ *Backend) {
	ctx := t.Context()
	Check(t, s.Put(ctx, "key", []byte("one")))
	Check(t, s.Put(ctx, "key", []byte("two")))
	Equal(t, string(Must(s.Get(ctx, "key"))), "two")
	Check(t, s.Delete(ctx, "key"))
	Check(t, s.Delete(ctx, "key"))
	wantError(t, store.ErrNotFound)(s.Get(ctx, "key"))
}

func oneClaimWinsAndAllLearnIt(t *testing.T, s store.Store, _ *Backend) {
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
}

func rankedSetsOrderByScoreThenName(t *testing.T, s store.Store, _ *Backend) {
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
}

func manyRecordsAreReadAtOnce(t *testing.T, s store.Store, _ *Backend) {
	ctx := t.Context()
	Check(t, s.Put(ctx, "key", []byte("value")))
	Equal(t, Must(s.GetMany(ctx, []string{"none", "key"})), [][]byte{nil, []byte("value")})
	Equal(t, len(Must(s.GetMany(ctx, nil))), 0)
}

func countsAgreeWithTheMembers(t *testing.T, s store.Store, _ *Backend) {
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
}

func aNewerFormatIsRefused(t *testing.T, s store.Store, _ *Backend) {
	Check(t, store.WriteMark(t.Context(), s, store.Ready))
	format, _, err := store.ReadMark(t.Context(), s)
	Equal(t, []any{format, err}, []any{store.Format, nil})
	Check(t, s.Put(t.Context(), "format", []byte(`{"v":99,"value":{}}`)))
	if _, _, err := store.ReadMark(t.Context(), s); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Fatalf("got %v", err)
	}
}

func everyNameIsListedOnceUnderItsKind(t *testing.T, s store.Store, _ *Backend) {
	ctx := t.Context()
	before := map[store.Kind][]string{}
	for _, kind := range []store.Kind{store.Record, store.Log, store.RankedSet} {
		before[kind] = Must(s.Names(ctx, kind))
	}
	wantAdded := func(kind store.Kind, names ...string) {
		t.Helper()
		Equal(t, Must(s.Names(ctx, kind)), slices.Sorted(slices.Values(append(before[kind], names...))))
	}
	// More than one batch of a scan, and enough to reach every shard.
	keys := make([]string, 1500)
	concurrently(len(keys), func(i int) {
		keys[i] = fmt.Sprintf("key/%04d", i)
		Must(s.Claim(ctx, keys[i], []byte("x")))
	})
	Must(s.Restart(ctx, "log", 0, []byte("x")))
	for _, set := range []string{"set", "set/2", "emptied"} {
		Check(t, s.Rank(ctx, set, "a", 1))
		Check(t, s.Rank(ctx, set, "b", 2))
	}
	Check(t, store.Drain(ctx, s, "emptied", func(string) error { return nil }))
	wantAdded(store.Record, keys...)
	wantAdded(store.Log, "log")
	wantAdded(store.RankedSet, "set", "set/2")
	Equal(t, slices.ContainsFunc(Must(s.GetMany(ctx, keys)), func(value []byte) bool { return value == nil }), false)
}

func aRestoredLogKeepsItsStampsAndGoesOn(t *testing.T, s store.Store, _ *Backend) {
	ctx := t.Context()
	ahead := store.Stamp(s.Now().Add(time.Hour).UnixMicro())
	entries := []store.Entry{{Stamp: 7, Prev: 3, Data: []byte("a b")}, {Stamp: ahead, Prev: 7, Data: []byte("c")}}
	Check(t, s.Restore(ctx, "log", entries))
	wantError(t, store.ErrConflict)(nil, s.Restore(ctx, "log", entries[:1]))
	entries = append(entries, Must(s.Append(ctx, "log", []byte("d"))))
	Equal(t, entries[2].Prev, ahead)
	Equal(t, Must(s.Read(ctx, "log", 0)), entries)
}

func subscribersHearLogsOnEveryShard(t *testing.T, s store.Store, backend *Backend) {
	writer := s
	if backend.RedisURL() != "" {
		writer = backend.Open(t)
		defer func() { Check(t, writer.Close()) }()
	}
	for i := range 12 {
		log := fmt.Sprint("log", i)
		entries, stop := s.Subscribe(log)
		t.Cleanup(stop)
		Equal(t, receive(t, entries), store.Entry{})
		written := Must(writer.Restart(t.Context(), log, 0, []byte("x")))
		Equal(t, receive(t, entries), written)
	}
}

func aSubscriberLearnsThatItsLogWasDropped(t *testing.T, s store.Store, _ *Backend) {
	Must(s.Restart(t.Context(), "log", 0, []byte("x")))
	entries, stop := s.Subscribe("log")
	defer stop()
	Equal(t, receive(t, entries), store.Entry{})
	Check(t, s.Drop(t.Context(), "log"))
	Equal(t, receive(t, entries), store.Entry{})
}
