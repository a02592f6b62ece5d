package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/procfs"
)

// process is a server that this program started on a loopback port.
type process struct {
	address string
	// metricsAddress is empty unless the program is acesup.
	metricsAddress string
	command        *exec.Cmd
	// output may be read once exited is closed.
	output bytes.Buffer
	exited chan struct{}
}

// start runs a program with the arguments for a free port, and waits until it listens. Call stop when done.
func start(ctx context.Context, program string, args func(host, port string) []string) (*process, error) {
	address, err := freeAddress(ctx)
	if err != nil {
		return nil, err
	}
	p := &process{address: address, exited: make(chan struct{})}
	host, port, _ := net.SplitHostPort(p.address)

	p.command = exec.CommandContext(ctx, program, args(host, port)...)
	p.command.Stdout, p.command.Stderr = &p.output, &p.output
	// Settings meant for a real server must not reach this one.
	p.command.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "ACESUP_") })
	tieToParent(p.command)
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.command.Wait()
		close(p.exited)
	}()
	if err := p.awaitListening(ctx); err != nil {
		p.stop()
		return nil, fmt.Errorf("%s did not start: %w\n%s", program, err, &p.output)
	}
	return p, nil
}

func freeAddress(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

func (p *process) awaitListening(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		if conn, err := new(net.Dialer).DialContext(ctx, "tcp", p.address); err == nil {
			return conn.Close()
		}
		select {
		case <-p.exited:
			return fmt.Errorf("it ended with %v", p.command.ProcessState)
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

// awaitQuiet waits out the work that a server does on starting, such as finding winnable deals.
// It returns the fewest resident bytes that it saw, since that work's garbage is room for sockets later.
func (p *process) awaitQuiet(ctx context.Context) (emptyMemory int, err error) {
	last, err := p.usage()
	emptyMemory = last.resident
	for deadline := time.Now().Add(patience); err == nil && time.Now().Before(deadline); {
		if err := sleep(ctx, 200*time.Millisecond); err != nil {
			return 0, err
		}
		before := last.cpu
		last, err = p.usage()
		if emptyMemory = min(emptyMemory, last.resident); last.cpu == before {
			return emptyMemory, err
		}
	}
	return 0, cmp.Or(err, fmt.Errorf("%s is still busy after %v with nothing to do", p.command.Path, patience))
}

func (p *process) stop() {
	_ = p.command.Process.Kill()
	<-p.exited
}

// usage is a process's CPU time so far, in the kernel too, and its resident bytes.
type usage struct {
	cpu      time.Duration
	resident int
}

func (p *process) usage() (usage, error) { return usageOf(p.command.Process.Pid) }

func usageOf(pid int) (usage, error) {
	proc, err := procfs.NewProc(pid)
	if err != nil {
		return usage{}, fmt.Errorf("cannot measure a process, which needs Linux's /proc: %w", err)
	}
	stat, err := proc.Stat()
	return usage{time.Duration(stat.CPUTime() * float64(time.Second)), stat.ResidentMemory()}, err
}

// stolenByHost is how long this virtual machine has waited for a real processor, which lengthens every latency.
func stolenByHost() (usage, error) {
	machine, err := procfs.NewDefaultFS()
	if err != nil {
		return usage{}, err
	}
	stat, err := machine.Stat()
	return usage{cpu: time.Duration(stat.CPUTotal.Steal * float64(time.Second))}, err
}
