//go:build integration

package soak

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

var length = flag.Duration("soak", 0, "how long to go on; without it, a few days are played at full speed")

const (
	// dayLength is the real time that a day of the store's clock is given.
	dayLength = 5 * time.Second
	briefDays = groupLifetime + 2
	// A node's caches fill in about 90 days, and levels are judged on the second half of a run.
	fewestDaysJudged = 180
	reportedRows     = 10
)

// series holds a figure at the end of each day.
type series []int

// levelsOff reports whether the median of the last quarter is within 3% and some slack of that of the quarter before.
func (s series) levelsOff(slack int) bool {
	before, after := s.lastQuarters()
	return after <= before+before*3/100+slack
}

func (s series) lastQuarters() (third, fourth int) {
	median := func(part series) int { return slices.Sorted(slices.Values(part))[len(part)/2] }
	return median(s[len(s)/2 : len(s)*3/4]), median(s[len(s)*3/4:])
}

func TestOnlyAFigureThatStopsGrowingLevelsOff(t *testing.T) {
	var filling, leaking, spiking series
	for day := range 200 {
		filling, leaking = append(filling, 1000+10*min(day, 90)), append(leaking, 1000+day)
		spiking = append(spiking, 1000+5000*(day/195))
	}
	Equal(t, []bool{filling.levelsOff(0), leaking.levelsOff(0), spiking.levelsOff(0)}, []bool{true, false, true})
}

// soak is a site under watch.
type soak struct {
	site
	redis *Redis
	store store.Store
	began time.Time

	liveHeap, held, goroutines, passingItems series
}

func TestANodeKeepsOnlyWhatItShould(t *testing.T) {
	backend := NewBackend(t, "redis")
	s := &soak{site: site{node: startNode(t, backend.Redis, *length == 0)}, redis: backend.Redis, store: backend.Open(t), began: time.Now()}
	defer func() { _ = s.store.Close() }()
	empty, emptyStore := s.vitals(t), s.storeBytes(t)
	s.open(t)

	fmt.Println("| Minute | Days | Games | Live heap, MiB | Held by Go, MiB | Goroutines | Store, MiB | Items that will expire |\n|---|---|---|---|---|---|---|---|")
	// A busy machine that falls behind the pace goes on until levels can be judged.
	fewestDays := max(briefDays, min(fewestDaysJudged, int64(*length/dayLength)))
	for rows := 1; !t.Failed() && (time.Since(s.began) < *length || s.days.Load() < fewestDays); {
		s.playADay(t)
		if *length > 0 {
			time.Sleep(time.Until(s.began.Add(time.Duration(s.days.Load()) * dayLength)))
		}
		if s.measure(t); time.Since(s.began) >= *length*time.Duration(rows)/reportedRows {
			s.printRow(t)
			rows++
		}
		s.skipADay(t)
	}
	if t.Failed() {
		return
	}
	s.judgeLevels(t)
	s.awaitRest(t, empty)
	if t.Failed() {
		s.saveProfiles(t)
		return
	}
	fmt.Printf("With every room expired, the store holds %d games, %d players, %d cups and %d groups, in %d bytes for each game, and nothing else.\n",
		s.games.Load(), s.players.Load(), s.cups.Load(), s.groups.Load(), (s.storeBytes(t)-emptyStore)/int(s.games.Load()))
	fmt.Printf("The node has %d goroutines, and began with %d. ", s.vitals(t).Goroutines, empty.Goroutines)
	fmt.Printf("It took %.2f cores.\n", s.stop(t).Seconds()/time.Since(s.began).Seconds())
}

func (s *soak) measure(t *testing.T) {
	now := s.vitals(t)
	s.liveHeap, s.held, s.goroutines = append(s.liveHeap, now.LiveHeap), append(s.held, now.Held), append(s.goroutines, now.Goroutines)
	s.passingItems = append(s.passingItems, takeCensus(t, s.store, s.kept()).total())
}

var usedMemory = regexp.MustCompile(`used_memory:(\d+)`)

func (s *soak) storeBytes(t *testing.T) int {
	return Must(strconv.Atoi(usedMemory.FindStringSubmatch(s.redis.Do(t, "INFO", "memory"))[1]))
}

func (s *soak) printRow(t *testing.T) {
	mebibytes := func(bytes int) float64 { return float64(bytes) / (1 << 20) }
	day := len(s.liveHeap) - 1
	fmt.Printf("| %.0f | %d | %d | %.1f | %.1f | %d | %.1f | %d |\n", time.Since(s.began).Minutes(), s.days.Load(), s.games.Load(),
		mebibytes(s.liveHeap[day]), mebibytes(s.held[day]), s.goroutines[day], mebibytes(s.storeBytes(t)), s.passingItems[day])
}

func (s *soak) judgeLevels(t *testing.T) {
	if days := s.days.Load(); days < fewestDaysJudged {
		fmt.Printf("\n%d days are too few to tell whether figures level off, which takes %d.\n", days, fewestDaysJudged)
		return
	}
	fmt.Println("\n| Median | Third quarter | Last quarter |\n|---|---|---|")
	for _, figure := range []struct {
		name string
		series
		slack int
	}{
		{"Live heap, bytes", s.liveHeap, 128 << 10},
		{"Held by Go, bytes", s.held, 2 << 20},
		{"Goroutines", s.goroutines, 5},
		{"Items that will expire", s.passingItems, 200},
	} {
		third, fourth := figure.lastQuarters()
		if fmt.Printf("| %s | %d | %d |\n", figure.name, third, fourth); !figure.levelsOff(figure.slack) {
			t.Errorf("%q does not level off", figure.name)
		}
	}
	fmt.Println()
}

// awaitRest has everyone leave and every room expire. The node must then be as it began, and the store hold only what is kept.
func (s *soak) awaitRest(t *testing.T, empty vitals) {
	// The store's connections come and go.
	const spareGoroutines = 2
	for _, regular := range s.regulars {
		regular.Close()
	}
	var left []string
	for deadline := time.Now().Add(2 * Patience); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		// Whatever happens in a room puts off its expiry, and ending a race that was left is such a thing.
		if takeCensus(t, s.store, s.kept())["log room"] > 0 {
			s.skipADay(t)
			s.idleDays.Add(1)
		}
		left = takeCensus(t, s.store, nil).departures(s.kept())
		if now := s.vitals(t).Goroutines; now > empty.Goroutines+spareGoroutines {
			left = append(left, fmt.Sprintf("%d goroutines, where there were %d", now, empty.Goroutines))
		}
		if len(left) == 0 {
			return
		}
	}
	t.Errorf("with everyone gone there are still:\n%s", strings.Join(left, "\n"))
}
