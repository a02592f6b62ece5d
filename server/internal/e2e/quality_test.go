//go:build integration

package e2e

import (
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	. "github.com/acesup/acesup/server/internal/testkit"
)

var axe = sync.OnceValue(func() string { return string(Must(os.ReadFile("../../../node_modules/axe-core/axe.min.js"))) })

func (p *page) wantNoAxeViolation(where string) {
	p.t.Helper()
	if evaluate[bool](p, "!window.axe") {
		evaluate[bool](p, "%s\n true", axe())
	}
	p.still()
	for _, violation := range evaluate[[]string](p, `axe
		.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], preload: false, resultTypes: ["violations"] })
		.then(({ violations }) => violations.flatMap(({ id, nodes }) => nodes.map((node) => id + ": " + node.html + node.failureSummary)))`) {
		p.t.Errorf("%s: %s", where, violation)
	}
}

func TestAxeFindsNoViolationOnAnyPageInEitherTheme(t *testing.T) {
	t.Parallel()
	tour(t, (*page).wantAccessible)
}

// wantAccessible checks a page in both themes, and that it fits the narrowest phone.
func (p *page) wantAccessible(name string) {
	original := p.screen
	for scheme, size := range map[string]screen{"light": phone, "dark": desktop} {
		p.resize(size)
		p.prefer("prefers-color-scheme", scheme)
		p.wantNoAxeViolation(name + ", " + scheme)
	}
	p.resize(screen{320, 568, true})
	if width := evaluate[int](p, "document.documentElement.scrollWidth"); width > 320 {
		p.t.Errorf("%s is %d pixels wide on a screen of 320", name, width)
	}
	p.resize(original)
}

func TestAFirstVisitIsSmallLocalAndSteady(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	room := server.NewRoom(t, server.NewPlayer(t, "Bob"), Settings)
	for _, size := range []screen{phone, desktop} {
		ann := b.open(size, server.URL+"/r/"+room.Code)
		// transferSize counts the compressed body, and 300 bytes for the headers.
		const measure = `new Promise((done) => {
			const loads = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
			const shifts = new PerformanceObserver(() => {});
			shifts.observe({ type: "layout-shift", buffered: true });
			done({
				Bytes: loads.reduce((sum, load) => sum + load.transferSize, 0),
				Foreign: loads.map((load) => load.name).filter((name) => !name.startsWith(location.origin)),
				Shifted: shifts.takeRecords().flatMap((shift) => shift.sources.map(({ node, previousRect: from, currentRect: to }) =>
					(node?.outerHTML?.slice(0, 80) ?? "text") + " from " + [from.x, from.y] + " to " + [to.x, to.y])),
			});
		})`
		type visit struct {
			Bytes            int
			Foreign, Shifted []string
		}
		invite := evaluate[visit](ann, measure)
		ann.fill("[name=name]", "Ann")
		ann.click("#join")
		ann.inView("lobby")
		ann.await(`document.querySelector(".invite img").complete`)
		ann.still()
		lobby := evaluate[visit](ann, measure)
		t.Logf("the invite takes %d bytes, and the room %d more", invite.Bytes, lobby.Bytes)
		Equal(t, slices.Concat(invite.Foreign, lobby.Foreign, invite.Shifted, lobby.Shifted), nil)
		Equal(t, invite.Bytes+lobby.Bytes < 70_000, true)

		script := strings.TrimPrefix(evaluate[string](ann, `document.querySelector("script[type=module]").src`), server.URL)
		Equal(t, server.Get(t, stranger, script).Header.Get("Cache-Control"), "public, max-age=31536000, immutable")
	}
}

func TestTheAppIsInstallableAndHasAPreviewPicture(t *testing.T) {
	t.Parallel()
	server := serve(t, NewBackend(t, "bolt"))
	// Nothing can be installed from a private context, so this is the browser's first tab.
	ann := &page{t: t, ctx: startBrowser(t).ctx}
	ann.visit(server.URL)
	Equal(t, len(Must(chromedp.Call(ann.ctx, cdppage.GetInstallabilityErrors, struct{}{})).InstallabilityErrors), 0)
	picture := evaluate[string](ann, `document.querySelector("[property='og:image']").content`)
	server.Get(t, stranger, strings.TrimPrefix(picture, server.URL)).Want(t, http.StatusOK, "PNG")
}

func TestABurstOfInputsOverASlowLinkPlaysOutInOrder(t *testing.T) {
	t.Parallel()
	server := serve(t, NewBackend(t, "bolt"))
	ann := alone(startBrowser(t), desktop, SlowLink{Delay: 150 * time.Millisecond}.Start(t, server.address()))
	ann.inView("play")
	// Ten keys in one task, so that no answer can come between them. Only the first three can be shown yet.
	Equal(t, evaluate[[]int](ann, `for (const key of "24d112314d") {
		document.dispatchEvent(new KeyboardEvent("keydown", { key }));
	}
	[Number(document.querySelector("#left").textContent), document.querySelectorAll("#board .face-down").length]`), []int{46, 4})
	moves := strings.Fields("x2 x4 d x1 x1 x2 m31 x4 d")
	ann.acknowledged(len(moves))
	ann.seesCards("#board", After(Seed, engine.Hardest, moves))
}
