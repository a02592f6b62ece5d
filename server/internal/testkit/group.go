package testkit

import (
	"fmt"
	"net/http"
	"testing"
)

// GroupReport is a group as the API gives it to a member.
type GroupReport struct {
	Name     string       `json:"name"`
	Level    string       `json:"level"`
	TimeZone string       `json:"time_zone"`
	Date     string       `json:"date"`
	Owner    string       `json:"owner"`
	Members  []Player     `json:"members"`
	Today    []GroupScore `json:"today"`
	Month    []GroupScore `json:"month"`
}

// GroupScore is a row of a group's table. A month's has no count or time.
type GroupScore struct {
	ID     string `json:"id"`
	Left   int    `json:"left"`
	Time   int64  `json:"time"`
	Place  int    `json:"place"`
	Points int    `json:"points"`
}

// NewGroup makes a group at the easy level, has the others join it, and returns its code.
func (a API) NewGroup(t testing.TB, zone string, owner Player, others ...Player) string {
	t.Helper()
	var made Room
	a.Post(t, owner, "/api/v1/groups", fmt.Sprintf(`{"name":"The Regulars","level":"easy","time_zone":%q}`, zone)).Want(t, http.StatusCreated).Into(t, &made)
	for _, member := range others {
		a.Post(t, member, "/api/v1/groups/"+made.Code+"/members", "").Want(t, http.StatusCreated)
	}
	return made.Code
}

// GetGroup reads a group as one of its members.
func (a API) GetGroup(t testing.TB, as Player, code string) (group GroupReport) {
	t.Helper()
	a.Get(t, as, "/api/v1/groups/"+code).Want(t, http.StatusOK).Into(t, &group)
	return group
}

// GroupAttempt returns a member's room for their group's daily. An empty date means today.
func (a API) GroupAttempt(t testing.TB, as Player, code, date string) Room {
	t.Helper()
	return a.attemptAt(t, as, "/api/v1/groups/"+code+"/daily", date)
}

// PlayGroupDaily ends a member's attempt on a count, and returns the finished room.
func (a API) PlayGroupDaily(t testing.TB, as Player, code, date string, left int) Message {
	t.Helper()
	socket := a.Begin(t, as, a.GroupAttempt(t, as, code, date))
	defer socket.Close()
	socket.PlayDownTo(1, left)
	return socket.Finish(1)
}
