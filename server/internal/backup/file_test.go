package backup

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"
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
		for i := range membersPerLine + 1 {
			Check(t, from.Rank(ctx, "set", strconv.Itoa(i), store.ScoreLimit-1-int64(i)))
		}
		var file bytes.Buffer
		Equal(t, Must(Export(ctx, from, &file)), Counts{Records: 2, Members: membersPerLine + 1, Logs: 1})

		checked := Must(Open(&file))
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
		_, err := Export(t.Context(), s, io.Discard)
		Equal(t, strings.Contains(fmt.Sprint(err), "game/X is damaged"), true)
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
		if _, err := Open(&file); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
