package boltstore_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"log/slog"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore"
	. "github.com/acesup/acesup/server/internal/testkit"
)

var flips = flag.Int("flips", 200, "how many single bytes to flip in a store")

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

type outcome string

const (
	harmless outcome = "harmless"
	confined outcome = "served without the damaged item"
	refused  outcome = "refused"
)

// try exports and serves a damaged file. Both must give what was written or say that they cannot.
// It also returns how many items an export that skips damage loses.
func try(t *testing.T, folder string, file []byte, want contents) (_ outcome, lost int) {
	t.Helper()
	Check(t, os.WriteFile(boltstore.File(folder), file, 0o600))
	wantOnlyTruth := func(found contents) {
		t.Helper()
		for name, value := range found {
			Equal(t, name+": "+value, name+": "+want[name])
		}
	}
	saved, isNoticed, warnsOfAge := contents{}, true, false
	if snapshot, err := boltstore.OpenSnapshot(folder); err == nil {
		var damage []store.Item
		saved, damage = walked(t, snapshot)
		isNoticed = len(damage) > 0
		warnsOfAge = slices.ContainsFunc(damage, func(it store.Item) bool {
			return strings.Contains(it.DescribeDamage(), "last change may be lost") || strings.Contains(it.DescribeDamage(), "out of date")
		})
	}
	if !warnsOfAge {
		wantOnlyTruth(saved)
	}
	lost = len(want) - len(saved)
	Equal(t, lost == 0 || isNoticed, true)

	s, err := boltstore.Open(folder, store.RealTime)
	if damaged, isDamaged := errors.AsType[*boltstore.Damaged](err); isDamaged {
		Equal(t, damaged.File, boltstore.File(folder))
		Equal(t, isNoticed && bytes.Equal(Must(os.ReadFile(damaged.File)), file), true)
		return refused, lost
	}
	Check(t, err)
	defer func() { Check(t, s.Close()) }()
	found, unreadable := served(t, s)
	wantOnlyTruth(found)
	Equal(t, len(want)-len(found) <= unreadable && isNoticed == (unreadable > 0), true)
	Check(t, s.Put(t.Context(), "written afterwards", store.Encode(1)))
	if isNoticed {
		return confined, lost
	}
	return harmless, lost
}

// pagesInUse returns the size of a page, and the numbers of those that are neither free nor the overflow of another.
func pagesInUse(t *testing.T, folder string) (size int, pages []int) {
	withBolt(t, folder, func(db *bolt.DB) error {
		size = db.Info().PageSize
		return db.View(func(tx *bolt.Tx) error {
			for id := 0; id < int(tx.Size())/size; id++ {
				if page := Must(tx.Page(id)); page.Type != "free" {
					pages, id = append(pages, id), id+page.OverflowCount
				}
			}
			return nil
		})
	})
	return size, pages
}

func TestAStoreCutAt20LengthsIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	folder, want := filled(t, 1000)
	size, pages := pagesInUse(t, folder)
	whole, end := Must(os.ReadFile(boltstore.File(folder))), (pages[len(pages)-1]+1)*size
	lengths := []int{0, 1, 79, size, size + 80, 2 * size, 4 * size, end - size, end - 1}
	for random := rand.New(rand.NewPCG(1, 1)); len(lengths) < 20; {
		lengths = append(lengths, random.IntN(end))
	}
	for _, length := range lengths {
		if got, _ := try(t, folder, whole[:length], want); got != refused {
			t.Errorf("a store cut to %d of %d bytes was %s", length, end, got)
		}
	}
}

