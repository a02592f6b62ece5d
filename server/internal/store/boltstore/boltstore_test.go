package boltstore_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"sync"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func open(folder string) *boltstore.Store { return Must(boltstore.Open(folder, store.RealTime)) }

// churn makes seeded writes of every kind. They leave trees of several levels, values longer than
// a page, small and large logs, and free pages that still hold old data.
func churn(t testing.TB, s store.Store, seed uint64, writes int) {
	var writers sync.WaitGroup
	for writer := range 16 {
		writers.Go(func() {
			ctx, random := t.Context(), rand.New(rand.NewPCG(seed, uint64(writer)))
			for range writes / 16 {
				name := func(prefix string, choices int) string { return fmt.Sprint(prefix, writer, "/", random.IntN(choices)) }
				value := store.Encode(random.Perm(1 + random.IntN(30) + 1500*(random.IntN(200)/199)))
				var err error
				switch choice := random.IntN(40); {
				case choice < 10:
					err = s.Put(ctx, name("record", 40), value)
				case choice < 12:
					err = s.Delete(ctx, name("record", 40))
				case choice < 20:
					err = s.Rank(ctx, name("set", 2), name("member", 20), random.Int64N(store.ScoreLimit)>>random.IntN(54))
				case choice < 22:
					err = s.Unrank(ctx, name("set", 2), name("member", 20))
				case choice < 23:
					err = s.Drop(ctx, name("log", 3))
				default:
					log := name("log", 3)
					if _, err = s.Append(ctx, log, value); errors.Is(err, store.ErrNotFound) {
						_, err = s.Restart(ctx, log, 0, value)
					}
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
}

// contents maps each record, log and member of a set to its value.
type contents map[string]string

// served returns what a server would read, but for what it would refuse as unreadable.
func served(t testing.TB, s store.Store) (found contents, unreadable int) {
	ctx, found := t.Context(), contents{}
	isReadable := func(data []byte) bool {
		_, err := store.Decode[any]("", data)
		if err != nil {
			unreadable++
		}
		return err == nil
	}
	for _, name := range Must(s.Names(ctx, store.Record)) {
		if value := Must(s.Get(ctx, name)); isReadable(value) {
			found.add(store.Item{Kind: store.Record, Name: name, Value: value})
		}
	}
	for _, name := range Must(s.Names(ctx, store.Log)) {
		if entries := Must(s.Read(ctx, name, 0)); isReadable(entries[0].Data) {
			found.add(store.Item{Kind: store.Log, Name: name, Entries: entries})
		}
	}
	for _, name := range Must(s.Names(ctx, store.RankedSet)) {
		members := Must(store.All(ctx, s, name))
		found.add(store.Item{Kind: store.RankedSet, Name: name, Members: members})
		for i, member := range members {
			Equal(t, Must(s.Score(ctx, name, member.Member)), member.Score)
			if i == 0 || members[i-1].Score < member.Score {
				Equal(t, Must(s.CountBelow(ctx, name, member.Score)), []int{i})
			}
		}
	}
	return found, unreadable
}

func (c contents) add(it store.Item) {
	switch it.Kind {
	case store.Record:
		c["record "+it.Name] = string(it.Value)
	case store.Log:
		var text []byte
		for _, entry := range it.Entries {
			text = fmt.Appendf(text, "%d %d %s\n", entry.Stamp, entry.Prev, entry.Data)
		}
		c["log "+it.Name] = string(text)
	case store.RankedSet:
		for _, member := range it.Members {
			c["set "+it.Name+" "+member.Member] = strconv.FormatInt(member.Score, 10)
		}
	}
}

// walked returns what an export would save and what it would leave out, and closes the snapshot.
func walked(t testing.TB, snapshot *boltstore.Snapshot) (found contents, damage []store.Item) {
	found = contents{}
	Check(t, snapshot.Walk(t.Context(), func(it store.Item) error {
		if it.Damage != nil {
			damage = append(damage, it)
		} else {
			found.add(it)
		}
		return nil
	}))
	Check(t, snapshot.Close())
	return found, damage
}

// wantSound reads a closed store in both ways, and has bbolt check it too.
func wantSound(t *testing.T, folder string, want contents) {
	t.Helper()
	found, damage := walked(t, Must(boltstore.OpenSnapshot(folder)))
	Equal(t, damage, nil)
	Equal(t, found, want)
	s := open(folder)
	found, _ = served(t, s)
	Equal(t, found, want)
	Check(t, s.Close())
	withBolt(t, folder, func(db *bolt.DB) error { return db.View(func(tx *bolt.Tx) error { return <-tx.Check() }) })
}

// withBolt opens the file as a program would that knows nothing of checksums.
func withBolt(t testing.TB, folder string, use func(*bolt.DB) error) {
	t.Helper()
	db := Must(bolt.Open(boltstore.File(folder), 0o600, &bolt.Options{NoFreelistSync: true}))
	Check(t, errors.Join(use(db), db.Close()))
}

func filled(t testing.TB, writes int) (folder string, want contents) {
	folder = t.TempDir()
	s := open(folder)
	churn(t, s, 1, writes)
	want, _ = served(t, s)
	Check(t, s.Close())
	return folder, want
}

func TestNoRunOfWritesIsTakenForDamage(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for seed := range uint64(2) {
		s := open(folder)
		churn(t, s, seed, 1200)
		want, unreadable := served(t, s)
		Equal(t, unreadable, 0)
		Check(t, s.Close())
		wantSound(t, folder, want)
	}
}

// removeChecksums leaves the file as the releases before checksums wrote it.
func removeChecksums(tx *bolt.Tx) error {
	logs := tx.Bucket([]byte("logs"))
	return errors.Join(tx.DeleteBucket([]byte("checks")), tx.DeleteBucket([]byte("seal")), logs.SetSequence(0),
		logs.ForEachBucket(func(name []byte) error { return logs.Bucket(name).SetSequence(0) }))
}

func TestAStoreWithoutChecksumsOpensWholeAndGainsThem(t *testing.T) {
	t.Parallel()
	folder, want := filled(t, 800)
	withBolt(t, folder, func(db *bolt.DB) error { return db.Update(removeChecksums) })
	wantSound(t, folder, want)

	// An older release can still write to a store that has checksums, until it is migrated.
	added := store.Encode("written by an older release")
	withBolt(t, folder, func(db *bolt.DB) error {
		return db.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte("records")).Put([]byte("added"), added) })
	})
	want["record added"] = string(added)
	wantSound(t, folder, want)

	file := bytes.ReplaceAll(Must(os.ReadFile(boltstore.File(folder))), []byte("older release"), []byte("elder release"))
	Check(t, os.WriteFile(boltstore.File(folder), file, 0o600))
	_, damage := walked(t, Must(boltstore.OpenSnapshot(folder)))
	Equal(t, len(damage), 1)
	Equal(t, damage[0].DescribeDamage(), "the record added is damaged: its checksum is wrong")
}

func TestASnapshotIsOfOneMoment(t *testing.T) {
	t.Parallel()
	s := open(t.TempDir())
	defer func() { Check(t, s.Close()) }()
	churn(t, s, 1, 800)
	ctx, stop := context.WithCancel(t.Context())
	var writer sync.WaitGroup
	// A set is read before a record, so a reader that took its time would find the record ahead.
	writer.Go(func() {
		for n := int64(1); ctx.Err() == nil; n++ {
			_, _ = s.Rank(ctx, "count", "n", n), s.Put(ctx, "count", fmt.Append(nil, n))
		}
	})
	defer writer.Wait()
	defer stop()
	count := func() int {
		value, _ := s.Get(ctx, "count")
		n, _ := strconv.Atoi(string(value))
		return n
	}
	for range 5 {
		Eventually(t, "the writer has begun", func() bool { return count() > 0 })
		before := count()
		snapshot := Must(s.Snapshot())
		after := count()
		Eventually(t, "the writer has moved on", func() bool { return count() > after+2 })
		found, damage := walked(t, snapshot)
		Equal(t, damage, nil)
		ranked, put := Must(strconv.Atoi(found["set count n"])), Must(strconv.Atoi(found["record count"]))
		Equal(t, before <= put && put <= after && (ranked == put || ranked == put+1), true)
	}
}

func TestCompactingGivesSpaceBackAndLosesNoWrite(t *testing.T) {
	t.Parallel()
	ctx, folder := t.Context(), t.TempDir()
	s := open(folder)
	Check(t, s.Put(ctx, "deleted", bytes.Repeat([]byte("Rude Name "), 400_000)))
	Check(t, s.Delete(ctx, "deleted"))
	var writers sync.WaitGroup
	writers.Go(func() { churn(t, s, 1, 800) })
	before, after, err := s.Compact()
	Check(t, err)
	Equal(t, before > 4e6 && after < 1e6, true)
	for range 3 {
		_, _, err := s.Compact()
		Check(t, err)
	}
	writers.Wait()
	got, _ := served(t, s)
	Check(t, s.Close())
	wantSound(t, folder, got)
	Equal(t, bytes.Contains(Must(os.ReadFile(boltstore.File(folder))), []byte("Rude Name")), false)

	// The same writes with no compaction give the same store, but for the stamps of its logs.
	_, want := filled(t, 800)
	Equal(t, len(got), len(want))
	for name, value := range want {
		if name[:3] == "log" {
			Equal(t, bytes.Count([]byte(got[name]), []byte("\n")), bytes.Count([]byte(value), []byte("\n")))
		} else {
			Equal(t, got[name], value)
		}
	}
}

func TestAReplacementThatFailsLeavesTheStore(t *testing.T) {
	t.Parallel()
	folder, want := filled(t, 100)
	refusal := errors.New("this test refuses")
	err := boltstore.Replace(folder, func(store.Store) error { return refusal }, func() (string, error) { return t.TempDir(), nil })
	Equal(t, errors.Is(err, refusal), true)
	wantSound(t, folder, want)
}

// largeStore has about what 100,000 races of two leave.
func largeStore(b *testing.B) string {
	folder, game := b.TempDir(), store.Pack(bytes.Repeat([]byte("move"), 75))
	s := open(folder)
	var writers sync.WaitGroup
	for writer := range 1000 {
		writers.Go(func() {
			random := rand.New(rand.NewPCG(1, uint64(writer)))
			for range 100 {
				id := fmt.Sprintf("%026x", random.Uint64())
				Check(b, s.Put(b.Context(), "game/"+id, game))
				for range 2 {
					Check(b, s.Rank(b.Context(), fmt.Sprintf("games/%016d", random.IntN(5000)), id, 1<<52+random.Int64N(1<<44)))
				}
			}
		})
	}
	writers.Wait()
	Check(b, s.Close())
	return folder
}

func BenchmarkALargeStore(b *testing.B) {
	folder := largeStore(b)
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			Check(b, open(folder).Close())
		}
		b.ReportMetric(float64(Must(os.Stat(boltstore.File(folder))).Size())/1e6, "MB")
	})
	s := open(folder)
	defer func() { Check(b, s.Close()) }()
	b.Run("snapshot", func(b *testing.B) {
		for b.Loop() {
			Check(b, Must(s.Snapshot()).Close())
		}
	})
	b.Run("compact", func(b *testing.B) {
		for b.Loop() {
			_, after, err := s.Compact()
			Check(b, err)
			b.ReportMetric(float64(after)/1e6, "MB")
		}
	})
}

func BenchmarkAppend(b *testing.B) {
	s := open(b.TempDir())
	defer func() { Check(b, s.Close()) }()
	event := bytes.Repeat([]byte("x"), 120)
	Must(s.Restart(b.Context(), "log", 0, event))
	for b.Loop() {
		Must(s.Append(b.Context(), "log", event))
	}
}
