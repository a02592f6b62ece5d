package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/server/internal/https"
	"github.com/acesup/acesup/server/internal/web"
)

// HTTPS holds the settings for a certificate that the server gets and renews itself, by ACME.
type HTTPS struct {
	// Domain is the site's name, with its public port if that is not 443. Giving one accepts the authority's terms.
	Domain string
	// Addr is where to listen. If it is empty, that is the public port on every interface.
	Addr string
	// Directory is the authority's ACME URL. If it is empty, Let's Encrypt is used.
	Directory string
	// RootsFile holds the PEM certificates to trust for Directory. If it is empty, the system's are.
	RootsFile string
	// HTTPPort is the public port on which the authority asks for HTTP. If it is zero, that is 80.
	HTTPPort uint16
	// Resolver is the address of the DNS server to ask. If it is empty, the system's is.
	Resolver string
}

// frontend holds the listeners that visitors reach, and knows their public address.
type frontend struct {
	site  web.Site
	reach *network
	plain net.Listener
	// secure and keeper are nil without a domain.
	secure net.Listener
	keeper *https.Keeper
}

func openFrontend(ctx context.Context, config Config) (*frontend, error) {
	domain, baseURL, err := publicAddress(config)
	if err != nil {
		return nil, err
	}
	f := &frontend{}
	if f.site, err = web.NewSite(baseURL, config.TrustedProxies); err != nil {
		return nil, err
	}
	if domain.Name != "" && !strings.HasPrefix(f.site.BaseURL()+"/", domain.Origin()+"/") {
		return nil, fmt.Errorf("with this --domain, --base-url must begin %s, or be left out", domain.Origin())
	}
	if f.plain, err = listen(ctx, config.Addr, "--addr", 8080); err != nil {
		return nil, err
	}
	f.reach = networkOf(f.plain.Addr())
	f.site = f.site.OnNetwork(f.reach.address)
	if domain.Name != "" {
		if err := f.addHTTPS(ctx, config, domain); err != nil {
			f.close()
			return nil, err
		}
	}
	return f, nil
}

// publicAddress returns the zero Domain if there is none.
func publicAddress(config Config) (domain https.Domain, baseURL string, err error) {
	switch settings := config.HTTPS; {
	case settings == HTTPS{}:
		return domain, config.BaseURL, nil
	case settings.Domain == "":
		return domain, "", errors.New("--https-addr and the --acme flags need --domain")
	case settings.Directory != "" && !isHTTPSURL(settings.Directory):
		return domain, "", fmt.Errorf("--acme-directory %q is not a URL such as https://ca.example.com/directory", settings.Directory)
	}
	domain, err = https.ParseDomain(config.HTTPS.Domain)
	return domain, cmp.Or(strings.TrimSpace(config.BaseURL), domain.Origin()), err
}

func isHTTPSURL(text string) bool {
	address, err := url.Parse(text)
	return err == nil && address.Scheme == "https" && address.Host != ""
}

func (f *frontend) addHTTPS(ctx context.Context, config Config, domain https.Domain) (err error) {
	settings := config.HTTPS
	if f.secure, err = listen(ctx, cmp.Or(settings.Addr, fmt.Sprint(":", domain.Port)), "--https-addr", 8443); err != nil {
		return err
	}
	f.keeper, err = https.New(ctx, https.Options{
		Domain: domain, Folder: filepath.Join(config.folder(), "https"), Log: slog.Default(),
		Plain: f.reach.listening, Secure: networkOf(f.secure.Addr()).listening, PublicPlainPort: int(settings.HTTPPort),
		Directory: settings.Directory, RootsFile: settings.RootsFile, Resolver: settings.Resolver,
	})
	return err
}

// serve starts its work in the group. If the greeting could not yet give the site's address, it writes that to out.
func (f *frontend) serve(ctx context.Context, group *errgroup.Group, app http.Handler, out io.Writer) {
	if f.keeper == nil {
		group.Go(func() error { return serveHTTP(ctx, f.plain, app) })
		return
	}
	group.Go(func() error { return serveHTTP(ctx, f.plain, f.keeper.Redirect(app)) })
	group.Go(func() error { return serveHTTP(ctx, tls.NewListener(f.secure, f.keeper.TLS()), app) })
	group.Go(func() error {
		isFirst := !f.keeper.HasCertificate()
		if err := f.keeper.Obtain(ctx); err != nil {
			return unlessStopped(ctx, err)
		}
		if isFirst {
			_, _ = io.WriteString(out, f.running())
		}
		f.keeper.WarnIfUnreachable(ctx)
		return nil
	})
}

func unlessStopped(ctx context.Context, err error) error {
	select {
	case <-ctx.Done():
		return nil
	default:
		return err
	}
}

func (f *frontend) close() {
	_ = f.plain.Close()
	if f.secure != nil {
		_ = f.secure.Close()
	}
	if f.keeper != nil {
		f.keeper.Close()
	}
}
