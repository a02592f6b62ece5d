package web

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/klauspost/compress/gzhttp"
	qr "github.com/piglig/go-qr"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/views"
)

// call is one request and the ways to answer it. Most of those take the error of the work that
// came before, and return it instead of answering if there is one.
type call struct {
	*router
	*http.Request
	w http.ResponseWriter
	// ctx ends at the request's time limit.
	ctx context.Context
	// identified sets the rest. The visitor is the zero Player for a stranger.
	visitor       players.Player
	token, cookie string
}

// form wraps a route that reads a posted form, and needs its visitor.
func form(handle route) route {
	return identified(func(c *call) error {
		if err := c.ParseForm(); err != nil {
			return bodyError(err)
		}
		// Another tab may have linked the browser to someone else since the page was drawn.
		if c.PostForm.Has("as") && c.visitor.ID != "" && c.PostForm.Get("as") != c.visitor.ID {
			return fault.New(fault.Forbidden, "this browser now plays as someone else than that page showed, so nothing was changed")
		}
		return handle(c)
	})
}

// readJSON takes an empty body for an empty object.
func (c *call) readJSON(into any) error {
	body, err := io.ReadAll(c.Body)
	if err != nil {
		return bodyError(err)
	}
	if len(bytes.TrimSpace(body)) == 0 {
		return nil
	}
	return protocol.Decode(body, into)
}

// number reads a whole number from the form or query, or returns the fallback if there is none.
func (c *call) number(field string, fallback, least, most int64) (int64, error) {
	text := strings.TrimSpace(c.FormValue(field))
	if text == "" {
		return fallback, nil
	}
	value, err := strconv.ParseInt(text, 10, 64)
	if err != nil || value < least || value > most {
		return 0, fault.New(fault.BadRequest, "%s must be a number from %d to %d", field, least, most)
	}
	return value, nil
}

// countNewRoom refuses an address that has made too many rooms.
func (c *call) countNewRoom() error { return c.limits.Rooms.Take(c.site.client(c.Request)) }

// link returns the full public URL of one of the app's paths.
func (c *call) link(path string) string { return c.site.linkOrigin(c.Request) + c.site.path + path }

// page describes a page. An empty description gives the site's own.
func (c *call) page(title, description string) views.Page {
	return views.Page{
		Base:        c.site.path,
		Assets:      c.site.path + "/static/" + c.assets.version,
		URL:         c.link(c.URL.EscapedPath()),
		Origin:      c.site.linkOrigin(c.Request),
		Path:        c.URL.Path,
		Title:       title,
		Description: cmp.Or(description, "Race your friends on the same deal of Aces Up, the four-pile solitaire. No account needed."),
		BackupDays:  c.site.BackupDays,
	}
}

// compressed wraps a handler in gzip. The library's quick zstd makes these small files a tenth larger.
// Its options are constants, so making it cannot fail.
var compressed, _ = gzhttp.NewWrapper(gzhttp.EnableZstd(false), gzhttp.CompressionLevel(7))

// quicklyCompressed is for a page so long that compressing it well takes longer than sending the difference.
var quicklyCompressed, _ = gzhttp.NewWrapper(gzhttp.EnableZstd(false), gzhttp.CompressionLevel(2))

func (c *call) render(status int, page templ.Component) error {
	return c.renderBy(compressed, status, page)
}

func (c *call) renderBy(compress func(http.Handler) http.HandlerFunc, status int, page templ.Component) error {
	compress(templ.Handler(page, templ.WithStatus(status))).ServeHTTP(c.w, c.Request)
	return nil
}

// redirect sends the browser to one of the app's own paths.
func (c *call) redirect(to string, err error) error {
	if err == nil {
		http.Redirect(c.w, c.Request, c.site.path+to, http.StatusSeeOther)
	}
	return err
}

// enter sends the browser to a room.
func (c *call) enter(codes live.Codes, err error) error { return c.redirect(pathInto(codes), err) }

func (c *call) answer(status int, value any, err error) error {
	if err == nil {
		writeJSON(c.w, status, value)
	}
	return err
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(protocol.Encode(value), '\n'))
}

// drawQR answers with a QR code of one of the app's paths.
func (c *call) drawQR(path string, err error) error {
	if err != nil {
		return err
	}
	code, err := qr.EncodeText(c.link(path), qr.Medium)
	if err != nil {
		return err
	}
	const moduleSize, quietZone = 8, 32
	picture, err := code.ToSVGBytes(qr.NewQrCodeImgConfig(moduleSize, quietZone, qr.WithOptimalSVG()))
	if err == nil {
		c.w.Header().Set("Content-Type", "image/svg+xml")
		_, _ = c.w.Write(picture)
	}
	return err
}
