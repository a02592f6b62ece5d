package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/acesup/acesup/server"
)

// storeFlags are shared by every command that opens the store.
type storeFlags struct {
	Redis string `env:"ACESUP_REDIS" placeholder:"URL" help:"A redis://, redis+sentinel:// or redis+cluster:// URL. Without it the embedded store is used."`
	Data  string `env:"ACESUP_DATA" placeholder:"FOLDER" help:"The embedded store's folder. Default: acesup in your data folder."`
}

func (f storeFlags) config() server.Config { return server.Config{Redis: f.Redis, Data: f.Data} }

type serveCommand struct {
	Addr string `env:"ACESUP_ADDR" placeholder:"ADDR" help:"Where to listen for HTTP. Default: 127.0.0.1:8080, or :80 with --domain."`
	storeFlags
	BaseURL        string   `env:"ACESUP_BASE_URL" placeholder:"URL" help:"The public URL, which may include a path. Default: from each request."`
	TrustedProxies []string `env:"ACESUP_TRUSTED_PROXIES" placeholder:"CIDR" help:"Proxies whose forwarding headers are believed."`
	RateLimit      bool     `env:"ACESUP_RATE_LIMIT" default:"true" help:"--rate-limit=false lifts the limits by address and player, and the check for inhuman pace, for load tests."`
	KeepPractice   lifetime `env:"ACESUP_KEEP_PRACTICE" default:"forever" help:"How long practice replays are kept, such as 30d or 12h. Their results always stay."`
	MetricsAddr    string   `env:"ACESUP_METRICS_ADDR" placeholder:"ADDR" help:"Where to serve Prometheus metrics, such as 127.0.0.1:9090. Default: nowhere."`
	LogFormat      string   `env:"ACESUP_LOG_FORMAT" default:"text" enum:"text,json" help:"How logs are written to standard error: text or json."`

	HTTPS httpsFlags `embed:"" group:"HTTPS"`
}

// httpsFlags has the fields of server.HTTPS.
type httpsFlags struct {
	Domain    string `env:"ACESUP_DOMAIN" placeholder:"NAME" help:"Serve HTTPS for this name, with a certificate that renews itself. This accepts the authority's terms."`
	Addr      string `name:"https-addr" env:"ACESUP_HTTPS_ADDR" placeholder:"ADDR" help:"Where to listen for HTTPS. Default: :443, or the port in --domain."`
	Directory string `name:"acme-directory" env:"ACESUP_ACME_DIRECTORY" placeholder:"URL" help:"The certificate authority's ACME directory. Default: Let's Encrypt's."`
	RootsFile string `name:"acme-ca" env:"ACESUP_ACME_CA" placeholder:"FILE" help:"The PEM certificates to trust for that directory. Default: the system's."`
	HTTPPort  uint16 `name:"acme-http-port" env:"ACESUP_ACME_HTTP_PORT" placeholder:"PORT" help:"The public port on which the authority asks for HTTP. Default: 80."`
	Resolver  string `name:"acme-resolver" env:"ACESUP_ACME_RESOLVER" placeholder:"ADDR" help:"The DNS server to ask for the domain and the authority. Default: the system's."`
}

func (c *serveCommand) addr() string {
	if c.HTTPS.Domain != "" {
		return cmp.Or(c.Addr, fmt.Sprint(":", cmp.Or(c.HTTPS.HTTPPort, 80)))
	}
	return cmp.Or(c.Addr, "127.0.0.1:8080")
}

// heapGrowth is how far the heap may grow between collections, in percent, unless GOGC says otherwise.
// Most of the heap is sockets and rooms that last, so Go's own 100 would nearly double what each costs.
const heapGrowth = 40

func (c *serveCommand) Run(ctx context.Context, to console) error {
	var logs slog.Handler = slog.NewTextHandler(to.progress, nil)
	if c.LogFormat == "json" {
		logs = slog.NewJSONHandler(to.progress, nil)
	}
	slog.SetDefault(slog.New(logs))
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(heapGrowth)
	}
	return server.Serve(ctx, server.Config{
		Addr:           c.addr(),
		HTTPS:          server.HTTPS(c.HTTPS),
		Redis:          c.Redis,
		Data:           c.Data,
		BaseURL:        c.BaseURL,
		TrustedProxies: c.TrustedProxies,
		NoRateLimit:    !c.RateLimit,
		KeepPractice:   time.Duration(c.KeepPractice),
		MetricsAddr:    c.MetricsAddr,
	}, to.out)
}

// lifetime is a duration that can also be given in days. Zero is for ever.
type lifetime time.Duration

func (l *lifetime) UnmarshalText(typed []byte) error {
	text := strings.ToLower(strings.Join(strings.Fields(string(typed)), ""))
	if text == "forever" || text == "" {
		*l = 0
		return nil
	}
	scale := time.Duration(1)
	if days, ok := strings.CutSuffix(text, "d"); ok {
		text, scale = days+"h", 24
	}
	// Zero is refused, since it could mean either never keep or never delete.
	span, err := time.ParseDuration(text)
	if err != nil || span <= 0 || span*scale/scale != span {
		return fmt.Errorf("%q is not a time such as 30d, 12h or forever", typed)
	}
	*l = lifetime(span * scale)
	return nil
}
