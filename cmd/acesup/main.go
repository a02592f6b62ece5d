// Command acesup serves the Aces Up web app, and deals and replays games offline.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	Serve  serveCommand  `cmd:"" default:"withargs" help:"Serve the app. This is the default."`
	Deal   dealCommand   `cmd:"" help:"Print the 52 cards of a seed in dealing order."`
	Replay replayCommand `cmd:"" help:"Play moves on a seed and print the position."`
	Coach  coachCommand  `cmd:"" help:"Play seeds at full strength without seeing the stock."`
	Odds   oddsCommand   `cmd:"" help:"Measure how often the coach and the weaker bots win."`
	Solve  solveCommand  `cmd:"" help:"Find the fewest cards left with the whole deck known, and the moves."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "acesup:", err)
		os.Exit(1)
	}
}

// console is where a command writes its results, and its progress.
type console struct{ out, progress io.Writer }

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	parser, err := kong.New(&commands{},
		kong.Name("acesup"),
		kong.Description("Aces Up, the four-pile solitaire. Run `acesup serve --help` for the server's flags."),
		kong.Writers(stdout, stderr),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(console{stdout, stderr}),
	)
	if err != nil {
		return err
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see acesup --help)", err)
	}
	return command.Run()
}
