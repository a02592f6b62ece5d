package live

import (
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/acesup/acesup/server/internal/testkit"
)

func TestGamesAreRecordedAFewAtATimeUnlessThoseStall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		recordings := make(turns, recordingsAtOnce)
		var begun atomic.Int64
		var all sync.WaitGroup
		defer all.Wait()
		for range 10 {
			all.Go(func() {
				defer recordings.await(t.Context())()
				begun.Add(1)
				time.Sleep(time.Minute)
			})
		}
		synctest.Wait()
		testkit.Equal(t, begun.Load(), recordingsAtOnce)
		time.Sleep(longestTurnWait)
		synctest.Wait()
		testkit.Equal(t, begun.Load(), 10)
	})
}
