package results

import (
	"fmt"

	"github.com/acesup/acesup/server/internal/avatar"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/room"
)

// namer gives the racers of one game or cup their present names, told apart from each other.
type namer struct {
	known map[string]players.Player
	taken room.Names
}

// show returns how a racer appears. Someone who has deleted their data gets an ID from their index.
func (n namer) show(racer room.Play, index int) (id, name, picture string) {
	person := n.known[racer.Person()]
	id, name, picture = racer.ID, person.Name, avatar.OfRacer(racer.Person(), person.Avatar, string(racer.Kind))
	switch {
	case racer.Kind == room.BotKind:
		name = room.BotName(racer.ID)
	case name == "":
		id, name, picture = fmt.Sprint("anonymous-", index+1), room.Anonymous, avatar.Anonymous
	case racer.Masked:
		name = avatar.Words(picture)
	}
	if racer.Kind == "" {
		name = n.taken.Take(name)
	}
	return id, name, picture
}
