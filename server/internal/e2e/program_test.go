package e2e

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	// Imported so that `go test` knows that its cached results depend on the server.
	_ "github.com/acesup/acesup/server"
	. "github.com/acesup/acesup/server/internal/testkit"
)

var (
	binary   string
	stranger Player
	winning  = WinningLine(Seed, engine.Hardest)
)

func TestMain(m *testing.M) {
	folder := Must(os.MkdirTemp("", "acesup"))
	defer func() { _ = os.RemoveAll(folder) }()
	binary = filepath.Join(folder, "acesup")
	// These are the settings of `make dist`, so the test of a release compiles nothing again.
	build := exec.CommandContext(context.Background(), "go", "build", "-trimpath", "-o", binary, "../../../cmd/acesup")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	m.Run()
}

// program is a running acesup process.
type program struct {
	API
	t       testing.TB
	flags   []string
	process *exec.Cmd
	// logs holds standard error, and can be read once the process has ended.
	logs strings.Builder
}

// command runs the binary in an empty folder, which shows that it needs no files beside it.
func command(t testing.TB, args ...string) *exec.Cmd {
	// The test's own context ends before its clean-ups, which would stop the server before its browsers.
	process := exec.CommandContext(context.Background(), binary, args...)
	process.Dir = t.TempDir()
	t.Cleanup(func() { Kill(process) })
	return process
}

func serve(t testing.TB, backend *Backend, flags ...string) *program {
	t.Helper()
	p := &program{t: t, flags: append(flags, backend.Flag())}
	if !p.launch("127.0.0.1:0") {
		t.Fatal("acesup did not start")
	}
	return p
}

func (p *program) launch(address string) bool {
	process := command(p.t, append([]string{"--addr", address}, p.flags...)...)
	process.Stderr = io.MultiWriter(p.t.Output(), &p.logs)
	output := Must(process.StdoutPipe())
	Check(p.t, process.Start())
	_, url, started := strings.Cut(AwaitLine(output, "running at"), "running at ")
	if started {
		p.URL, p.process = url, process
	}
	return started
}

func (p *program) address() string { return strings.TrimPrefix(p.URL, "http://") }

func (p *program) kill() { Kill(p.process) }

// restart starts a stopped program again at the same address.
func (p *program) restart() {
	p.t.Helper()
	Eventually(p.t, "acesup restarts", func() bool { return p.launch(p.address()) })
}

func (p *program) awaitReadiness(status int) {
	p.t.Helper()
	Eventually(p.t, "/readyz says "+http.StatusText(status), func() bool { return p.Get(p.t, stranger, "/readyz").Status == status })
}

// terminate sends SIGTERM, and wants a clean exit within the five seconds that the manual promises.
func (p *program) terminate() time.Duration {
	p.t.Helper()
	began := time.Now()
	Check(p.t, p.process.Process.Signal(syscall.SIGTERM))
	defer time.AfterFunc(5*time.Second, func() { _ = p.process.Process.Kill() }).Stop()
	Check(p.t, p.process.Wait())
	return time.Since(began)
}

// duel starts a race between Ann on one server and Bob on the same or another.
func duel(t testing.TB, annsServer, bobsServer API) (room Room, ann, bob *Socket) {
	host := annsServer.NewPlayer(t, "Ann")
	room = annsServer.NewRoom(t, host, Settings)
	ann, bob = annsServer.Sit(t, host, room.Code), bobsServer.Sit(t, bobsServer.NewPlayer(t, "Bob"), room.Code)
	ann.Send(`{"type":"start"}`)
	ann.Board(ann.ID, 0)
	bob.Board(bob.ID, 0)
	return room, ann, bob
}
