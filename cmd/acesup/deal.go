package main

import (
	"fmt"
	"strings"

	"github.com/acesup/acesup/engine"
)

type dealCommand struct {
	Seed []string `arg:"" help:"A deal number, a whole deck or any text. Several words are one seed."`
}

func (c *dealCommand) Run(to console) error {
	seed, err := engine.ParseSeed(strings.Join(c.Seed, " "))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(to.out, seed.Deck())
	return err
}
