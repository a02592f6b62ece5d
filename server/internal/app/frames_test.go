package app_test

import (
	"strings"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestTextThatIsNotUTF8ClosesTheSocket(t *testing.T) {
	t.Parallel()
	w := newWorld(t, NewBackend(t, "bolt"))
	room, ann, _ := w.duel(Settings)
	// The size limit falls in the middle of a character here.
	long := strings.Repeat("♠", 3000)
	ann.Send("%s", long)
	ann.Refused("too_large")
	for _, text := range []string{`{"type":"resign","race":1,"name":"` + "\xff" + `"}`, "\xe2\x99", long + "\xff"} {
		socket := w.Sit(t, ann.Player, room.Code)
		socket.Send("%s", text)
		Equal(t, socket.CloseCode(), 1007)
	}
	ann.Play(1, 1, "x2")
}
