package groups

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"time"

	// Windows and the Docker image have no zone database of their own.
	_ "time/tzdata"

	"github.com/acesup/acesup/server/internal/fault"
)

// zoneList names the zones of the IANA database, which the time package can load but not list.
// It is the table of contents of lib/time/zoneinfo.zip in Go's distribution.
//
//go:embed zones.txt
var zoneList string

// Zones holds the name of every time zone, in alphabetical order.
var Zones = strings.Fields(zoneList)

// locations holds each *time.Location that has been loaded, since loading one reads and parses a file.
var locations sync.Map

// parseZone reads a zone's name in any case, and with spaces for its underscores.
func parseZone(typed string) (string, error) {
	tidy := strings.Join(strings.Fields(typed), "_")
	index := slices.IndexFunc(Zones, func(zone string) bool { return strings.EqualFold(zone, tidy) })
	if index < 0 {
		return "", fault.New(fault.BadRequest, "%.40q is not a time zone: give a name such as Europe/London or America/New_York", typed)
	}
	return Zones[index], nil
}

// locationOf gives UTC for a zone that only a later release knows.
func locationOf(zone string) *time.Location {
	if known, found := locations.Load(zone); found {
		return known.(*time.Location)
	}
	location, err := time.LoadLocation(zone)
	if err != nil {
		location = time.UTC
	}
	locations.Store(zone, location)
	return location
}

// midnight returns the first moment of a date in a zone.
func midnight(date time.Time, zone string) time.Time {
	year, month, day := date.Date()
	moment := time.Date(year, month, day, 0, 0, 0, 0, locationOf(zone))
	if moment.Day() != day {
		// The clocks skipped midnight, so the date begins as they change.
		_, moment = moment.ZoneBounds()
	}
	return moment.UTC()
}

// WeekdayIn returns the day of the week in a zone as it was typed, or in UTC if it is none.
func WeekdayIn(typedZone string, now time.Time) time.Weekday {
	zone, _ := parseZone(typedZone)
	return now.In(locationOf(zone)).Weekday()
}
