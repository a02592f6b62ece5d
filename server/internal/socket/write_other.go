//go:build !unix

package socket

// writeNow leaves every write to a goroutine that may wait.
func writeNow(uintptr, []byte) (written int) { return 0 }
