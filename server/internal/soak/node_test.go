//go:build integration

package soak

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/pprof"
	"os"
	"os/exec"
	"runtime"
	runtimepprof "runtime/pprof"
	"strings"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/limit"
	"github.com/acesup/acesup/server/internal/store/redisstore"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// A node is this test binary run again, so that its memory and goroutines are not mixed with its clients'.
const redisVariable, briefVariable = "SOAK_REDIS", "SOAK_BRIEF"

func TestMain(m *testing.M) {
	if url := os.Getenv(redisVariable); url != "" {
		serveUntilInputEnds(url, os.Getenv(briefVariable) == "true")
		return
	}
	m.Run()
}

// vitals are a node's figures just after a collection.
type vitals struct {
	// Held is all that Go has from the system, of which LiveHeap is still in use.
	LiveHeap, Held, Goroutines int
}

func serveUntilInputEnds(redisURL string, isBrief bool) {
	var clock Clock
	// From noon, no day's play runs into midnight.
	clock.SkipTo(time.Now().UTC().AddDate(0, 0, 1).Format(time.DateOnly) + "T12:00:00Z")
	options := app.DefaultOptions()
	options.Limits = limit.New(false)
	if isBrief {
		options.Timing.Beat, options.DealsInReserve = 100*time.Millisecond, 0
	}
	ctx := context.Background()
	routes := http.NewServeMux()
	routes.Handle("/", Must(app.Start(ctx, Must(redisstore.Open(ctx, redisURL, clock.Shift)), options)))
	routes.HandleFunc("POST /soak/tomorrow", func(http.ResponseWriter, *http.Request) { clock.Skip(24 * time.Hour) })
	routes.Handle("GET /soak/heap", pprof.Handler("heap"))
	routes.Handle("GET /soak/goroutine", pprof.Handler("goroutine"))
	routes.HandleFunc("GET /soak/vitals", func(w http.ResponseWriter, _ *http.Request) {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		_ = json.NewEncoder(w).Encode(vitals{int(memory.HeapAlloc), int(memory.Sys - memory.HeapReleased), countGoroutines()})
	})
	fmt.Println(httptest.NewServer(routes).URL)
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// countGoroutines leaves out the idle coroutines that the sockets keep for their stacks, whose number has a bound of its own.
func countGoroutines() int {
	const keptStacks = 32
	var dump strings.Builder
	_ = runtimepprof.Lookup("goroutine").WriteTo(&dump, 2)
	idle := 0
	for goroutine := range strings.SplitSeq(dump.String(), "\n\n") {
		if strings.Contains(goroutine, "[coroutine") && strings.Contains(goroutine, "socket.newCoroutine") {
			idle++
		}
	}
	return runtime.NumGoroutine() - min(idle, keptStacks)
}

// node is a server whose clock can skip a day.
type node struct {
	API
	process *exec.Cmd
	input   io.Closer
}

func startNode(t *testing.T, redis *Redis, isBrief bool) *node {
	process := exec.CommandContext(context.Background(), Must(os.Executable()))
	process.Env = append(os.Environ(), redisVariable+"="+redis.URL(), fmt.Sprint(briefVariable, "=", isBrief))
	process.Stderr = os.Stderr
	input, output := Must(process.StdinPipe()), Must(process.StdoutPipe())
	Check(t, process.Start())
	t.Cleanup(func() { Kill(process) })
	url := AwaitLine(output, "http://")
	if url == "" {
		t.Fatal("the node did not start")
	}
	return &node{API{URL: url}, process, input}
}

func (n *node) skipADay(t *testing.T) {
	n.Post(t, stranger, "/soak/tomorrow", "").Want(t, http.StatusOK)
}

func (n *node) vitals(t *testing.T) (v vitals) {
	n.Get(t, stranger, "/soak/vitals").Want(t, http.StatusOK).Into(t, &v)
	return v
}

// saveProfiles leaves files for `go tool pprof`, which outlast the test.
func (n *node) saveProfiles(t *testing.T) {
	var paths []string
	for _, kind := range []string{"heap", "goroutine"} {
		file := Must(os.CreateTemp("", "acesup-soak-*."+kind))
		Must(file.WriteString(n.Get(t, stranger, "/soak/"+kind).Body))
		Check(t, file.Close())
		paths = append(paths, file.Name())
	}
	t.Log("the node's profiles are in", strings.Join(paths, " and "))
}

// stop returns the CPU time that the node has used.
func (n *node) stop(t *testing.T) time.Duration {
	Check(t, n.input.Close())
	Check(t, n.process.Wait())
	return n.process.ProcessState.UserTime() + n.process.ProcessState.SystemTime()
}
