//go:build integration

package e2e

import (
	"strings"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestShareUsesTheSheetThenTheClipboardThenSelectedText(t *testing.T) {
	t.Parallel()
	server := serve(t, NewBackend(t, "bolt"))
	player := server.NewPlayer(t, "Ann")
	_, socket := server.BeginDaily(t, player, "easy", "")
	socket.Finish(1)
	ann := startBrowser(t).open(phone, server.URL)
	evaluate[bool](ann, `document.cookie = "acesup=%s"; true`, player.Token)
	ann.visit(server.URL + "/daily")

	// The player closes this sheet without sharing.
	evaluate[bool](ann, `window.copies = [];
		navigator.clipboard.writeText = async (text) => { copies.push(text); };
		navigator.share = async ({ text }) => { window.shared = text; throw new DOMException("", "AbortError"); };
		true`)
	ann.click("[data-share]")
	ann.await("window.shared")
	text := evaluate[string](ann, "shared")
	Equal(t, strings.Contains(text, "48 cards left in 0:00 · 1st of 1"), true)
	Equal(t, evaluate[int](ann, "copies.length"), 0)

	evaluate[bool](ann, `delete navigator.share; delete Navigator.prototype.share`)
	ann.click("[data-share]")
	ann.sees("#own [role=status]", "Copied")
	Equal(t, evaluate[[]string](ann, "copies"), []string{text})

	// Plain HTTP on a LAN has neither.
	evaluate[bool](ann, `delete Navigator.prototype.clipboard`)
	ann.click("[data-share]")
	ann.sees("#share")
	Equal(t, evaluate[string](ann, "getSelection().toString()"), text)
}
