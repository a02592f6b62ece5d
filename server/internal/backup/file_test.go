package backup

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func openStore(t *testing.T, kind string) store.Store {
	s := NewBackend(t, kind).Open(t)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestEachKindOfItemIsCopiedAndNothingTransientIs(t *testing.T) {
	for _, kind := range Kinds {
		ctx, from, to := t.Context(), openStore(t, "bolt"), openStore(t, kind)
		packed := store.Pack([]byte("{\x00\xff\n"))
		Check(t, from.Put(ctx, "packed", packed))
		Check(t, store.Save(ctx, from, "json", "<é>"))
		Check(t, store.Save(ctx, from, "link/ann", "secret"))
		Must(from.Restart(ctx, "feed", 0, store.Encode("GAME")))
		entry := Must(from.Restart(ctx, "log", 0, store.Encode(1)))
		for i := range store.MembersPerItem + 1 {
			Check(t, from.Rank(ctx, "set", strconv.Itoa(i), store.ScoreLimit-1-int64(i)))
		}
		var file bytes.Buffer
		Equal(t, Must(Export(ctx, Live(from), &file, ExportOptions{})), Counts{Records: 2, Members: store.MembersPerItem + 1, Logs: 1})

		checked := Must(Open(ctx, &file, nil))
		Check(t, checked.Import(ctx, to, false))
		Check(t, checked.Close())
		Equal(t, Must(to.GetMany(ctx, []string{"packed", "json", "link/ann"})), [][]byte{packed, store.Encode("<é>"), nil})
		Equal(t, Must(to.Read(ctx, "log", 0)), []store.Entry{entry})
		Equal(t, Must(store.All(ctx, to, "set")), Must(store.All(ctx, from, "set")))
	}
}

func TestADamagedRecordIsNamedAndNotExported(t *testing.T) {
	for _, damaged := range [][]byte{store.Pack([]byte("moves"))[1:], []byte(`{"v":2,"val`), []byte(`{}`)} {
		s := openStore(t, "bolt")
		Check(t, s.Put(t.Context(), "game/X", damaged))
		Check(t, store.Save(t.Context(), s, "game/Y", "sound"))
		_, err := Export(t.Context(), Live(s), io.Discard, ExportOptions{})
		Equal(t, strings.Contains(fmt.Sprint(err), "game/X is damaged"), true)

		var leftOut []string
		counts := Must(Export(t.Context(), Live(s), io.Discard, ExportOptions{OnDamage: func(damage *Damage) error {
			leftOut = append(leftOut, damage.Name)
			return nil
		}}))
		Equal(t, []any{counts, leftOut}, []any{Counts{Records: 1}, []string{"game/X"}})
	}
}

func TestAFileIsRefusedIfItIsNewerOrHoldsWhatNoStoreTakes(t *testing.T) {
	start := header{Version: store.Format, Format: store.Format, ID: "file"}
	for cause, lines := range map[string][]any{
		"line 1: a newer acesup":  {header{Version: store.Format + 1, ID: "file"}},
		"line 1: this is not how": {item{Kind: store.Record}},
		"is not a name":           {start, item{Kind: store.Record, Name: "a\x00b"}},
		"is not a kind":           {start, item{Kind: "table", Name: "a"}},
		"cannot be ranked":        {start, item{Kind: store.RankedSet, Name: "a", Members: map[string]int64{"m": -1}}},
		"out of order":            {start, item{Kind: store.Log, Name: "a", Entries: []entry{{1, 2, store.Encode(1)}}}},
		"checksum is wrong":       {start, item{Kind: store.Record, Name: "a", Packed: []byte("not packed")}},
	} {
		var file bytes.Buffer
		w := &writer{out: bufio.NewWriter(&file)}
		for _, line := range append(lines, item{Kind: endMark}) {
			Check(t, w.write(line))
		}
		Check(t, w.out.Flush())
		if _, err := Open(t.Context(), &file, nil); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

// interrupting ends a context at the first record that is imported.
type interrupting struct {
	store.Store
	interrupt func()
	claims    atomic.Int64
}

func (s *interrupting) Claim(ctx context.Context, key string, value []byte) ([]byte, error) {
	s.interrupt()
	s.claims.Add(1)
	return s.Store.Claim(ctx, key, value)
}

func TestAnInterruptedImportDoesNotGoThroughTheRestOfTheFile(t *testing.T) {
	var file bytes.Buffer
	w := &writer{out: bufio.NewWriter(&file)}
	Check(t, w.write(header{Version: store.Format, Format: store.Format, ID: "file"}))
	for i := range 1000 {
		Check(t, w.write(item{Kind: store.Record, Name: strconv.Itoa(i), Value: store.Encode(i)}))
	}
	Check(t, errors.Join(w.write(item{Kind: endMark}), w.out.Flush()))
	progress := new(Progress)
	checked := Must(Open(t.Context(), &file, progress))
	defer func() { Check(t, checked.Close()) }()
	Equal(t, progress.String(), "Checking the file: 1000 items so far")

	ctx, interrupt := context.WithCancel(t.Context())
	s := &interrupting{Store: openStore(t, "bolt"), interrupt: interrupt}
	Equal(t, errors.Is(checked.Import(ctx, s, false), context.Canceled), true)
	Equal(t, s.claims.Load() <= atOnce+1, true)
	Equal(t, progress.String(), fmt.Sprintf("Importing: %d%%", s.claims.Load()/10))
	Equal(t, CheckWhole(t.Context(), s), ErrUnfinished)
}
