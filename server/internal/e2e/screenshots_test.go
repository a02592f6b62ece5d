//go:build integration && screenshots

package e2e

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	. "github.com/acesup/acesup/server/internal/testkit"
)

var shotFolder = flag.String("shots", ".", "the folder to write screenshots to")

func (p *page) shoot(name string) {
	p.t.Helper()
	evaluate[bool](p, `scrollTo(0, 0); true`)
	p.still()
	Check(p.t, os.WriteFile(filepath.Join(*shotFolder, name+".png"), Must(run(p, chromedp.CaptureScreenshot())), 0o600))
}

// TestScreenshots is run by `make screenshots`.
func TestScreenshots(t *testing.T) {
	tour(t, func(p *page, name string) {
		original := p.screen
		for _, shot := range []struct {
			suffix, scheme string
			screen         screen
		}{{"desktop", "dark", desktop}, {"phone", "light", phone}, {"sideways", "dark", screen{844, 390, true}}} {
			p.resize(shot.screen)
			p.prefer("prefers-color-scheme", shot.scheme)
			p.shoot(name + "-" + shot.suffix)
		}
		p.resize(original)
	})
}

// TestScreenshotsOfRaces shows each stage of a small, a full and a large race, at three sizes in both themes.
func TestScreenshotsOfRaces(t *testing.T) {
	for _, racers := range []int{2, 8, 50} {
		t.Run(fmt.Sprint(racers), func(t *testing.T) {
			raceStages(t, racers, func(p *page, stage string) {
				for _, size := range []screen{desktop, smallPhone, phone} {
					p.resize(size)
					for _, scheme := range []string{"light", "dark"} {
						p.prefer("prefers-color-scheme", scheme)
						p.shoot(fmt.Sprintf("of%d-%s-%d-%s", racers, stage, size.width, scheme))
					}
				}
			})
		})
	}
}

// TestScreenshotsOfGroups shows the whole length of each of a group's pages.
func TestScreenshotsOfGroups(t *testing.T) {
	groupStages(t, func(p *page, name string) {
		original := p.screen
		for _, size := range []screen{desktop, phone} {
			p.resize(size)
			size.height = evaluate[int64](p, "document.documentElement.scrollHeight")
			p.resize(size)
			p.shoot(fmt.Sprint(name, "-", size.width))
		}
		p.resize(original)
	})
}

// TestScreenshotsOfEvents shows each stage of the big screen, for three sizes of room.
func TestScreenshotsOfEvents(t *testing.T) {
	for _, players := range []int{3, 30, 300} {
		t.Run(fmt.Sprint(players), func(t *testing.T) {
			runEvent(t, players, func(p *page, stage string) { p.shoot(fmt.Sprintf("event%d-%s", players, stage)) })
		})
	}
}

// TestScreenshotsOfArtwork draws the link preview from the home page, and the app icons from icon.svg.
func TestScreenshotsOfArtwork(t *testing.T) {
	p := startBrowser(t).open(screen{1200, 630, false}, serve(t, NewBackend(t, "bolt")).URL)
	evaluate[bool](p, `{
		const pitch = document.querySelector(".pitch");
		pitch.style.cssText = "position: fixed; inset: 0; z-index: 9; border-radius: 0; background: #17624a";
		pitch.querySelector("p").textContent = "Aces Up, the four-pile solitaire";
		pitch.querySelector("form").remove();
		true;
	}`)
	p.shoot("preview")
	// Launchers crop an icon to a circle of four fifths.
	evaluate[bool](p, `{
		const icon = document.querySelector(".brand img");
		icon.style.cssText = "width: 80vw; height: 80vw";
		document.querySelector(".pitch").replaceChildren(icon);
		true;
	}`)
	for name, size := range map[string]int64{"icon-192": 192, "icon-512": 512} {
		p.resize(screen{size, size, false})
		p.shoot(name)
	}
}
