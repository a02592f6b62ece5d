//go:build integration

package soak

import (
	"fmt"
	"net/http"
	"path"
	"sync"
	"sync/atomic"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

const (
	// Games stop at about lowestCount, since short ones keep a day light.
	lowestCount = 43
	// groupLifetime is in days.
	groupLifetime = 2
	cupRounds     = 3
)

var stranger Player

// made counts what the visitors have made and not deleted, which is all that the store may keep.
type made struct {
	days, idleDays, players, games, seats, cups, cupSeats, ghosts, practices, dailies atomic.Int64
	groups, members, groupDays, groupResults                                          atomic.Int64
}

// site is a node and all who come to it.
type site struct {
	*node
	made
	// regulars never leave their room, and club is their group.
	regulars []*Socket
	club     *group
	// passing holds the other groups, oldest first.
	passing []*group
}

type group struct {
	code    string
	members []Player
	days    int64
}

func (s *site) open(t *testing.T) {
	s.club = s.newGroup(t)
	s.regulars = s.sit(t, s.NewRoom(t, s.club.members[0], `{"countdown":0}`).Code, s.club.members)
}

// playADay has one of everything happen at once. Each scene's sockets close when it ends.
func (s *site) playADay(t *testing.T) {
	day := int(s.days.Add(1))
	var scenes sync.WaitGroup
	defer scenes.Wait()
	for name, scene := range map[string]func(*testing.T){
		"a public race": s.publicRace, "rooms that are left": s.leftRooms, "a cup": s.cup, "groups": s.groupDay, "alone": s.alone,
	} {
		scenes.Go(func() { t.Run(fmt.Sprint(name, " on day ", day), scene) })
	}
	end := s.race(day, s.regulars[0], s.regulars)
	s.review(t, end.Game, s.regulars)
}

func (s *site) newPlayers(t *testing.T, count int) (players []Player) {
	for i := range count {
		players = append(players, s.NewPlayer(t, fmt.Sprint("Racer ", i+1)))
	}
	s.players.Add(int64(count))
	return players
}

func (s *site) sit(t *testing.T, code string, players []Player) (sockets []*Socket) {
	for _, player := range players {
		sockets = append(sockets, s.Sit(t, player, code))
	}
	return sockets
}

func (s *site) countGame(seats int) {
	s.games.Add(1)
	s.seats.Add(int64(seats))
}

// begin starts a race, and has each racer play part of it.
func (s *site) begin(race int, host *Socket, racers []*Socket) {
	host.Send(`{"type":"start","race":%d}`, race)
	for i, racer := range racers {
		racer.Phase(race, "racing")
		racer.PlayDownTo(race, lowestCount+i)
	}
	s.countGame(len(racers))
}

func (s *site) race(race int, host *Socket, racers []*Socket) Message {
	s.begin(race, host, racers)
	for _, racer := range racers {
		racer.Send(`{"type":"resign","race":%d}`, race)
	}
	return host.Phase(race, "finished")
}

func (s *site) visit(t *testing.T, as Player, pages ...string) {
	for _, page := range pages {
		s.Get(t, as, page).Want(t, http.StatusOK)
	}
}

// analyse asks again while the server says that it is too busy, which a hard deal on a slow machine can make it.
func (s *site) analyse(t *testing.T, as Player, path string) {
	var answer Answer
	Eventually(t, "there is time for "+path, func() bool {
		answer = s.Get(t, as, path)
		return answer.Status != http.StatusServiceUnavailable
	})
	answer.Want(t, http.StatusOK)
}

func (s *site) review(t *testing.T, game string, racers []*Socket) {
	for _, racer := range racers {
		s.analyse(t, racer.Player, "/api/v1/games/"+game+"/review/"+racer.ID)
	}
}

// publicRace ends with one racer's sending a ghost, and another's deleting their data.
func (s *site) publicRace(t *testing.T) {
	players := s.newPlayers(t, 4)
	room := s.NewRoom(t, players[0], `{"countdown":0,"public":true}`)
	racers := s.sit(t, room.Code, players)
	s.Watch(t, stranger, room.WatchCode)
	s.Follow(t, stranger, "/live/watch")
	racers[0].Send(`{"type":"add_bot"}`)
	game := s.race(1, racers[0], racers).Game
	s.review(t, game, racers)
	s.visit(t, players[0], "/", "/me", "/g/"+game)

	s.RaceGhost(t, players[1], s.Submit(t, players[0], "/g/"+game+"/ghost", "").Location(t))
	s.ghosts.Add(1)
	s.countGame(1)
	s.Submit(t, players[3], "/me/delete", "").Want(t, http.StatusOK)
	s.players.Add(-1)
	s.seats.Add(-1)
}

// leftRooms leaves one room in its lobby and another in the middle of a race, which only its time limit ends.
func (s *site) leftRooms(t *testing.T) {
	players := s.newPlayers(t, 2)
	s.sit(t, s.NewRoom(t, players[0], `{}`).Code, players)
	racers := s.sit(t, s.NewRoom(t, players[0], `{"countdown":0}`).Code, players)
	s.begin(1, racers[0], racers)
}

func (s *site) cup(t *testing.T) {
	players := s.newPlayers(t, 4)
	room := s.NewRoom(t, players[0], fmt.Sprintf(`{"countdown":0,"presenter":true,"rounds":%d}`, cupRounds))
	sockets := s.sit(t, room.Code, players)
	for round := 1; round <= cupRounds; round++ {
		end := s.race(round, sockets[0], sockets[1:])
		s.visit(t, players[0], "/cup/"+end.Cup.ID)
		s.analyse(t, players[0], "/api/v1/games/"+end.Game+"/story")
	}
	s.cups.Add(1)
	s.cupSeats.Add(int64(len(players)))
}

// alone has a newcomer play the site's daily and practise.
func (s *site) alone(t *testing.T) {
	player := s.newPlayers(t, 1)[0]
	daily := s.Attempt(t, player, "easy", "")
	for _, code := range []string{daily.Code, path.Base(s.Submit(t, player, "/play", "level=easy").Location(t))} {
		socket := s.Sit(t, player, code)
		if code == daily.Code {
			socket.Send(`{"type":"start"}`)
		}
		socket.Board(player.ID, 0)
		socket.PlayDownTo(1, lowestCount)
		socket.Finish(1)
		s.countGame(1)
	}
	s.dailies.Add(1)
	s.practices.Add(1)
	s.visit(t, player, "/daily/"+daily.Date+"/easy")
}

func (s *site) newGroup(t *testing.T) *group {
	members := s.newPlayers(t, 2)
	s.groups.Add(1)
	s.members.Add(int64(len(members)))
	return &group{code: s.NewGroup(t, "UTC", members[0], members[1:]...), members: members}
}

// groupDay founds one group and ends another, and has every member of the rest play their daily.
func (s *site) groupDay(t *testing.T) {
	newest := s.newGroup(t)
	racers := s.sit(t, path.Base(s.Submit(t, newest.members[0], "/group/"+newest.code+"/race", "").Location(t)), newest.members)
	racers[0].Send(`{"type":"settings","countdown":0}`)
	s.race(1, racers[0], racers)
	if s.passing = append(s.passing, newest); len(s.passing) > groupLifetime {
		s.dissolve(t, s.passing[0])
		s.passing = s.passing[1:]
	}
	var playing sync.WaitGroup
	defer playing.Wait()
	for _, g := range append([]*group{s.club}, s.passing...) {
		playing.Go(func() { t.Run(g.code, func(t *testing.T) { s.groupDaily(t, g) }) })
	}
}

func (s *site) groupDaily(t *testing.T, g *group) {
	s.Follow(t, g.members[0], "/live/group/"+g.code)
	for i, member := range g.members {
		s.PlayGroupDaily(t, member, g.code, "", lowestCount+i)
		s.countGame(1)
		s.groupResults.Add(1)
	}
	g.days++
	s.groupDays.Add(1)
	s.visit(t, g.members[0], "/group/"+g.code)
}

// dissolve has the owner delete a group on some days, and all its members leave on the others.
func (s *site) dissolve(t *testing.T, g *group) {
	if s.days.Load()%2 == 0 {
		s.Submit(t, g.members[0], "/group/"+g.code+"/delete", "").Location(t)
	} else {
		for _, member := range g.members {
			s.Submit(t, member, "/group/"+g.code+"/leave", "").Location(t)
		}
	}
	members := int64(len(g.members))
	s.groups.Add(-1)
	s.members.Add(-members)
	s.groupDays.Add(-g.days)
	s.groupResults.Add(-g.days * members)
}
