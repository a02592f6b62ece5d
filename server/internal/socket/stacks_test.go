package socket

import (
	"sync"
	"testing"
	"testing/synctest"

	"github.com/acesup/acesup/server/internal/testkit"
)

// The bubble also fails the test if a coroutine outlives it.
func TestWorkThatWaitsOnALentStackHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const callers = 5
		lender, begun, proceed := make(stacks, 2), make(chan int, callers), make(chan struct{})
		var all sync.WaitGroup
		for caller := range callers {
			all.Go(func() {
				lender.run(func() {
					begun <- caller
					<-proceed
				})
			})
		}
		synctest.Wait()
		testkit.Equal(t, len(begun), callers)
		close(proceed)
		all.Wait()
		testkit.Equal(t, len(lender), 2)

		isDone := false
		lender.run(func() { isDone = len(lender) == 1 })
		testkit.Equal(t, isDone, true)
		lender.stop()
	})
}
