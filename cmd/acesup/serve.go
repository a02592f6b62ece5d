package main

import (
	"context"

	"github.com/acesup/acesup/server"
)

type serveCommand struct {
	Addr           string   `env:"ACESUP_ADDR" default:"127.0.0.1:8080" help:"Where to listen."`
	Redis          string   `env:"ACESUP_REDIS" placeholder:"URL" help:"Redis URL. Without it the embedded store is used."`
	Data           string   `env:"ACESUP_DATA" placeholder:"FOLDER" help:"The embedded store's folder. Default: acesup in your data folder."`
	BaseURL        string   `env:"ACESUP_BASE_URL" placeholder:"URL" help:"The public URL, which may include a path. Default: from each request."`
	TrustedProxies []string `env:"ACESUP_TRUSTED_PROXIES" placeholder:"CIDR" help:"Proxies whose forwarding headers are believed."`
	RateLimit      bool     `env:"ACESUP_RATE_LIMIT" default:"true" help:"Set to false to lift the limits by address and player, for load tests."`
}

func (c *serveCommand) Run(ctx context.Context, to console) error {
	return server.Serve(ctx, server.Config{
		Addr:           c.Addr,
		Redis:          c.Redis,
		Data:           c.Data,
		BaseURL:        c.BaseURL,
		TrustedProxies: c.TrustedProxies,
		NoRateLimit:    !c.RateLimit,
	}, to.out)
}
