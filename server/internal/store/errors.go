package store

import (
	"errors"
	"fmt"
	"log/slog"

	"golang.org/x/time/rate"
)

var (
	// ErrNotFound means that there is no such log, record or member.
	ErrNotFound = errors.New("not found in the store")
	// ErrConflict means that a conditional write lost to another write.
	ErrConflict = errors.New("changed by another write")
	// ErrFull means that a write failed because the disk has no room.
	ErrFull = errors.New("the store is full")
	// ErrFailed marks a call that the store did not carry out. It may work if it is tried again.
	ErrFailed = errors.New("the store failed")
	// ErrNewer is the cause of an Unreadable that a later release wrote.
	ErrNewer = errors.New("a newer acesup wrote it, so upgrade this one")
)

// Unreadable is a record or log that the store holds and this program cannot make sense of.
// Trying again will not help.
type Unreadable struct {
	Key   string
	Cause error
}

func (u *Unreadable) Error() string { return fmt.Sprintf("%s cannot be read: %v", u.Key, u.Cause) }
func (u *Unreadable) Unwrap() error { return u.Cause }

// IsUnreadable reports whether err holds an Unreadable.
func IsUnreadable(err error) bool {
	_, found := errors.AsType[*Unreadable](err)
	return found
}

// UnlessMissing returns err, or nil if it is ErrNotFound.
func UnlessMissing(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// damageLogs keeps one record that is read again and again from filling the log.
var damageLogs = rate.NewLimiter(1, 20)

// UnlessDamaged returns err, unless it is of damaged data: that is logged, and passed over.
// Data that is merely newer is never passed over, since it is sound.
func UnlessDamaged(err error) error {
	if !IsUnreadable(err) || errors.Is(err, ErrNewer) {
		return err
	}
	if damageLogs.Allow() {
		slog.Error("damaged data was passed over", "error", err)
	}
	return nil
}
