package socket

import (
	"encoding/binary"
	"slices"
	"sync"
	"time"

	"github.com/acesup/acesup/server/internal/room"
)

// pingNumberBytes is the payload of a timed ping, which its pong repeats.
const pingNumberBytes = 4

// roundTripMeter times a socket's numbered pings. It is safe for concurrent use.
//
// A pong is not read while the server handles an earlier message, and that wait is not the
// network's. So the meter's clock stands still for as long as a message is being handled.
type roundTripMeter struct {
	mu         sync.Mutex
	unanswered []timedPing
	lastNumber uint32
	latest     time.Duration
	// pausedAt is zero while the clock runs, and paused is how long it has stood still before.
	pausedAt time.Time
	paused   time.Duration
}

type timedPing struct {
	number uint32
	sentAt time.Time
}

// newPing returns the payload of a ping that is about to be written.
func (m *roundTripMeter) newPing() []byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.unanswered) == room.Rows {
		m.unanswered = slices.Delete(m.unanswered, 0, 1)
	}
	m.lastNumber++
	m.unanswered = append(m.unanswered, timedPing{m.lastNumber, m.now()})
	return binary.BigEndian.AppendUint32(nil, m.lastNumber)
}

// notePong ignores a pong that answers no waiting ping. A client may answer only the latest of
// several (RFC 6455, section 5.5.3), so those before it are given up.
func (m *roundTripMeter) notePong(payload []byte) {
	if len(payload) != pingNumberBytes {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	number := binary.BigEndian.Uint32(payload)
	index := slices.IndexFunc(m.unanswered, func(ping timedPing) bool { return ping.number == number })
	if index >= 0 {
		// Zero is kept to mean that nothing has been measured.
		m.latest = max(time.Nanosecond, m.now().Sub(m.unanswered[index].sentAt))
		m.unanswered = slices.Delete(m.unanswered, 0, index+1)
	}
}

// roundTrip returns the latest measurement, or 0 if there is none.
func (m *roundTripMeter) roundTrip() time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.latest
}

func (m *roundTripMeter) pause() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.pausedAt = time.Now()
}

func (m *roundTripMeter) resume() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.paused, m.pausedAt = m.paused+time.Since(m.pausedAt), time.Time{}
}

func (m *roundTripMeter) now() time.Time {
	if m.pausedAt.IsZero() {
		return time.Now().Add(-m.paused)
	}
	return m.pausedAt.Add(-m.paused)
}
