//go:build integration

package e2e

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// A driver sends one WebDriver command, by its name in Firefox's Marionette protocol, and returns the value.
// Firefox speaks Marionette itself, which spares the geckodriver that Debian lacks.
type driver func(command string, parameters any) (json.RawMessage, error)

type object = map[string]any

// startGroup runs a program with a home folder of its own, and ends it and its children with the test.
func startGroup(t *testing.T, home, name string, args ...string) {
	process := exec.CommandContext(context.Background(), name, args...)
	process.Env = append(os.Environ(), "HOME="+home, "XDG_CACHE_HOME="+home, "XDG_DATA_HOME="+home, "TMPDIR="+home)
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := process.Start(); err != nil {
		t.Fatalf("%v: `make test` installs it", err)
	}
	t.Cleanup(func() {
		// SIGTERM lets the X server remove its lock file.
		_ = syscall.Kill(-process.Process.Pid, syscall.SIGTERM)
		_ = process.Wait()
		Eventually(t, name+" removes its files", func() bool { return os.RemoveAll(home) == nil })
	})
}

func awaitListener(t *testing.T, address string) (conn net.Conn) {
	Eventually(t, "the browser's driver listens", func() bool {
		conn, _ = new(net.Dialer).DialContext(t.Context(), "tcp", address)
		return conn != nil
	})
	return conn
}

func startFirefox(t *testing.T) driver {
	profile, address := t.TempDir(), FreeAddress(t)
	_, port, _ := strings.Cut(address, ":")
	Check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("marionette.port", `+port+`);`), 0o600))
	startGroup(t, profile, cmp.Or(os.Getenv("FIREFOX"), "firefox-esr"), "--headless", "--marionette", "--no-remote", "--profile", profile)
	conn := awaitListener(t, address)
	t.Cleanup(func() { _ = conn.Close() })

	// A packet is its length, a colon and JSON. The first is a greeting.
	packets := bufio.NewReader(conn)
	read := func() []byte {
		Check(t, conn.SetDeadline(time.Now().Add(2*Patience)))
		packet := make([]byte, Must(strconv.Atoi(strings.TrimSuffix(Must(packets.ReadString(':')), ":"))))
		Must(io.ReadFull(packets, packet))
		return packet
	}
	read()
	id := 0
	send := func(command string, parameters any) (json.RawMessage, error) {
		id++
		request := Must(json.Marshal([]any{0, id, "WebDriver:" + command, parameters}))
		Must(fmt.Fprintf(conn, "%d:%s", len(request), request))
		var kind, answered int
		var failure object
		var result struct{ Value json.RawMessage }
		Check(t, json.Unmarshal(read(), &[]any{&kind, &answered, &failure, &result}))
		if failure != nil {
			return nil, fmt.Errorf("%s: %v", command, failure["message"])
		}
		return result.Value, nil
	}
	Must(send("NewSession", object{}))
	return send
}

func startWebKit(t *testing.T) driver {
	address := FreeAddress(t)
	_, port, _ := strings.Cut(address, ":")
	// WebKitGTK has no headless mode, so it draws on a virtual screen.
	startGroup(t, t.TempDir(), "xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24", "WebKitWebDriver", "--port="+port)
	Check(t, awaitListener(t, address).Close())

	routes := map[string]string{
		"NewSession": "POST ", "Navigate": "POST /url", "ExecuteScript": "POST /execute/sync",
		"PerformActions": "POST /actions", "TakeScreenshot": "GET /screenshot",
	}
	session, client := "http://"+address+"/session", http.Client{Timeout: 2 * Patience}
	send := func(command string, parameters any) (json.RawMessage, error) {
		method, route, _ := strings.Cut(routes[command], " ")
		request := Must(http.NewRequestWithContext(t.Context(), method, session+route, bytes.NewReader(Must(json.Marshal(parameters)))))
		response, err := client.Do(request)
		Check(t, err)
		defer func() { _ = response.Body.Close() }()
		var result struct{ Value json.RawMessage }
		Check(t, json.NewDecoder(response.Body).Decode(&result))
		if response.StatusCode != http.StatusOK {
			return nil, fmt.Errorf("%s: %s", command, result.Value)
		}
		return result.Value, nil
	}
	var created struct{ SessionID string }
	Check(t, json.Unmarshal(Must(send("NewSession", object{"capabilities": object{}})), &created))
	session += "/" + created.SessionID
	return send
}
