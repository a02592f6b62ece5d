package analysis

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/acesup/acesup/engine/coach"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestChancesRestWhileAMoveIsStoredAndHoldUpNoOtherWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for underWay, want := range map[int64]time.Duration{0: 0, 1: restAfterLiveBoard * time.Second} {
			pool := newPool(1)
			pool.movesUnderWay.Store(underWay)
			Check(t, pool.assess(t.Context(), restAfterLiveBoard, func(*coach.Assessor) { time.Sleep(time.Second) }))
			done := time.Now()
			Check(t, pool.do(t.Context(), normal, func() { Equal(t, time.Since(done), 0) }))
			Check(t, pool.assess(t.Context(), noRest, func(*coach.Assessor) { Equal(t, time.Since(done), want) }))
		}
	})
}
