//go:build unix

package socket

import "syscall"

// writeNow never waits, as Go's sockets are non-blocking.
func writeNow(fd uintptr, data []byte) (written int) {
	written, _ = syscall.Write(int(fd), data)
	return max(0, written)
}
