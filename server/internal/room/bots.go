package room

import (
	"fmt"
	"slices"
	"strings"
)

// MaxBots leaves a person and their bots within the boards that everyone is sent.
const MaxBots = MaxFollowed - 1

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
	strength := strings.ToLower(strings.TrimSpace(typedStrength))
	if !slices.Contains([]string{"novice", "club", "expert"}, strength) {
		return "", refuse(badRequest, "%.20q is not a strength: choose novice, club or expert", typedStrength)
	}
	for number := 1; ; number++ {
		if id := fmt.Sprintf("bot-%s-%d", strength, number); r.Seat(id) == nil && r.Race.Racer(id) == nil && r.Departed[id] == nil {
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
