package testkit

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Authority is a private certificate authority.
type Authority struct {
	// File holds its own certificate.
	File string
	// RedisOptions is the query of a Redis URL that trusts it, and shows a client certificate that it signed.
	RedisOptions string

	own    *x509.Certificate
	key    *ecdsa.PrivateKey
	client *tls.Config
}

// NewAuthority makes an authority whose files last as long as the test.
func NewAuthority(t testing.TB) *Authority {
	t.Helper()
	a := &Authority{key: Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)), own: &x509.Certificate{
		Subject: pkix.Name{CommonName: rand.Text()}, NotAfter: time.Now().Add(time.Hour),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}}
	a.File = WritePEM(t, "CERTIFICATE", Must(x509.CreateCertificate(rand.Reader, a.own, a.own, a.key.Public(), a.key)))
	certFile, keyFile := a.Issue(t, "client")
	a.RedisOptions = url.Values{"tls_ca": {a.File}, "tls_cert": {certFile}, "tls_key": {keyFile}}.Encode()
	a.client = &tls.Config{Certificates: []tls.Certificate{Must(tls.LoadX509KeyPair(certFile, keyFile))}, InsecureSkipVerify: true}
	return a
}

// Issue signs a certificate for one name or address.
func (a *Authority) Issue(t testing.TB, name string) (certFile, keyFile string) {
	t.Helper()
	leaf := &x509.Certificate{Subject: pkix.Name{CommonName: name}, NotAfter: a.own.NotAfter, DNSNames: []string{name}}
	if address := net.ParseIP(name); address != nil {
		leaf.DNSNames, leaf.IPAddresses = nil, []net.IP{address}
	}
	key := Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	return WritePEM(t, "CERTIFICATE", Must(x509.CreateCertificate(rand.Reader, leaf, a.own, key.Public(), a.key))),
		WritePEM(t, "PRIVATE KEY", Must(x509.MarshalPKCS8PrivateKey(key)))
}

// WritePEM returns the name of a new file that holds one block.
func WritePEM(t testing.TB, kind string, der []byte) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "block.pem")
	Check(t, os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
	return file
}
