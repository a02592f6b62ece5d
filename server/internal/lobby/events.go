package lobby

import "github.com/acesup/acesup/server/internal/room"

// EventRequest asks for a room with a presenter, set up for a cup that fits in a quarter of an hour.
// It is fair, since those who finish first sit next to those who are still playing.
func EventRequest(level string) Request {
	const rounds, finishWithinSeconds = 3, 60
	change := room.Change{Level: &level, Rounds: new(rounds), FinishWithin: new(finishWithinSeconds)}
	return Request{Change: change, Fair: new(true), Presenter: true}
}
