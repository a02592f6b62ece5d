//go:build integration && screenshots

package e2e

import "testing"

// TestScreenshotsOfIdentity shows the whole length of each page about signing in.
func TestScreenshotsOfIdentity(t *testing.T) {
	loseAndRegainIdentity(t, func(p *page, name string) {
		original, sizes := p.screen, map[string]screen{"light": phone, "dark": desktop}
		for scheme, size := range sizes {
			p.resize(size)
			size.height = evaluate[int64](p, "document.documentElement.scrollHeight")
			p.resize(size)
			p.prefer("prefers-color-scheme", scheme)
			p.shoot("identity-" + name + "-" + scheme)
		}
		p.resize(original)
	})
}
