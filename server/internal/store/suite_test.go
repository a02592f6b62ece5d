package store_test

import (
	"errors"
	"path"
	"reflect"
	"runtime"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction(RedisRedialler)) }

// suite is what every store must do. It is a list so that one cluster, which is slow to form, can serve it all.
var suite = []func(*testing.T, store.Store, *Backend){
	aLogReadsBackFromAnyEntry,
	aMissingLogIsNotFound,
	restartNeedsTheHeadAndKeepsTheChain,
	concurrentAppendsFormOneChain,
	stampsFollowTheClockAndNeverGoBack,
	subscribersGetTheirLogInOrder,
	aSlowSubscriberBlocksNoWriterAndIsSentToTheLog,
	aSubscriberLearnsThatItsLogWasDropped,
	recordsArePutReplacedAndDeleted,
	oneClaimWinsAndAllLearnIt,
	rankedSetsOrderByScoreThenName,
	manyRecordsAreReadAtOnce,
	countsAgreeWithTheMembers,
	aNewerFormatIsRefused,
	everyNameIsListedOnceUnderItsKind,
	aRestoredLogKeepsItsStampsAndGoesOn,
	subscribersHearLogsOnEveryShard,
}

// conform runs the suite, with a backend of its own for each test.
func conform(t *testing.T, empty func(*testing.T) *Backend) {
	for _, test := range suite {
		name := path.Ext(runtime.FuncForPC(reflect.ValueOf(test).Pointer()).Name())[1:]
		t.Run(name, func(t *testing.T) {
			backend := empty(t)
			s := backend.Open(t)
			defer func() { Check(t, s.Close()) }()
			test(t, s, backend)
		})
	}
}

func TestConformance(t *testing.T) {
	t.Parallel()
	for _, kind := range Kinds {
		t.Run(kind, func(t *testing.T) { conform(t, func(t *testing.T) *Backend { return NewBackend(t, kind) }) })
	}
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
