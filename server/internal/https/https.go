// Package https gets and renews a site's certificate by ACME, and says why when the site cannot be reached.
package https

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/caddyserver/certmagic"
	"go.uber.org/zap"
)

// Options say which certificate to keep, and where it comes from.
type Options struct {
	Domain Domain
	// Folder keeps the certificate, its key and the account.
	Folder string
	// Plain and Secure are where the caller listens for HTTP and HTTPS.
	Plain, Secure netip.AddrPort
	// PublicPlainPort is where the authority asks for HTTP. Zero means 80.
	PublicPlainPort int
	// Directory is the authority's ACME URL. Empty means Let's Encrypt.
	Directory string
	// RootsFile holds the certificates to trust for Directory. Empty means the system's.
	RootsFile string
	// Resolver is a DNS server's address. Empty means the system's.
	Resolver string
	// CheckEvery is how often renewal is considered. Zero means every ten minutes.
	CheckEvery time.Duration
	Log        *slog.Logger
}

// Keeper keeps one certificate in date.
type Keeper struct {
	options Options
	cache   *certmagic.Cache
	config  *certmagic.Config
	issuer  *certmagic.ACMEIssuer
	prober  *prober
	holding atomic.Bool
}

// New loads the certificate if the folder has one. It sends nothing. Call Close when done.
func New(ctx context.Context, options Options) (*Keeper, error) {
	roots, err := readRoots(options.RootsFile)
	if err != nil {
		return nil, fmt.Errorf("--acme-ca: %w", err)
	}
	if _, _, err := net.SplitHostPort(options.Resolver); err != nil && options.Resolver != "" {
		options.Resolver = net.JoinHostPort(options.Resolver, "53")
	}
	options.PublicPlainPort = cmp.Or(options.PublicPlainPort, certmagic.HTTPChallengePort)
	k := &Keeper{options: options, prober: &prober{options: options}}
	// The library's own log is for those who know ACME. Its failures come to report as events.
	quiet := zap.NewNop()
	k.cache = certmagic.NewCache(certmagic.CacheOptions{
		GetConfigForCert:   func(certmagic.Certificate) (*certmagic.Config, error) { return k.config, nil },
		RenewCheckInterval: options.CheckEvery,
		Logger:             quiet,
	})
	k.config = certmagic.New(k.cache, certmagic.Config{
		Storage:           storage{&certmagic.FileStorage{Path: options.Folder}, options.Log},
		DefaultServerName: options.Domain.Name,
		OCSP:              certmagic.OCSPConfig{DisableStapling: true},
		OnEvent:           k.report,
		Logger:            quiet,
	})
	// Finding these ports taken, the library leaves the challenges to the caller's listeners.
	k.issuer = certmagic.NewACMEIssuer(k.config, certmagic.ACMEIssuer{
		CA: options.Directory, TrustedRoots: roots, Resolver: options.Resolver, Agreed: true, Logger: quiet,
		ListenHost: options.Secure.Addr().String(), AltHTTPPort: int(options.Plain.Port()), AltTLSALPNPort: int(options.Secure.Port()),
	})
	k.config.Issuers = []certmagic.Issuer{k.issuer}
	if err := k.load(ctx); err != nil && !errors.Is(err, fs.ErrNotExist) {
		k.Close()
		advice := "To get a new one, delete that folder"
		if errors.Is(err, fs.ErrPermission) {
			advice = "If another user ran the server before, give that folder to this one"
		}
		return nil, fmt.Errorf("cannot read the certificate in %s: %w\n%s", options.Folder, err, advice)
	}
	return k, nil
}

// storage logs failed writes, for which the library has no event.
type storage struct {
	*certmagic.FileStorage
	log *slog.Logger
}

func (s storage) Store(ctx context.Context, key string, value []byte) error {
	err := s.FileStorage.Store(ctx, key, value)
	if err != nil {
		s.log.Error("cannot save to the certificate's folder", "error", err)
	}
	return err
}