func TestAFlippedByteNeverGivesAPanicOrASilentlyDifferentResult(t *testing.T) {
	t.Parallel()
	folder, want := filled(t, 500)
	size, pages := pagesInUse(t, folder)
	whole, random := Must(os.ReadFile(boltstore.File(folder))), rand.New(rand.NewPCG(2, 2))
	outcomes, lostAtMostOne := map[outcome]int{}, 0
	for range *flips {
		// Free pages would be harmless, so none is chosen. The start of a page says where all else is.
		place := pages[random.IntN(len(pages))]*size + random.IntN([]int{16, 80, size / 2, size / 2, size}[random.IntN(5)])
		file := bytes.Clone(whole)
		file[place] ^= []byte{0xff, 1 << random.IntN(8)}[random.IntN(2)]
		got, lost := try(t, folder, file, want)
		outcomes[got]++
		if lost <= 1 {
			lostAtMostOne++
		}
	}
	t.Logf("%v; in %d an export that skips damage lost at most one of %d items", outcomes, lostAtMostOne, len(want))
	Equal(t, len(outcomes), 3)
}

// A free page still holds what it once did, and looks as sound as any.
func TestABucketThatPointsAtAnyOtherPageIsNoticed(t *testing.T) {
	t.Parallel()
	folder, want := filled(t, 200)
	pointers, pages := map[string]uint64{}, uint64(0)
	withBolt(t, folder, func(db *bolt.DB) error {
		return db.View(func(tx *bolt.Tx) error {
			pages = uint64(tx.Size()) / uint64(db.Info().PageSize)
			for _, name := range []string{"logs", "records", "scores"} {
				pointers[name] = uint64(tx.Bucket([]byte(name)).Root())
			}
			return nil
		})
	})
	whole := Must(os.ReadFile(boltstore.File(folder)))
	for name, root := range pointers {
		for page := range pages + 1 {
			file := bytes.ReplaceAll(whole, binary.NativeEndian.AppendUint64([]byte(name), root), binary.NativeEndian.AppendUint64([]byte(name), page))
			Equal(t, bytes.Equal(file, whole), page == root)
			try(t, folder, file, want)
		}
	}
}

// bbolt itself would go back to the commit before, and say nothing.
func TestADamagedHeaderDoesNotUndoTheLastWriteInSilence(t *testing.T) {
	t.Parallel()
	folder, want := filled(t, 100)
	size, _ := pagesInUse(t, folder)
	whole := Must(os.ReadFile(boltstore.File(folder)))
	for _, place := range []int{40, size + 40} {
		file := bytes.Clone(whole)
		file[place] ^= 1
		Check(t, os.WriteFile(boltstore.File(folder), file, 0o600))
		saved, damage := walked(t, Must(boltstore.OpenSnapshot(folder)))
		Equal(t, len(damage) == 1 && len(saved) > len(want)/2, true)
		_, err := boltstore.Open(folder, store.RealTime)
		Equal(t, err.Error(), boltstore.File(folder)+" is damaged: "+damage[0].DescribeDamage())
	}
}

func TestWritingOverWhatIsDamagedMendsIt(t *testing.T) {
	t.Parallel()
	ctx, folder := t.Context(), t.TempDir()
	s := open(folder)
	Check(t, s.Put(ctx, "record", store.Encode("as written")))
	Must(s.Restart(ctx, "log", 0, store.Encode("as written")))
	Check(t, s.Close())
	file := bytes.ReplaceAll(Must(os.ReadFile(boltstore.File(folder))), []byte("as written"), []byte("as mitten!"))
	Check(t, os.WriteFile(boltstore.File(folder), file, 0o600))

	s = open(folder)
	_, unreadable := served(t, s)
	Equal(t, unreadable, 2)
	_, err := store.SaveFirst(ctx, s, "record", "second")
	Equal(t, store.IsUnreadable(err), true)
	later := Must(s.Append(ctx, "log", store.Encode("later")))
	Equal(t, Must(s.Read(ctx, "log", 0))[1], later)
	Check(t, s.Put(ctx, "record", store.Encode("anew")))
	Must(s.Restart(ctx, "log", later.Stamp, store.Encode("anew")))
	want, _ := served(t, s)
	Equal(t, len(want), 2)
	Check(t, s.Close())
	wantSound(t, folder, want)
}
