package room

import (
	"fmt"
	"math"
	"strings"
)

// MaxBots leaves a person and their bots within the boards that everyone is sent.
const MaxBots = MaxFollowed - 1

// BotStrength is how well a kind of bot plays. Its rating is fixed, and players' ratings are scaled to it.
type BotStrength struct {
	Name   string
	Rating int
}

// BotStrengths lists the bots, weakest first.
var BotStrengths = [...]BotStrength{{"novice", 800}, {"club", 1400}, {"expert", 2000}}

// BotID is that of the numbered bot of this strength in a room, counting from 1.
func (b BotStrength) BotID(number int) string { return fmt.Sprintf("bot-%s-%d", b.Name, number) }

// ParseBotStrength reads a strength's name, ignoring case and surrounding space.
func ParseBotStrength(typed string) (BotStrength, error) {
	for _, strength := range BotStrengths {
		if strength.Name == strings.ToLower(strings.TrimSpace(typed)) {
			return strength, nil
		}
	}
	return BotStrength{}, refuse(badRequest, "%.20q is not a strength: choose novice, club or expert", typed)
}

// BotsNear returns the IDs of the two bots whose mean rating is nearest to a player's, the stronger first.
// Someone with no rating, which is 0, gets a club player and a novice.
func BotsNear(rating int) [2]string {
	novice, club := BotStrengths[0], BotStrengths[1]
	pair := [2]BotStrength{club, novice}
	distance := func(pair [2]BotStrength) float64 {
		return math.Abs(float64(pair[0].Rating + pair[1].Rating - 2*rating))
	}
	for i, strength := range BotStrengths {
		for _, weaker := range BotStrengths[max(0, i-1) : i+1] {
			if other := [2]BotStrength{strength, weaker}; rating > 0 && distance(other) < distance(pair) {
				pair = other
			}
		}
	}
	if pair[0] == pair[1] {
		return [2]string{pair[0].BotID(1), pair[1].BotID(2)}
	}
	return [2]string{pair[0].BotID(1), pair[1].BotID(1)}
}

// A bot's ID is "bot-STRENGTH-N", so that a record needs nothing else to name it.
func parseBotID(id string) (strength, number string) {
	strength, number, _ = strings.Cut(strings.TrimPrefix(id, "bot-"), "-")
	return strength, number
}

// BotName is the name that goes with a bot's ID.
func BotName(id string) string {
	strength, number := parseBotID(id)
	name := strings.ToUpper(strength[:1]) + strength[1:] + " bot"
	if number != "1" {
		name += " " + number
	}
	return name
}

// Bots returns the strength of each seated bot, by ID.
func (s *Seating) Bots() map[string]string {
	bots := map[string]string{}
	for _, seat := range s.Seats {
		if seat.Kind == BotKind {
			bots[seat.ID], _ = parseBotID(seat.ID)
		}
	}
	return bots
}

// NextBotID is chosen before the event is stored, so that an event stored twice seats one bot.
// It is not that of a bot in the latest race or in the cup, whose result the new one would take over.
func (r *Room) NextBotID(typedStrength string) (string, error) {
	strength, err := ParseBotStrength(typedStrength)
	if err != nil {
		return "", err
	}
	for number := 1; ; number++ {
		if id := strength.BotID(number); r.Seat(id) == nil && r.Race.Racer(id) == nil && r.Departed[id] == nil {
			return id, nil
		}
	}
}

// AddBot seats a bot under an ID that NextBotID gave.
func (s *Seating) AddBot(id string) {
	s.add(&Seat{ID: id, Name: BotName(id), Kind: BotKind})
}

func (s *Seating) hasRoomForBot() bool { return len(s.Bots()) < MaxBots && s.seatsTaken() < MaxSeats }

func (r *Room) addBot(event Event) (effect, error) {
	switch {
	case r.Seat(event.Target) != nil, event.ByRoom && r.Phase != Lobby:
		return nil, ErrNoChange
	case !r.hasRoomForBot():
		return nil, refuse(forbidden, "a room can have at most %d bots and %d seats", MaxBots, MaxSeats)
	}
	return func() {
		r.AddBot(event.Target)
		// A bot that was removed before it played has given its ID to this one.
		r.setRemoved(event.Target, false)
	}, nil
}
