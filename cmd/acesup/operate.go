package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/acesup/acesup/server"
)

// pipe stands for standard input or output in place of a file.
const pipe = "-"

// operatorFlags are for commands that act on a store at once, with no chance to see that it is the wrong one.
type operatorFlags struct{ storeFlags }

func (f operatorFlags) Validate(parsed *kong.Context) error {
	typed := func(name string) bool {
		return slices.ContainsFunc(parsed.Path, func(part *kong.Path) bool { return part.Flag != nil && part.Flag.Name == name })
	}
	if f.Redis != "" && typed("data") && !typed("redis") {
		return errors.New(`--data names the embedded store, but ACESUP_REDIS is set: leave out --data, or add --redis ""`)
	}
	return nil
}

type exportCommand struct {
	operatorFlags
	File string `arg:"" optional:"" default:"-" help:"Where to write. Default: standard output."`
}

func (c *exportCommand) Run(ctx context.Context, to console) error {
	if c.File == pipe {
		return to.report(server.Export(ctx, c.config(), to.out))
	}
	return to.report(c.replaceFile(ctx))
}

// replaceFile writes beside the file and then renames, so that a failure leaves the last backup whole.
// Only the owner can read the result, which holds the seeds of open dailies.
func (c *exportCommand) replaceFile(ctx context.Context) (string, error) {
	if old, err := os.Lstat(c.File); err == nil && !old.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a plain file: name one, or leave it out to write to standard output", c.File)
	}
	if filepath.Base(c.File) == "acesup.db" {
		return "", fmt.Errorf("%s is what an embedded store is called, and would be overwritten: name the backup something else", c.File)
	}
	draft, err := os.CreateTemp(filepath.Dir(c.File), filepath.Base(c.File)+".*.part")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	report, err := server.Export(ctx, c.config(), draft)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return "", err
	}
	return report, os.Rename(draft.Name(), c.File)
}

type importCommand struct {
	operatorFlags
	Merge bool   `help:"Allow a store that holds other data, and add only what it lacks."`
	File  string `arg:"" help:"What acesup export wrote, or - for standard input."`
}

func (c *importCommand) Run(ctx context.Context, to console) (err error) {
	file := os.Stdin
	if c.File != pipe {
		if file, err = os.Open(c.File); err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
	}
	return to.report(server.Import(ctx, c.config(), file, c.Merge))
}

type unlistCommand struct {
	operatorFlags
	Undo   bool   `help:"Put the player back, with all their results."`
	Player string `arg:"" help:"The player's ID, as /api/v1/daily/DATE/LEVEL gives it."`
}

func (c *unlistCommand) Run(ctx context.Context, to console) error {
	return to.report(server.SetListed(ctx, c.config(), c.Player, c.Undo))
}

// report stays off standard output, which may be carrying an export.
func (to console) report(sentence string, err error) error {
	if err == nil {
		_, err = fmt.Fprintln(to.progress, sentence)
	}
	return err
}
