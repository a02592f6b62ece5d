package web

import (
	"cmp"
	"errors"
	"net/http"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/views"
)

var statuses = map[fault.Code]int{
	fault.Unauthorized:    http.StatusUnauthorized,
	fault.Forbidden:       http.StatusForbidden,
	fault.Sealed:          http.StatusForbidden,
	fault.Closed:          http.StatusGone,
	fault.NotFound:        http.StatusNotFound,
	fault.WrongMethod:     http.StatusMethodNotAllowed,
	fault.TooLarge:        http.StatusRequestEntityTooLarge,
	fault.UpgradeRequired: http.StatusUpgradeRequired,
	fault.RateLimited:     http.StatusTooManyRequests,
	fault.Internal:        http.StatusInternalServerError,
	fault.Unavailable:     http.StatusServiceUnavailable,
}

var titles = map[fault.Code]string{
	fault.NotFound: "Nothing on the table",
	fault.Sealed:   "No peeking yet",
	fault.Closed:   "That game has closed",
}

var errForeignOrigin = fault.New(fault.Forbidden,
	"this request came from another site; behind a proxy, pass the Host header on or set --base-url")

func statusOf(reason *fault.Error) int { return cmp.Or(statuses[reason.Code], http.StatusBadRequest) }

// fail answers a program with JSON and a person with a page.
func (h *handler) fail(w http.ResponseWriter, r *http.Request, err error) {
	reason := fault.Public(err)
	if reason.Code == fault.RateLimited {
		w.Header().Set("Retry-After", "1")
	}
	if strings.HasPrefix(r.URL.Path, "/api/") {
		writeFault(w, reason)
		return
	}
	render(w, r, statusOf(reason), views.Problem(h.page(r, cmp.Or(titles[reason.Code], "That did not work")), sentence(reason)))
}

func writeFault(w http.ResponseWriter, reason *fault.Error) { writeJSON(w, statusOf(reason), reason) }

// sentence gives a message the capital and full stop that a page needs.
func sentence(reason *fault.Error) string {
	first, size := utf8.DecodeRuneInString(reason.Message)
	return string(unicode.ToUpper(first)) + reason.Message[size:] + "."
}

// bodyError explains a failure to read a request's body.
func bodyError(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return fault.New(fault.TooLarge, "a request can have at most %d bytes", maxBodyBytes)
	}
	return fault.New(fault.BadRequest, "the request could not be read")
}
