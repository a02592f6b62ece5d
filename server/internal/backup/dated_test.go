package backup

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore"
	. "github.com/acesup/acesup/server/internal/testkit"
)

type site struct {
	*Backend
	t     *testing.T
	store *boltstore.Store
	dated Dated
}

func newSite(t *testing.T) *site {
	backend := NewBackend(t, "bolt")
	backend.SkipTo("2030-01-01T12:00:00Z")
	s := &site{backend, t, backend.Open(t).(*boltstore.Store), DatedIn(backend.Folder)}
	t.Cleanup(func() { _ = s.store.Close() })
	Check(t, store.Save(t.Context(), s.store, "player/ann", "Ann"))
	return s
}

func (s *site) tendFor(hours int) {
	for range hours {
		Check(s.t, s.dated.tend(s.t.Context(), s.store))
		s.Skip(tendInterval)
	}
}

// days returns the dates of the backups, newest first.
func (s *site) days() (dates []string) {
	for _, file := range Must(s.dated.Files()) {
		dates = append(dates, filepath.Base(file)[:len(time.DateOnly)])
	}
	return dates
}

// records returns how many records each backup holds, newest first.
func (s *site) records() (counts []int) {
	for _, path := range Must(s.dated.Files()) {
		file := Must(Open(s.t.Context(), bytes.NewReader(Must(os.ReadFile(path))), nil))
		Check(s.t, file.Close())
		counts = append(counts, file.Records)
	}
	return counts
}

func TestABackupIsTakenDailyAndANameIsGoneFromAllInTheDaysPromised(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.tendFor(1)
	Check(t, s.store.Delete(t.Context(), "player/ann"))
	own := filepath.Join(s.dated.Folder, "mine.jsonl.gz.keep")
	Check(t, os.WriteFile(own, nil, 0o600))
	draft := s.dated.pathAt(s.store.Now(), fileSuffix+".123.part")
	Check(t, os.WriteFile(draft, nil, 0o600))
	replaced := Must(s.dated.MakeRoom(s.store.Now().Add(-time.Hour)))

	s.tendFor(KeptDays*24 - 2)
	Equal(t, s.days(), []string{"2030-01-07", "2030-01-06", "2030-01-05", "2030-01-04", "2030-01-03", "2030-01-02", "2030-01-01"})
	Equal(t, s.records(), []int{0, 0, 0, 0, 0, 0, 1})
	Must(os.Stat(replaced))
	s.tendFor(1)
	Equal(t, s.records(), []int{0, 0, 0, 0, 0, 0})
	Equal(t, len(Must(os.ReadDir(s.dated.Folder))), 6+1)
	Must(os.Stat(own))
}

func TestTheLastBackupOutlivesItsDaysOnlyUntilThereIsANewer(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.tendFor(25)
	s.Skip(30 * 24 * time.Hour)
	Check(t, s.store.Close())
	Equal(t, s.dated.tend(t.Context(), s.store) != nil, true)
	Equal(t, s.days(), []string{"2030-01-02"})

	s.store = s.Open(t).(*boltstore.Store)
	s.tendFor(1)
	Equal(t, s.days(), []string{"2030-02-01"})
}

func TestAClockThatWasAheadDoesNotStopTheBackups(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.tendFor(1)
	s.SkipTo("2029-01-01T12:00:00Z")
	s.tendFor(2)
	Equal(t, s.days(), []string{"2030-01-01", "2029-01-01"})
}

func TestOneDamagedRecordDoesNotStopTheBackupsNorTakeItsLastSoundCopyAtOnce(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	Check(t, store.Save(t.Context(), s.store, "player/bob", "Bob"))
	s.tendFor(1)
	s.Skip(30 * 24 * time.Hour)
	Check(t, s.store.Put(t.Context(), "player/bob", []byte("not a player")))
	s.tendFor(4*24 + 1)
	Equal(t, s.records(), []int{1, 1, 1, 1, 1, 2})
	files := Must(s.dated.Files())
	Equal(t, []bool{IsIncomplete(files[0]), IsIncomplete(files[5])}, []bool{true, false})
	s.tendFor(24)
	Equal(t, s.records(), []int{1, 1, 1, 1, 1, 1})
}

func TestAStoreDamagedUnderTheServerDoesNotBecomeTheLatestBackup(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	Check(t, s.store.Rank(t.Context(), "set", "member", 1))
	s.tendFor(24)
	file := Must(os.OpenFile(boltstore.File(s.Folder), os.O_WRONLY, 0))
	Must(file.Write(bytes.ReplaceAll(Must(os.ReadFile(file.Name())), []byte("set\x00member"), []byte("set\x00mumber"))))
	Check(t, file.Close())
	Equal(t, strings.Contains(s.dated.tend(t.Context(), s.store).Error(), "the set set is damaged"), true)
	Equal(t, len(Must(os.ReadDir(s.dated.Folder))), 1)
}