func readRoots(file string) (*x509.CertPool, error) {
	if file == "" {
		return nil, nil
	}
	text, err := os.ReadFile(file)
	roots := x509.NewCertPool()
	if err == nil && !roots.AppendCertsFromPEM(text) {
		err = fmt.Errorf("%s holds no PEM certificate", file)
	}
	return roots, err
}

func (k *Keeper) load(ctx context.Context) error {
	_, err := k.config.CacheManagedCertificate(ctx, k.options.Domain.Name)
	k.holding.Store(err == nil)
	return err
}

// HasCertificate reports whether HTTPS can be served.
func (k *Keeper) HasCertificate() bool { return k.holding.Load() }

// pauseAfterRefusal keeps within Let's Encrypt's limit of five failed validations an hour.
const pauseAfterRefusal = 20 * time.Minute

// Obtain returns once there is a certificate. It logs the cause of each failure and tries again, for up to
// 30 days. Both listeners must be serving. From then on the certificate is renewed until Close.
func (k *Keeper) Obtain(ctx context.Context) error {
	if k.HasCertificate() {
		// The first regular check would come too late for one that ran out while the server was stopped.
		return k.cache.RenewManagedCertificates(ctx)
	}
	err := k.config.ObtainCertAsync(ctx, k.options.Domain.Name)
	// The library gives up when the authority's trial run passes and the real order then fails, which may not last.
	for errors.As(err, new(certmagic.ErrNoRetry)) {
		select {
		case <-time.After(pauseAfterRefusal):
			err = k.config.ObtainCertAsync(ctx, k.options.Domain.Name)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if err != nil {
		return fmt.Errorf("cannot get a certificate, or keep it in %s: %w", k.options.Folder, err)
	}
	return k.load(ctx)
}

// WarnIfUnreachable logs what is wrong with the way to the site. A certificate needs only one of the ports, and outlives a change of address.
func (k *Keeper) WarnIfUnreachable(ctx context.Context) {
	for _, fault := range k.prober.faults(ctx) {
		if ctx.Err() == nil {
			k.options.Log.Warn("this server cannot reach itself by its name, so visitors may not either. " + fault)
		}
	}
}

func (k *Keeper) report(ctx context.Context, event string, data map[string]any) error {
	switch log := k.options.Log.With("domain", k.options.Domain.Name); {
	case event == "cert_obtained":
		log.Info("got a certificate", "renewal", data["renewal"])
	case event == "cert_failed" && ctx.Err() == nil:
		failure, _ := data["error"].(error)
		for _, cause := range k.causesOf(ctx, failure) {
			log.Error("cannot get a certificate, and will try again. "+cause, "renewal", data["renewal"], "error", failure)
		}
	}
	return nil
}

// Close stops renewal. It does not wait, since a check may be waiting for the authority.
func (k *Keeper) Close() { go k.cache.Stop() }

// TLS returns the settings for the HTTPS listener.
func (k *Keeper) TLS() *tls.Config {
	config := k.config.TLSConfig()
	config.NextProtos = append([]string{"h2", "http/1.1"}, config.NextProtos...)
	config.GetConfigForClient = func(hello *tls.ClientHelloInfo) (*tls.Config, error) {
		for _, protocol := range hello.SupportedProtos {
			k.prober.noteArrival(protocol)
		}
		return nil, nil
	}
	return config
}

// Redirect returns the handler for plain HTTP. It answers the authority, passes health checks to the app, and sends all else to HTTPS.
func (k *Keeper) Redirect(app http.Handler) http.Handler {
	return k.issuer.HTTPChallengeHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		k.prober.noteArrival(r.URL.RawQuery)
		w.Header().Set("Connection", "close")
		switch {
		case r.URL.Path == "/healthz" || r.URL.Path == "/readyz" && k.HasCertificate():
			app.ServeHTTP(w, r)
		case !k.HasCertificate():
			http.Error(w, "Aces Up is still getting its certificate. If this lasts, the server's log says why.", http.StatusServiceUnavailable)
		default:
			// The slash keeps an odd request from adding to the host's name.
			http.Redirect(w, r, k.options.Domain.Origin()+"/"+strings.TrimPrefix(r.URL.RequestURI(), "/"), http.StatusPermanentRedirect)
		}
	}))
}
