//go:build integration && screenshots

package e2e

import (
	"flag"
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
