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
	fault.Full:            http.StatusConflict,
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

// explain returns the status of an error, and its message with the capital and full stop that a page needs.
// With no error they are 200 and nothing.
func explain(err error) (status int, sentence string) {
	if err == nil {
		return http.StatusOK, ""
	}
	reason := fault.Public(err)
	first, size := utf8.DecodeRuneInString(reason.Message)
	return cmp.Or(statuses[reason.Code], http.StatusBadRequest), string(unicode.ToUpper(first)) + reason.Message[size:] + "."
}

// fail answers a program with JSON and a person with a page.
func (c *call) fail(err error) {
	reason := fault.Public(err)
	status, sentence := explain(reason)
	if reason.Code == fault.RateLimited {
		c.w.Header().Set("Retry-After", "1")
	}
	if strings.HasPrefix(c.URL.Path, "/api/") {
		writeJSON(c.w, status, reason)
	} else {
		_ = c.render(status, views.Problem(c.page(cmp.Or(titles[reason.Code], "That did not work"), ""), sentence))
	}
}

// bodyError explains a failure to read a request's body.
func bodyError(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return fault.New(fault.TooLarge, "a request can have at most %d bytes", maxBodyBytes)
	}
	return fault.New(fault.BadRequest, "the request could not be read")
}
