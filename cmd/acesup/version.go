package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/alecthomas/kong"
)

// version is set by cmd/dist. Other builds have the one that Go takes from the module or the checkout.
var version string

type versionFlag bool

// BeforeReset runs before any variable is read, so that a bad setting cannot hide the version.
func (versionFlag) BeforeReset(parser *kong.Kong) error {
	name := version
	if build, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = build.Main.Version
	}
	_, err := fmt.Fprintf(parser.Stdout, "acesup %s (%s, %s/%s)\n", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	if err == nil {
		parser.Exit(0)
	}
	return err
}
