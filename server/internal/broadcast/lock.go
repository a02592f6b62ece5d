package broadcast

import "sync"

// groupSize is the most sockets that one who unlocks a room writes to, and how many are written to between the pauses of a large one.
const groupSize = 25

// lock is a room's mutex. Whoever unlocks it then sends the few messages that they queued for players,
// since handing those to another goroutine would wake a thread for every move.
type lock struct {
	sync.Mutex
	unflushed []Outlet
}

func (l *lock) Unlock() {
	outlets := l.unflushed
	l.unflushed = nil
	l.Mutex.Unlock()
	if len(outlets) > groupSize {
		go flush(outlets)
	} else {
		flush(outlets)
	}
}
