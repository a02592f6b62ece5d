package socket

import (
	"testing"
	"testing/synctest"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestEachPongIsTimedFromItsOwnPingAndOnlyOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var meter roundTripMeter
		var pings [][]byte
		for range 3 {
			pings = append(pings, meter.newPing())
			time.Sleep(100 * time.Millisecond)
		}
		meter.notePong(nil)
		meter.notePong([]byte("beat"))
		Equal(t, meter.roundTrip(), 0)
		meter.notePong(pings[1])
		Equal(t, meter.roundTrip(), 200*time.Millisecond)
		time.Sleep(50 * time.Millisecond)
		meter.notePong(pings[0])
		meter.notePong(pings[1])
		Equal(t, meter.roundTrip(), 200*time.Millisecond)
		meter.notePong(pings[2])
		Equal(t, meter.roundTrip(), 150*time.Millisecond)
	})
}

func TestTheServersOwnWorkIsNoPartOfARoundTrip(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var meter roundTripMeter
		meter.pause()
		time.Sleep(time.Second)
		ping := meter.newPing()
		time.Sleep(time.Second)
		meter.resume()
		time.Sleep(30 * time.Millisecond)
		meter.pause()
		time.Sleep(time.Second)
		meter.resume()
		meter.notePong(ping)
		Equal(t, meter.roundTrip(), 30*time.Millisecond)
	})
}
