//go:build integration

package e2e

import (
	"path"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// hostUnknownDeal makes a room at the default level, and seats a rival who has a rating there.
func (b *browser) hostUnknownDeal(server API, on screen) (p *page, rival *Socket) {
	p = b.open(on, server.URL)
	p.fill("[name=name]", "Magpie")
	p.click("#create")
	p.inView("lobby")
	p.click("#room-more summary")
	otter := server.NewPlayer(b.t, "Otter")
	_, daily := server.BeginDaily(b.t, otter, "easy", "")
	daily.Finish(1)
	// This has the game rated by the time that it answers.
	server.Get(b.t, otter, "/api/v1/me")
	return p, server.Sit(b.t, otter, path.Base(p.value("#play-link")))
}

func TestARoomShowsRatingsAndARaceEndsOnAnAccuracy(t *testing.T) {
	t.Parallel()
	you, rival := startBrowser(t).hostUnknownDeal(serve(t, NewBackend(t, "bolt"), "--rate-limit=false").API, desktop)
	you.sees(".standing", "Otter", "≈")
	you.click("#start")
	you.inView("play")
	you.resign()
	rival.Finish(1)
	you.sees("#grade", "Accuracy", "Your provisional rating at Easy is")
	you.sees(".standing.you .rating", "≈")
	you.click("#new-rating a")
	you.sees("#rating", "Not finishing", "Race the novice bot")
}
