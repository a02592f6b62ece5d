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
	known, err := c.players.Find(c.ctx, group.MemberIDs())
	found, taken := make(people, len(group.Members)), room.Names{}
	for _, id := range group.MemberIDs() {
		found[id] = views.Person{
			ID: id, Name: taken.Take(cmp.Or(known[id].Name, room.Anonymous)), Avatar: known[id].ShownAvatar(),
			IsYou: id == c.visitor.ID, IsOwner: id == group.Owner,
		}
	}
	return found, cmp.Or(err, found.addFormer(c, others))
}

// addFormer adds those who are not there yet, as people who have left.
func (p people) addFormer(c *call, ids []string) error {
	former := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return p[id].Name != "" })
	if len(former) == 0 {
		return nil
	}
	slices.Sort(former)
	former = slices.Compact(former)
	known, err := c.players.Find(c.ctx, former)
	for _, id := range former {
		p[id] = views.Person{ID: id, Name: cmp.Or(known[id].Name, room.Anonymous), Avatar: known[id].ShownAvatar(), HasLeft: true}
	}
	return err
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
