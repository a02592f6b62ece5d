package analysis

import (
	"context"
	"errors"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/room"
)

func TestARecentReviewNeedsNoProcessor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		seed, _ := engine.ParseSeed("1")
		game, pool := room.Terms{Seed: seed, Level: engine.Easy}, newPool(1)
		moves, left := coach.Play(seed, game.Level, coach.Style{Strength: coach.Novice})
		var timed []room.TimedMove
		for _, move := range moves {
			timed = append(timed, room.TimedMove{Move: move})
		}
		review := func(timed []room.TimedMove) (Review, error) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			return pool.Review(ctx, game, room.Play{Moves: timed}, left)
		}
		first, err := review(timed)
		if err != nil {
			t.Fatal(err)
		}
		<-pool.free
		if again, err := review(timed); err != nil || !reflect.DeepEqual(again, first) {
			t.Errorf("the second time gave %+v and %v", again, err)
		}
		if _, err := review(timed[:9]); !errors.Is(err, errBusy) {
			t.Errorf("other moves, with no processor free, gave %v", err)
		}
		pool.release()
		if shorter, err := review(timed[:9]); err != nil || len(shorter.Chances) != 10 {
			t.Errorf("with a processor free they gave %+v and %v", shorter, err)
		}
	})
}
