package limit

import (
	"testing"
	"testing/synctest"
	"time"
)

func allowed(r *Rate, key string, tries int) (count int) {
	for range tries {
		if r.Take(key) == nil {
			count++
		}
	}
	return count
}

func TestEachKeyHasItsOwnBurstAndRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := NewRate("tries", 2, 5)
		if a, b := allowed(r, "a", 9), allowed(r, "b", 9); a != 5 || b != 5 {
			t.Errorf("bursts of %d and %d, want 5", a, b)
		}
		time.Sleep(time.Second)
		if got := allowed(r, "a", 9); got != 2 {
			t.Errorf("%d allowed a second later, want 2", got)
		}
		time.Sleep(2 * forgetInterval)
		if allowed(r, "c", 1); len(r.buckets) != 1 {
			t.Errorf("%d buckets are kept, want only the one in use", len(r.buckets))
		}
	})
}

func TestARefundGivesBackOneTokenAndNeverRaisesTheBurst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := NewRate("tries", 1, 5)
		allowed(r, "a", 9)
		r.Refund("a")
		if got := allowed(r, "a", 9); got != 1 {
			t.Errorf("%d allowed after a refund, want 1", got)
		}
		time.Sleep(5 * time.Second)
		r.Refund("a")
		if got := allowed(r, "a", 9); got != 5 {
			t.Errorf("%d allowed from a full bucket, want 5", got)
		}
	})
}
