package metrics

import (
	"runtime"

	"github.com/prometheus/client_golang/prometheus"
)

// CountCPU runs work, which must keep to its goroutine, and adds the seconds of processor time that it took.
func CountCPU(seconds prometheus.Counter, work func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	before := threadTime()
	work()
	seconds.Add(max(0, threadTime()-before).Seconds())
}
