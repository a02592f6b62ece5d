// Command acesup serves the Aces Up web app, and deals and replays games offline.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	Version versionFlag `help:"Print the version."`

	Serve  serveCommand  `cmd:"" default:"withargs" help:"Serve the app. This is the default."`
	Deal   dealCommand   `cmd:"" help:"Print the 52 cards of a seed in dealing order."`
	Replay replayCommand `cmd:"" help:"Play moves on a seed and print the position."`
	Coach  coachCommand  `cmd:"" help:"Play seeds at full strength without seeing the stock."`
	Odds   oddsCommand   `cmd:"" help:"Measure how often the coach and the weaker bots win."`
	Solve  solveCommand  `cmd:"" help:"Find the fewest cards left with the whole deck known, and the moves."`
	Export exportCommand `cmd:"" help:"Back up all lasting data to a file."`
	Import importCommand `cmd:"" help:"Fill a store from a file that export wrote."`
	Unlist unlistCommand `cmd:"" help:"Take a player off the leaderboards and keep them off."`
	Rename renameCommand `cmd:"" help:"Replace a player's name."`

	Restore restoreCommand `cmd:"" help:"Replace the embedded store by its latest backup, or by a file that export wrote."`
	Compact compactCommand `cmd:"" help:"Give the embedded store's free space back to the disk."`
}

func main() {
	unsetEmptyVariables()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the program at once, even if it is waiting for input.
	context.AfterFunc(ctx, stop)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "acesup:", err)
		os.Exit(1)
	}
}

// unsetEmptyVariables gives the defaults to a compose file that passes on variables which were never set.
func unsetEmptyVariables() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "ACESUP_") && value == "" {
			_ = os.Unsetenv(name)
		}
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
