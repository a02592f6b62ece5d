//go:build !(linux || darwin || freebsd)

package metrics

import "time"

var started = time.Now()

// threadTime has only the elapsed time to go by here, which is never less than the processor's.
func threadTime() time.Duration { return time.Since(started) }
