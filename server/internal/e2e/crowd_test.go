//go:build integration

package e2e

import (
	"fmt"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestABrowserFollowsALargeRoomByItsCompactChanges(t *testing.T) {
	t.Parallel()
	server := serve(t, NewBackend(t, "bolt"))
	host := server.NewPlayer(t, "Bob")
	room := server.NewRoom(t, host, Settings)
	rivals := []*Socket{server.Sit(t, host, room.Code)}
	ann := startBrowser(t).openWith(`WebSocket = new Proxy(WebSocket, {
		construct(real, args) {
			window.socket = new real(...args);
			window.types = new Set();
			socket.addEventListener("message", ({ data }) => types.add(JSON.parse(data).type));
			return socket;
		},
	})`, desktop, server.URL+"/r/"+room.Code)
	ann.fill("[name=name]", "Ann")
	ann.click("#join")
	ann.inView("lobby")
	for i := range 40 {
		rivals = append(rivals, server.Sit(t, server.NewPlayer(t, fmt.Sprint("Guest ", i)), room.Code))
	}
	ann.sees("#standings", "Guest 39")

	last := rivals[len(rivals)-1]
	rivals[0].Send(`{"type":"start"}`)
	last.Board(last.ID, 0)
	last.Play(1, 1, winning[:12]...)
	ann.seesCount(last.Name, after(12).Left())
	ann.play(1, winning[:2]...)
	last.Play(1, 13, winning[12:]...)
	for _, rival := range rivals[:len(rivals)-1] {
		rival.Send(`{"type":"resign","race":1}`)
	}
	ann.resign()
	ann.sees("#your-place", "2nd", "of 42")
	ann.await(`types.has("changes") && socket.extensions.includes("permessage-deflate")`)
}
