// Package fault defines the errors that users are shown: a stable code and a message in plain words.
package fault

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"golang.org/x/time/rate"

	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// Code names a kind of error. Programs rely on these values.
type Code string

// The codes that the server gives or acts on. A room's refusals have a few more, and docs/api.md lists them all.
const (
	BadRequest      Code = "bad_request"
	Closed          Code = "closed"
	Conflict        Code = "conflict"
	Forbidden       Code = "forbidden"
	Full            Code = "full"
	IllegalMove     Code = "illegal_move"
	Internal        Code = "internal"
	Locked          Code = "locked"
	NotFound        Code = "not_found"
	RateLimited     Code = "rate_limited"
	Removed         Code = "removed"
	RolledBack      Code = "rolled_back"
	Sealed          Code = "sealed"
	TooLarge        Code = "too_large"
	Unauthorized    Code = "unauthorized"
	Unavailable     Code = "unavailable"
	UpgradeRequired Code = "upgrade_required"
	WrongMethod     Code = "method_not_allowed"
)

// Error is safe to send to the user.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// New makes an Error, formatting its message as fmt.Sprintf does.
func New(code Code, format string, args ...any) *Error {
	return &Error{code, fmt.Sprintf(format, args...)}
}

// Public returns what a user is told of an error. Unless it is their own doing, it is logged too.
func Public(err error) *Error {
	if known := Known(err); known != nil {
		return known
	}
	level, told := slog.LevelError, New(Internal, "the server met damaged data or a fault of its own, and its log says which")
	switch {
	case errors.Is(err, store.ErrNewer):
		told = New(Unavailable, "a newer version of Aces Up made this, and this server cannot open it until it is upgraded")
	case errors.Is(err, store.ErrFailed), errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		level, told = slog.LevelWarn, Outage(err)
	}
	if failureLogs[level].Allow() {
		slog.Log(context.Background(), level, "request failed", "error", err)
	}
	return told
}

// failureLogs keeps an outage, which fails every request alike, from filling the disk or hiding worse errors.
var failureLogs = map[slog.Level]*rate.Limiter{slog.LevelWarn: rate.NewLimiter(1, 20), slog.LevelError: rate.NewLimiter(1, 20)}

// Outage is what users are told of a store that failed.
func Outage(err error) *Error {
	if errors.Is(err, store.ErrFull) {
		return New(Unavailable, "the server’s disk is full, so no move can be saved until its operator makes room")
	}
	return New(Unavailable, "the server cannot reach its storage just now: try again in a moment")
}

// Known returns the Error or the room's refusal inside err, or nil.
func Known(err error) *Error {
	if refusal, ok := errors.AsType[*room.Refusal](err); ok {
		return &Error{Code(refusal.Code), refusal.Message}
	}
	known, _ := errors.AsType[*Error](err)
	return known
}

// Is reports whether err is known, and has the code.
func Is(err error, code Code) bool {
	known := Known(err)
	return known != nil && known.Code == code
}
