package room

import (
	"testing"
	"time"
)

const ms = time.Millisecond

// playAfter makes a move after a pause, over a socket with the given round trip.
func (r testRoom) playAfter(pause, roundTrip time.Duration, player, move string) {
	r.t.Helper()
	event := moving(player, r.Race.Number, len(r.Race.Racer(player).Moves)+1, move)
	event.RoundTrip = roundTrip
	equal(r.t, r.Apply(event, r.Now.Add(pause)), nil)
}

func (r testRoom) wantTime(net, credit time.Duration) {
	r.t.Helper()
	racer := r.Race.Racers[0]
	equal(r.t, []time.Duration{racer.Time(), racer.Credit()}, []time.Duration{net, credit})
}

func TestARowsCreditIsTheRoundTripWithinItsBounds(t *testing.T) {
	for name, c := range map[string]struct{ pause, roundTrip, credit time.Duration }{
		"the round trip":          {time.Second, 300 * ms, 300 * ms},
		"in whole milliseconds":   {time.Second, 300*ms + ms/2, 300 * ms},
		"at most half a second":   {time.Second, time.Minute, 500 * ms},
		"at most the time passed": {120 * ms, 300 * ms, 120 * ms},
		"never below nothing":     {time.Second, -time.Second, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := newTestRoom(t, Friends, "ann")
			r.start()
			r.playAfter(c.pause, c.roundTrip, "ann", "x2")
			r.wantTime(c.pause-c.credit, c.credit)
			r.playAfter(time.Second, c.roundTrip, "ann", "x4")
			r.playAfter(time.Second, c.roundTrip, "ann", "d")
			r.playAfter(c.pause, c.roundTrip, "ann", "x1")
			r.wantTime(2*time.Second+2*(c.pause-c.credit), 2*c.credit)
		})
	}
}

func TestAMoveWithNoMeasurementIsCreditedLikeTheRowBefore(t *testing.T) {
	r := newTestRoom(t, Friends, "ann")
	r.start()
	for _, move := range []string{"x2", "x4", "d"} {
		r.playAfter(time.Second, 200*ms, "ann", move)
	}
	r.playAfter(time.Second, 0, "ann", "x1")
	r.wantTime(3600*ms, 400*ms)
}

func TestUndoingAndRestartingEarnNoSecondCredit(t *testing.T) {
	r := newTestRoom(t, Practice, "ann")
	r.start()
	play := func(moves ...string) {
		for _, move := range moves {
			r.playAfter(time.Second, 300*ms, "ann", move)
		}
	}
	play("x2", "u", "x2", "x4", "d", "u", "d")
	// The second row's credit came after this count was reached.
	r.wantTime(3700*ms, 300*ms)
	equal(t, r.Apply(Event{Kind: Restarted, Player: "ann", Race: 1, N: 8}, r.Now.Add(time.Second)), nil)
	play("x2", "x4", "d", "x1")
	r.wantTime(11400*ms, 600*ms)
}

func TestPlacesGoByNetTimeAndTheLimitByTheStoresClock(t *testing.T) {
	r := newTestRoom(t, Friends, "near", "far")
	r.start()
	r.playAfter(time.Second, 10*ms, "near", "x2")
	r.playAfter(200*ms, 300*ms, "far", "x2")
	r.wait(r.Race.TimeLimit - 1200*ms)
	equal(t, r.places(), []int{2, 1})
	equal(t, r.Race.Racer("far").Moves[0].At, 1200*ms)
}
