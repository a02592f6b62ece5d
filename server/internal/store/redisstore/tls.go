package redisstore

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

// tlsLink holds the TLS options that go-redis's URLs lack.
type tlsLink struct {
	// roots is nil for the system's.
	roots             *x509.CertPool
	certFile, keyFile string
	// These say how far any connection has got. Redis gives no reason when it hangs up.
	answered, askedForCertificate atomic.Bool
}

// takeTLSOptions removes its options from the URL. It returns nil if that is not for TLS.
func takeTLSOptions(address *url.URL) (*tlsLink, error) {
	query := address.Query()
	take := func(name string) string {
		defer query.Del(name)
		return query.Get(name)
	}
	caFile, certFile, keyFile := take("tls_ca"), take("tls_cert"), take("tls_key")
	switch {
	case address.Scheme != "rediss" && caFile+certFile+keyFile != "":
		return nil, errors.New("tls_ca, tls_cert and tls_key need a URL that begins rediss")
	case address.Scheme != "rediss":
		return nil, nil
	case certFile == "" && keyFile != "":
		return nil, errors.New("tls_key needs tls_cert")
	}
	address.RawQuery = query.Encode()
	l := &tlsLink{certFile: certFile, keyFile: cmp.Or(keyFile, certFile)}
	if caFile != "" {
		text, err := os.ReadFile(caFile)
		if err != nil {
			return nil, fmt.Errorf("tls_ca: %w", err)
		}
		if l.roots = x509.NewCertPool(); !l.roots.AppendCertsFromPEM(text) {
			return nil, fmt.Errorf("tls_ca: %s holds no PEM certificate", caFile)
		}
	}
	_, err := l.ownCertificate()
	return l, err
}

// ownCertificate is read for each connection, so that a renewed one needs no restart.
func (l *tlsLink) ownCertificate() (*tls.Certificate, error) {
	if l.certFile == "" {
		return &tls.Certificate{}, nil
	}
	pair, err := tls.LoadX509KeyPair(l.certFile, l.keyFile)
	if err != nil {
		return nil, fmt.Errorf("tls_cert and tls_key: %w", err)
	}
	return &pair, nil
}

// dialer accepts a certificate for the host that it dials, or for any host that the URL lists. Sentinels and
// clusters give bare addresses by default, while their certificates hold names. It is nil for a plain connection.
func (l *tlsLink) dialer(parsed *tls.Config, timeout time.Duration, listed []string) func(context.Context, string, string) (net.Conn, error) {
	if l == nil {
		return nil
	}
	var names []string
	// go-redis empties the name for tls_verify_node_host, which asks for the dialled host alone.
	if parsed.ServerName != "" {
		for _, address := range listed {
			names = append(names, hostOf(address))
		}
	}
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		config, host := parsed.Clone(), hostOf(address)
		if net.ParseIP(host) == nil {
			config.ServerName = host
		}
		config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
			l.askedForCertificate.Store(true)
			return l.ownCertificate()
		}
		// The standard check knows only one name, so VerifyConnection takes its place.
		config.InsecureSkipVerify = true
		config.VerifyConnection = func(state tls.ConnectionState) error {
			if l.answered.Store(true); parsed.InsecureSkipVerify {
				return nil
			}
			return l.verify(state.PeerCertificates, host, names)
		}
		return redis.NewDialer(&redis.Options{DialTimeout: timeout, TLSConfig: config})(ctx, network, address)
	}
}

func (l *tlsLink) verify(chain []*x509.Certificate, host string, otherNames []string) error {
	options := x509.VerifyOptions{DNSName: host, Roots: l.roots, Intermediates: x509.NewCertPool()}
	for _, intermediate := range chain[1:] {
		options.Intermediates.AddCert(intermediate)
	}
	if i := slices.IndexFunc(otherNames, func(name string) bool { return chain[0].VerifyHostname(name) == nil }); i >= 0 {
		options.DNSName = otherNames[i]
	}
	if _, err := chain[0].Verify(options); err != nil {
		return &tls.CertificateVerificationError{UnverifiedCertificates: chain, Err: err}
	}
	return nil
}

func (l *tlsLink) explain(err error) error {
	var cure string
	switch {
	case errors.As(err, new(x509.UnknownAuthorityError)):
		cure = "Give the authority that signed Redis's certificate in the URL, as tls_ca=FILE"
	case errors.As(err, new(x509.HostnameError)):
		cure = "List each host in the URL by the name in its certificate"
	case wasHungUpOn(err) && l.askedForCertificate.Load() && l.certFile == "":
		cure = "Redis asks for a client certificate. Give one in the URL, as tls_cert=FILE&tls_key=FILE"
	case wasHungUpOn(err) && l.askedForCertificate.Load():
		cure = "Redis refused the client certificate. It must be in date, and signed by Redis's tls-ca-cert-file"
	case !l.answered.Load() && (errors.Is(err, context.DeadlineExceeded) || errors.As(err, new(tls.RecordHeaderError))):
		cure = "Nothing answered in TLS. If that port is a plain one, begin the URL with redis, not rediss"
	default:
		return err
	}
	return fmt.Errorf("%w\n%s", err, cure)
}

func hostOf(address string) string {
	host, _, _ := net.SplitHostPort(address)
	return host
}
