//go:build integration

package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"go.yaml.in/yaml/v3"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// compose is the part of docker-compose.yml that can be run without Docker.
type compose struct {
	Configs map[string]struct{ File, Content string }
}

// proxyFiles returns the files that docker-compose.yml gives nginx, with loopback addresses in place of the containers'.
func proxyFiles(t *testing.T, address string, first, second *program) map[string]string {
	const root = "../../.."
	var c compose
	Check(t, yaml.Unmarshal(Must(os.ReadFile(filepath.Join(root, "docker-compose.yml"))), &c))
	local := strings.NewReplacer("app1:8080", first.address(), "app2:8080", second.address(), "listen 8080", "listen "+address)
	return map[string]string{
		"nginx.conf":  string(Must(os.ReadFile(filepath.Join(root, c.Configs["nginx"].File)))),
		"nodes.conf":  local.Replace(c.Configs["nodes"].Content),
		"listen.conf": local.Replace(c.Configs["listen"].Content),
	}
}

// startNginx runs the real nginx on the files, in a folder of its own, until it is stopped or the test ends.
func startNginx(t *testing.T, address string, files map[string]string) (stop func()) {
	folder := t.TempDir()
	for name, content := range files {
		if name == "nodes.conf" {
			// Only root may write where nginx keeps these by default.
			for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
				content += kind + "_temp_path " + kind + ";\n"
			}
		}
		Check(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	path, err := exec.LookPath("nginx")
	if err != nil {
		path = "/usr/sbin/nginx"
	}
	nginx := exec.CommandContext(t.Context(), path, "-p", folder, "-c", filepath.Join(folder, "nginx.conf"),
		"-e", "stderr", "-g", "daemon off; master_process off; pid nginx.pid;")
	nginx.Stderr = t.Output()
	if err := nginx.Start(); err != nil {
		t.Fatalf("%v: `make test` installs it", err)
	}
	t.Cleanup(func() { Kill(nginx) })
	Eventually(t, "nginx listens", func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", address)
		return err == nil && conn.Close() == nil
	})
	return func() { Kill(nginx) }
}

// addTLS borrows the certificate of Go's test servers.
func addTLS(files map[string]string, address string) {
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	pair := lender.TLS.Certificates[0]
	files["cert.pem"] = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: pair.Certificate[0]}))
	files["key.pem"] = string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: Must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey))}))
	files["listen.conf"] = fmt.Sprintf("listen %s ssl;\nssl_certificate cert.pem;\nssl_certificate_key key.pem;\n", address)
}

func TestTheComposeProxyServesARaceWhileEitherNodeIsDown(t *testing.T) {
	t.Parallel()
	backend, address := NewBackend(t, "redis"), FreeAddress(t)
	first, second := serve(t, backend, "--trusted-proxies", "127.0.0.1"), serve(t, backend, "--trusted-proxies", "127.0.0.1")
	startNginx(t, address, proxyFiles(t, address, first, second))
	site := API{URL: "http://" + address}

	room, ann, bob := duel(t, site, site)
	forged := ann.Header("X-Forwarded-Host", "forged.example", "X-Forwarded-Proto", "https")
	site.Do(t, http.MethodGet, "/r/"+room.Code, forged, "").Want(t, http.StatusOK, site.URL+"/r/"+room.Code).Without(t, "forged")

	first.terminate()
	site.Sit(t, ann.Player, room.Code).Play(1, 1, winning[:20]...)
	first.restart()
	second.kill()
	Eventually(t, "nginx tries the first node again", func() bool { return site.Get(t, stranger, "/readyz").Status == http.StatusOK })
	finishDuel(t, site, site.Sit(t, ann.Player, room.Code), site.Sit(t, bob.Player, room.Code), 20)
}

func TestARaceBehindNginxWithTLSUnderASubPath(t *testing.T) {
	backend, address := NewBackend(t, "redis"), FreeAddress(t)
	home := "https://" + address + "/aces"
	files := proxyFiles(t, address, serve(t, backend, "--base-url", home), serve(t, backend, "--base-url", home))
	addTLS(files, address)
	// The rest of the site is someone else's, so a link that forgets the sub-path fails.
	files["listen.conf"] += `location ~ "^/(?!aces(/|$))" { return 404; }`
	stop := startNginx(t, address, files)

	b := startBrowser(t, chromedp.IgnoreCertErrors)
	ann, invite := b.host(desktop, home, "Ann")
	Equal(t, strings.HasPrefix(invite, home+"/r/"), true)
	bob := b.join(phone, invite, "Bob")
	ann.click("#start")
	ann.play(1, winning[:10]...)

	// Neither is moving, and both see that Redis is away.
	ann.expectOutage("status of 503")
	bob.expectOutage("status of 503")
	backend.Redis.Kill()
	ann.sees("#connection", "Reconnecting")
	bob.sees("#connection", "Reconnecting")
	backend.Redis.Restart(t)
	ann.sees("#connection", "Live")
	bob.sees("#connection", "Live")

	ann.play(11, winning[10:]...)
	bob.seesCount("Ann", 0)
	bob.resign()
	ann.sees("#title", "You win")

	ann.expectConsole("ERR_CONNECTION")
	bob.expectConsole("ERR_CONNECTION")
	stop()
	files["nginx.conf"] = strings.Replace(files["nginx.conf"], "proxy_set_header Upgrade $http_upgrade;", "", 1)
	startNginx(t, address, files)
	ann.sees("#alert", "Upgrade")
}
