package race

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/fault"
)

// MaxBots leaves a person and their bots within the boards that everyone is sent.
const MaxBots = MaxFollowed - 1

// strengthNames are in the order of coach.Strength.
var strengthNames = []string{"expert", "club", "novice"}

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
func (r *Room) Bots() map[string]coach.Strength {
	bots := map[string]coach.Strength{}
	for _, seat := range r.Seats {
		if seat.Kind == BotKind {
			strength, _ := parseBotID(seat.ID)
			bots[seat.ID] = coach.Strength(slices.Index(strengthNames, strength))
		}
	}
	return bots
}

// NextBotID is chosen before the event is stored, so that one stored twice seats one bot.
func (r *Room) NextBotID(typedStrength string) (string, error) {
	strength := strings.ToLower(strings.TrimSpace(typedStrength))
	if !slices.Contains(strengthNames, strength) {
		return "", fault.New(fault.BadRequest, "%.20q is not a strength: choose novice, club or expert", typedStrength)
	}
	for number := 1; ; number++ {
		if id := fmt.Sprintf("bot-%s-%d", strength, number); r.Seat(id) == nil {
			return id, nil
		}
	}
}

func (r *Room) addBot(event Event) (func(), error) {
	if err := r.checkHost(event, "add a bot"); err != nil {
		return nil, err
	}
	switch {
	case r.Seat(event.Target) != nil, event.ByRoom && r.Phase != Lobby:
		return nil, ErrNoChange
	case len(r.Bots()) >= MaxBots || len(r.Seats) >= MaxSeats:
		return nil, fault.New(fault.Forbidden, "a room can have at most %d bots and %d seats", MaxBots, MaxSeats)
	}
	return func() { r.Seats = append(r.Seats, &Seat{ID: event.Target, Name: BotName(event.Target), Kind: BotKind}) }, nil
}
