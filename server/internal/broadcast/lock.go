package broadcast

import "sync"

// groupSize is how many sockets are written to at a stretch: by whoever unlocks a room, or between a large room's pauses.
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
