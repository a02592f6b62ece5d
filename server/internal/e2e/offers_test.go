//go:build integration

package e2e

import (
	"path"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestEndingARaceWorksAsSoonAsItIsOffered(t *testing.T) {
	t.Parallel()
	server := serve(t, NewBackend(t, "bolt"))
	ann, invite := startBrowser(t).host(desktop, server.URL, "Ann")
	bob := server.Sit(t, server.NewPlayer(t, "Bob"), path.Base(invite))
	ann.click("#start")
	ann.acknowledged(0)
	ann.resign()
	ann.inView("watch")
	bob.Close()
	ann.click("#end")
	ann.inView("results")
}

func TestAPracticeGameWithNoMoveOffersTheSameDealAndNoReplay(t *testing.T) {
	t.Parallel()
	b := startBrowser(t)
	ann := b.practising(phone, serve(t, NewBackend(t, "bolt")).API, "hardest", Seed)
	ann.click("#more")
	watcher := b.open(desktop, ann.value("#watch-link"))
	watcher.inView("watch")
	ann.resign()
	ann.sees("#same-deal")
	watcher.inView("results")
	Equal(t, ann.shows("#to-review"), false)
	Equal(t, watcher.shows("#to-review"), false)
	ann.click("#same-deal")
	ann.play(1, winning[0])
	ann.seesCards("#board", after(1))
}

func TestAnInternalErrorIsShownAndNotRetried(t *testing.T) {
	t.Parallel()
	server := serve(t, NewBackend(t, "bolt"))
	room := server.NewRoom(t, server.NewPlayer(t, "Bob"), Settings)
	watcher := startBrowser(t).openWith(`WebSocket = new Proxy(WebSocket, {
		construct: (real, args) => (window.socket = new real(...args)),
	})`, phone, server.URL+"/r/"+room.WatchCode+"/watch")
	watcher.inView("lobby")
	evaluate[bool](watcher, `socket.onmessage({ data: '{"type":"error","code":"internal","message":"the record is damaged"}' });
		socket.onclose({ code: 4500 }); true`)
	watcher.sees(".headline", "cannot be opened", "The record is damaged.")
	watcher.sees("#connection", "Disconnected")
}
