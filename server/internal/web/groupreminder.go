package web

import (
	"time"

	ics "github.com/arran4/golang-ical"

	"github.com/acesup/acesup/server/internal/groups"
)

const (
	reminderTime = 9 * time.Hour
	// A time with no zone is read on each member's own clock, wherever they are.
	floatingTime = "20060102T150405"
)

// reminder answers with a calendar file of one event that repeats each day. Its ID is the group's, so
// that adding it again replaces it.
func (h groupPages) reminder(c *call, group *groups.Group) error {
	now, link := h.clock.Now(), c.link(groupPath(group))
	calendar := ics.NewCalendarFor("Aces Up")
	event := calendar.AddEvent(group.ID + "@acesup")
	event.SetDtStampTime(now)
	event.SetProperty(ics.ComponentPropertyDtStart, group.Calendar.Today(now).Start().Add(reminderTime).Format(floatingTime))
	event.SetProperty(ics.ComponentPropertyDuration, "PT5M")
	event.AddRrule("FREQ=DAILY")
	event.SetTimeTransparency(ics.TransparencyTransparent)
	event.SetSummary("Aces Up: " + group.Name)
	event.SetDescription("Play today’s deal: " + link)
	event.SetURL(link)
	alarm := event.AddAlarm()
	alarm.SetAction(ics.ActionDisplay)
	alarm.SetTrigger("PT0M")
	alarm.SetDescription("Aces Up: " + group.Name)

	c.w.Header().Set("Content-Type", "text/calendar; charset=utf-8")
	c.w.Header().Set("Content-Disposition", `attachment; filename="acesup.ics"`)
	_ = calendar.SerializeTo(c.w, ics.WithNewLineWindows)
	return nil
}
