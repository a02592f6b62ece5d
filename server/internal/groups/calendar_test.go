package groups

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func at(moment string) time.Time { return Must(time.Parse(time.RFC3339, moment)).UTC() }

func TestADayIsTheDateOnTheZonesOwnClocks(t *testing.T) {
	// Santiago and Havana change their clocks at midnight, Lord Howe by half an hour, and Kiritimati is 14 hours ahead.
	for _, zone := range []string{"UTC", "Europe/London", "America/Santiago", "America/Havana", "Australia/Lord_Howe", "Asia/Kathmandu", "Pacific/Kiritimati", "Pacific/Pago_Pago"} {
		made := at("2027-01-01T12:00:00Z")
		calendar, location := newCalendar(engine.Easy, zone, made), Must(time.LoadLocation(zone))
		for now := made; now.Year() == 2027; now = now.Add(97 * time.Minute) {
			today := calendar.Today(now)
			Equal(t, today.String(), now.In(location).Format(time.DateOnly))
			Equal(t, calendar.Today(calendar.Start(today)), today)
			Equal(t, calendar.Today(calendar.Start(today+1).Add(-time.Microsecond)), today)
		}
	}
}

func TestEveryListedZoneLoadsAndIsReadAsPeopleTypeIt(t *testing.T) {
	for _, zone := range Zones {
		Must(time.LoadLocation(zone))
	}
	Equal(t, Must(parseZone(" america/new york ")), "America/New_York")
	for _, wrong := range []string{"Local", "", "../etc/passwd", "Europe"} {
		_, err := parseZone(wrong)
		Equal(t, err != nil, true)
	}
}

func TestNoChangeSkipsADateRepeatsOneOrAltersADayThatHasBegun(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	zones := []string{"Pacific/Kiritimati", "Etc/GMT+12", "Pacific/Pago_Pago", "Europe/London", "America/Santiago", "Asia/Kathmandu"}
	for range 30 {
		now := at("2027-03-01T00:00:00Z")
		group := &Group{Calendar: newCalendar(engine.Easy, zones[random.IntN(len(zones))], now)}
		begun := []room.Challenge{group.Challenge(group.Calendar.Today(now))}
		for range 400 {
			now = now.Add(time.Duration(random.Int64N(int64(8 * time.Hour))))
			today, last := group.Challenge(group.Calendar.Today(now)), begun[len(begun)-1]
			if today != last {
				Equal(t, today.Day, last.Day+1)
				Equal(t, today.Ends().Sub(last.Ends()) >= shortestDay, true)
				Equal(t, today.Shift.Abs() < 24*time.Hour, true)
				begun = append(begun, today)
			}
			if random.IntN(6) == 0 {
				group.Calendar = group.Calendar.changed(engine.Level(random.IntN(4)), zones[random.IntN(len(zones))], now)
			}
		}
		for _, daily := range begun {
			Equal(t, group.Challenge(daily.Day), daily)
		}
	}
}

func TestAChangeHoldsFromThePromisedMidnightAndCanBeTakenBack(t *testing.T) {
	now := at("2027-06-10T12:00:00Z")
	london := newCalendar(engine.Easy, "Europe/London", now)
	tokyo, tomorrow := london.changed(engine.Hard, "Asia/Tokyo", now), london.Today(now)+1
	Equal(t, tokyo.Start(tomorrow), at("2027-06-10T23:00:00Z"))
	Equal(t, tokyo.Start(tomorrow+1), at("2027-06-11T15:00:00Z"))
	Equal(t, []engine.Level{tokyo.On(tomorrow - 1).Level, tokyo.On(tomorrow).Level}, []engine.Level{engine.Easy, engine.Hard})
	Equal(t, tokyo.changed(engine.Easy, "Europe/London", now), london)
	// Another node's clock may already have passed midnight.
	Equal(t, london.changed(engine.Hard, "Europe/London", at("2027-06-10T22:59:59Z")).On(tomorrow).Level, engine.Easy)
}
