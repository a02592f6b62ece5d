package preview

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

func TestAPainterPastItsBudgetGivesOnlyWhatItHasKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		painter := NewPainter()
		isGiven := func(n int) bool {
			picture, err := painter.PNG(Words{Headline: strconv.Itoa(n)})
			return err == nil && picture != nil
		}
		isGiven(0)
		painter.budget.AllowN(time.Now(), drawingsAtOnce-1)
		if isGiven(1) || !isGiven(0) {
			t.Error("with no budget left, want the kept picture and no new one")
		}
		time.Sleep(time.Second)
		if !isGiven(1) {
			t.Error("the budget did not come back")
		}
	})
}
