package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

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

// configFor is config, with the progress of long work shown on a console.
func (f operatorFlags) configFor(to console) server.Config {
	config := f.config()
	config.Progress = to.progress
	return config
}

type exportCommand struct {
	operatorFlags
	SkipDamaged bool   `help:"Save all that is sound in a damaged store, and list what is left out."`
	File        string `arg:"" optional:"" default:"-" help:"Where to write. Default: standard output."`
}

func (c *exportCommand) Run(ctx context.Context, to console) error {
	export := server.Export
	if c.SkipDamaged {
		export = server.ExportUndamaged
	}
	if c.File == pipe {
		return to.report(export(ctx, c.configFor(to), to.out))
	}
	return to.report(replaceFile(c.File, func(file io.Writer) (string, error) { return export(ctx, c.configFor(to), file) }))
}

// replaceFile writes beside the file and then renames, so that a failure leaves the last backup whole.
// Only the owner can read the result, which holds the seeds of open dailies.
func replaceFile(path string, write func(io.Writer) (string, error)) (string, error) {
	if old, err := os.Lstat(path); err == nil && !old.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a plain file: name one, or leave it out to write to standard output", path)
	}
	// Windows and macOS take no notice of case.
	if strings.EqualFold(filepath.Base(path), "acesup.db") {
		return "", fmt.Errorf("%s is what an embedded store is called, and would be overwritten: name the backup something else", path)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.part")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	report, err := write(draft)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return "", err
	}
	return report, os.Rename(draft.Name(), path)
}

// withFile gives use the named file, or standard input.
func withFile(path string, use func(io.Reader) (string, error)) (string, error) {
	if path == pipe {
		return use(os.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	return use(file)
}

type importCommand struct {
	operatorFlags
	Merge bool   `help:"Allow a store that holds other data, and add only what it lacks."`
	File  string `arg:"" help:"What acesup export wrote, or - for standard input."`
}

func (c *importCommand) Run(ctx context.Context, to console) error {
	return to.report(withFile(c.File, func(file io.Reader) (string, error) { return server.Import(ctx, c.configFor(to), file, c.Merge) }))
}

type restoreCommand struct {
	operatorFlags
	File *string `arg:"" optional:"" help:"A backup or an export, or - for standard input. Default: the latest backup in the data folder."`
}

func (c *restoreCommand) Run(ctx context.Context, to console) error {
	restore := func(file io.Reader) (string, error) { return server.Restore(ctx, c.configFor(to), file) }
	if c.File == nil {
		return to.report(restore(nil))
	}
	return to.report(withFile(*c.File, restore))
}

type compactCommand struct{ operatorFlags }

func (c *compactCommand) Run(ctx context.Context, to console) error {
	return to.report(server.Compact(ctx, c.config()))
}

type renameCommand struct {
	operatorFlags
	Player string   `arg:"" help:"The player's ID. Give their name instead to be told it."`
	Name   []string `arg:"" optional:"" help:"The new name. Default: that of their avatar, such as Blue Fox."`
}

func (c *renameCommand) Run(ctx context.Context, to console) error {
	return to.report(server.Rename(ctx, c.config(), c.Player, strings.Join(c.Name, " ")))
}

type unlistCommand struct {
	operatorFlags
	Undo   bool   `help:"Put the player back, with all their results."`
	Player string `arg:"" help:"The player's ID. Give their name instead to be told it."`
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
