//go:build integration && screenshots

package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	. "github.com/acesup/acesup/server/internal/testkit"
)

var shotFolder = flag.String("shots", ".", "the folder to write screenshots to")

func (p *page) prefer(scheme string) {
	Must(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	}))
}

// shoot saves the page at each size once it is still.
func (p *page) shoot(name string) {
	p.t.Helper()
	original := p.screen
	for _, shot := range []struct {
		suffix, scheme string
		screen         screen
	}{{"desktop", "dark", desktop}, {"phone", "light", phone}, {"sideways", "dark", screen{844, 390, true}}} {
		p.resize(shot.screen)
		p.prefer(shot.scheme)
		evaluate[float64](p, `scrollTo(0, 0); new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))`)
		p.await(`document.getAnimations().length === 0`)
		picture := Must(run(p, chromedp.CaptureScreenshot()))
		Check(p.t, os.WriteFile(filepath.Join(*shotFolder, name+"-"+shot.suffix+".png"), picture, 0o600))
	}
	p.resize(original)
}

// TestScreenshots is run by `make screenshots`.
func TestScreenshots(t *testing.T) {
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	visitor := b.open(desktop, server.URL)
	visitor.shoot("home")
	visitor.visit(server.URL + "/rules")
	visitor.shoot("rules")

	you, invite := b.host(desktop, server.URL, "Magpie")
	visitor.visit(invite)
	visitor.shoot("join")
	var rivals []*Socket
	for _, name := range []string{"Otter", "Heron", "Badger"} {
		rivals = append(rivals, server.Sit(t, server.NewPlayer(t, name), filepath.Base(invite)))
	}
	you.sees(".standing", "Badger")
	you.shoot("lobby")
	visitor.visit(you.value("#watch-link"))

	you.click("#start")
	const shown = 37
	you.play(1, winning[:shown]...)
	for i, rival := range rivals {
		rival.Play(1, 1, winning[:[]int{44, 30, 19}[i]]...)
	}
	you.seesCount("Badger", after(19).Left())
	you.shoot("race")
	visitor.shoot("watch")

	you.play(shown+1, winning[shown:]...)
	for _, rival := range rivals {
		rival.Send(`{"type":"resign","race":1}`)
	}
	you.inView("results")
	you.shoot("results")
}
