//go:build linux || darwin || freebsd

package metrics

import (
	"time"

	"golang.org/x/sys/unix"
)

func threadTime() time.Duration {
	var spent unix.Timespec
	// These systems all have this clock, so reading it cannot fail.
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &spent)
	return time.Duration(spent.Nano())
}
