package e2e

import (
	"bufio"
	"net/http"
	"strings"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestOpenedAsLocalhostItsLinksLeadWhereItsGreetingSays(t *testing.T) {
	t.Parallel()
	process := command(t, "--addr", ":0", "--metrics-addr", "127.0.0.1:0", "--data", t.TempDir())
	lines := bufio.NewScanner(Must(process.StdoutPipe()))
	Check(t, process.Start())
	var local, shared API
	// The line about metrics ends the greeting.
	for lines.Scan() && !strings.HasPrefix(lines.Text(), "Metrics") {
		if _, port, found := strings.Cut(lines.Text(), "running at http://127.0.0.1"); found {
			// On a machine with no network the links stay local.
			local.URL, shared.URL = "http://localhost"+port, "http://localhost"+port
		}
		if _, address, found := strings.Cut(lines.Text(), "on your network to "); found {
			shared.URL = address
		}
	}
	t.Log("links should lead to", shared.URL)

	ann := local.NewPlayer(t, "Ann")
	asBrowser := ann.Header("Origin", local.URL, "Content-Type", "application/x-www-form-urlencoded")
	invite := local.Do(t, http.MethodPost, "/rooms", asBrowser, "level=easy").Location(t)
	device := local.Submit(t, ann, "/me/link", "").Location(t)
	for _, path := range []string{invite, device} {
		local.Get(t, ann, path).Want(t, http.StatusOK, `"`+shared.URL+path+`"`)
		Equal(t, local.Get(t, ann, path+"/qr.svg").Body, shared.Get(t, stranger, path+"/qr.svg").Want(t, http.StatusOK).Body)
	}
	shared.Get(t, stranger, invite).Want(t, http.StatusOK, "Take a seat")
	Check(t, Must(local.Upgrade(t, asBrowser, strings.TrimPrefix(invite, "/r/"), "")).CloseNow())
}
