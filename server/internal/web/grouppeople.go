package web

import (
	"cmp"
	"slices"

	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

// people holds those whom a group's page names, by ID, under their present names.
type people map[string]views.Person

// peopleOf returns a group's members and some others. Names that look alike are told apart in the order of joining,
// so that no one can take another member's name from them.
func (c *call) peopleOf(group *groups.Group, others ...string) (people, error) {
	ids := group.MemberIDs()
	for _, id := range others {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	known, err := c.players.Find(c.ctx, ids)
	found, taken := make(people, len(ids)), room.Names{}
	for i, id := range ids {
		found[id] = views.Person{
			ID: id, Name: taken.Take(cmp.Or(known[id].Name, room.Anonymous)), Avatar: known[id].ShownAvatar(),
			IsYou: id == c.visitor.ID, IsOwner: id == group.Owner, HasLeft: i >= len(group.Members),
		}
	}
	return found, err
}

func (p people) all(ids []string) []views.Person {
	listed := make([]views.Person, len(ids))
	for i, id := range ids {
		listed[i] = p[id]
	}
	return listed
}

func (p people) score(score groups.Score) views.GroupScore {
	return views.GroupScore{
		Person: p[score.Player], Result: views.Result{Left: score.Left, Time: score.Time, Automated: score.Automated},
		Game: score.Game, Place: score.Place, Points: score.Points,
	}
}

func (p people) scores(table groups.Table) []views.GroupScore {
	listed := make([]views.GroupScore, len(table))
	for i, score := range table {
		listed[i] = p.score(score)
	}
	return listed
}

func playersIn(table groups.Table) (ids []string) {
	for _, score := range table {
		ids = append(ids, score.Player)
	}
	return ids
}
