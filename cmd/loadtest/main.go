// Command loadtest plays real games against a server of its own, checks all that it is sent, and
// reports latency, CPU and memory. docs/performance.md gives the method. It needs Linux and redis-server.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/acesup/acesup/engine"
)

const maxDuration = 5 * time.Minute

type options struct {
	Loads     []string      `arg:"" optional:"" enum:"racers,audience,idle,ratings,shards,cup,summary,capacity" help:"Which of racers, audience, idle, ratings, shards and cup to run. Default: all. Or summary, for the first three several times over, or capacity, for the most racers with p99 under 50 ms."`
	Duration  time.Duration `default:"30s" help:"How long each run or round lasts, from 1s to 5m."`
	Runs      int           `default:"3" help:"How many runs a summary has, from 1 to 9."`
	Scale     float64       `default:"1" help:"Multiplies the size of each load, by 0.01 to 4. A cup has at most 300 racers."`
	Tenth     bool          `default:"true" negatable:"" help:"Also run racers, audience and idle at a tenth of their size."`
	Level     engine.Level  `default:"easy" help:"The level of the games."`
	Stream    stream        `default:"browser" enum:"browser,deflated,plain" help:"What the racers of a cup ask for: browser, deflated or plain."`
	Server    string        `type:"existingfile" placeholder:"PROGRAM" help:"The acesup program. Default: build it."`
	Peer      string        `type:"existingfile" placeholder:"PROGRAM" help:"The program in cmd/loadtest/peer, to run in turn and compare."`
	PeerBatch time.Duration `placeholder:"SPAN" help:"How long the peer batches for spectators. Default: tuned to match the product's staleness."`
}

func (o *options) Validate() error {
	switch {
	case o.Duration < time.Second || o.Duration > maxDuration:
		return errors.New("--duration must be from 1s to 5m")
	case o.Runs < 1 || o.Runs > 9:
		return errors.New("--runs must be from 1 to 9")
	case o.Scale >= 0.01 && o.Scale <= 4:
		return nil
	}
	return errors.New("--scale must be from 0.01 to 4")
}

func main() {
	// This program's own collections would count as the server's latency.
	debug.SetGCPercent(400)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "loadtest:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, report, progress io.Writer) (err error) {
	s := &suite{report: report, progress: progress}
	parser, err := kong.New(&s.options,
		kong.Name("loadtest"),
		kong.Description("Measure Aces Up under load, with its own server and redis-server on loopback."),
		kong.Writers(report, progress),
	)
	if err != nil {
		return err
	}
	if _, err := parser.Parse(args); err != nil {
		return fmt.Errorf("%w (see loadtest --help)", err)
	}
	if len(s.Loads) == 0 {
		s.Loads = []string{"racers", "audience", "idle", "ratings", "shards", "cup"}
	}
	if s.folder, err = os.MkdirTemp("", "acesup-loadtest-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(s.folder)) }()
	if err = s.run(ctx); ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return err
}
