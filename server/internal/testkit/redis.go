package testkit

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
)

// Redis is a real redis-server on a loopback port that syncs every write, as in docker-compose.yml.
type Redis struct {
	Address string
	Folder  string
	// flags come first on the command line, where a configuration file must be.
	flags   []string
	process *exec.Cmd
	// authority is nil unless the server takes only TLS, with a client certificate.
	authority *Authority
}

// machine is where a server runs. With an authority, the server's certificate holds the name and no other.
type machine struct {
	host, name string
	authority  *Authority
}

var plainMachine = machine{host: "127.0.0.1"}

// StartRedis starts a server that lives as long as the test.
func StartRedis(t testing.TB) *Redis {
	t.Helper()
	return plainMachine.startRedis(t, noFlags)
}

// StartTLSRedis is StartRedis for a server that takes only TLS, with a certificate for the name.
func StartTLSRedis(t testing.TB, authority *Authority, name string) *Redis {
	t.Helper()
	return machine{"127.0.0.1", name, authority}.startRedis(t, noFlags)
}

func noFlags() []string { return nil }

func (m machine) startRedis(t testing.TB, flags func() []string) *Redis {
	t.Helper()
	r := &Redis{Folder: t.TempDir(), authority: m.authority}
	t.Cleanup(r.Kill)
	// Another test may take the port between choosing it and binding it.
	for range 3 {
		port := portOf(FreeAddress(t))
		r.Address, r.flags = net.JoinHostPort(m.host, port), append(flags(), m.listenFlags(t, port)...)
		if r.launch(t) {
			return r
		}
	}
	t.Fatal("redis-server did not start")
	return nil
}

func (m machine) listenFlags(t testing.TB, port string) []string {
	if m.authority == nil {
		return []string{"--bind", m.host, "--port", port}
	}
	certFile, keyFile := m.authority.Issue(t, m.name)
	return []string{
		"--bind", m.host, "--bind-source-addr", m.host, "--protected-mode", "no", "--port", "0", "--tls-port", port,
		"--tls-cert-file", certFile, "--tls-key-file", keyFile, "--tls-ca-cert-file", m.authority.File,
		"--tls-replication", "yes", "--tls-cluster", "yes",
	}
}

// URL is the server's address as --redis takes it.
func (r *Redis) URL() string {
	if r.authority != nil {
		return "rediss://" + r.Address + "?" + r.authority.RedisOptions
	}
	return "redis://" + r.Address
}

// Restart starts a killed server again on the same port and folder.
func (r *Redis) Restart(t testing.TB) {
	t.Helper()
	Eventually(t, "redis-server restarts", func() bool { return r.launch(t) })
}

func (r *Redis) launch(t testing.TB) (ready bool) {
	t.Helper()
	args, readyLine := append(slices.Clone(r.flags), "--dir", r.Folder), "+monitor"
	if !slices.Contains(args, "--sentinel") {
		args = append(args, "--save", "", "--appendonly", "yes", "--appendfsync", "always", "--repl-diskless-sync-delay", "0")
		readyLine = "Ready to accept connections"
	}
	r.process = exec.CommandContext(context.Background(), "redis-server", args...)
	output := Must(r.process.StdoutPipe())
	if err := r.process.Start(); err != nil {
		t.Fatalf("%v: `make test` installs it", err)
	}
	if AwaitLine(output, readyLine) == "" {
		r.Kill()
		return false
	}
	return true
}

// Do runs a command on a connection of its own, and returns the reply as text.
func (r *Redis) Do(t testing.TB, command ...any) string {
	t.Helper()
	options := &redis.Options{Addr: r.Address}
	if r.authority != nil {
		options.TLSConfig = r.authority.client
	}
	client := redis.NewClient(options)
	defer func() { _ = client.Close() }()
	reply, err := client.Do(t.Context(), command...).Result()
	Check(t, err)
	return fmt.Sprint(reply)
}

// Kill ends the server as kill -9 does.
func (r *Redis) Kill() { Kill(r.process) }

// Kill ends a process as kill -9 does, if it is still running, and waits for it.
func Kill(process *exec.Cmd) {
	if process != nil && process.Process != nil {
		_ = process.Process.Kill()
		_ = process.Wait()
	}
}

// AwaitLine returns the first line of a process's output that holds the text, or "" if it
// ends without one. Later output is discarded.
func AwaitLine(output io.Reader, text string) string {
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if strings.Contains(lines.Text(), text) {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return lines.Text()
		}
	}
	return ""
}

// RedisRedialler names a goroutine of go-redis that can sleep for a second after its client is closed.
const RedisRedialler = "github.com/redis/go-redis/v9/internal/pool.(*ConnPool).tryDial"
