package app_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestAGameCanBeReadOnAnotherNodeAsSoonAsItIsNamed(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		other := w.addNode(noLimits)
		room, sockets := w.lobby(`{"countdown":0}`, "Ann")
		ann, watcher := sockets[0], other.Watch(t, stranger, room.WatchCode)
		for race := 1; race <= 200; race++ {
			start(race, ann)
			resign(race, ann)
			// Whichever node tells of the finish, the other is asked.
			told, asked := ann, other
			if race%2 == 0 {
				told, asked = watcher, w.node
			}
			asked.Get(t, stranger, "/api/v1/games/"+told.Phase(race, "finished").Game).Want(t, http.StatusOK)
		}
		other.Get(t, ann.Player, "/me").Want(t, http.StatusOK, ann.Sync().Game)
		w.wantTally(ann.Player, "Easy", "200")
	}, noLimits)
}

// hindered is a real store whose writes to some names can be made to wait or fail.
type hindered struct {
	store.Store
	prefix string
	// hinder is called before each such write, unless it is nil.
	hinder atomic.Pointer[func(context.Context) error]
}

func (h *hindered) before(ctx context.Context, name string) error {
	if hinder := h.hinder.Load(); hinder != nil && strings.HasPrefix(name, h.prefix) {
		return (*hinder)(ctx)
	}
	return nil
}

func (h *hindered) Rank(ctx context.Context, set, member string, score int64) error {
	if err := h.before(ctx, set); err != nil {
		return err
	}
	return h.Store.Rank(ctx, set, member, score)
}

func (h *hindered) Claim(ctx context.Context, key string, value []byte) ([]byte, error) {
	if err := h.before(ctx, key); err != nil {
		return nil, err
	}
	return h.Store.Claim(ctx, key, value)
}

// hinder restarts the world's node on a store whose writes under a prefix stall or fail until mend is called.
func (w *world) hinder(prefix string, stall bool) (reached <-chan struct{}, mend func()) {
	slow := &hindered{Store: w.store, prefix: prefix}
	w.stop()
	w.node = startNode(w.t, slow)
	mended, mend := context.WithCancel(w.t.Context())
	first, reach := context.WithCancel(w.t.Context())
	slow.hinder.Store(new(func(ctx context.Context) error {
		reach()
		if stall {
			select {
			case <-mended.Done():
			case <-ctx.Done():
			}
		}
		if mended.Err() == nil {
			return errors.New("this test refuses the write")
		}
		return nil
	}))
	return first.Done(), mend
}

func TestPlayGoesOnWhileAReaderIsStalledOrFailingAndItCatchesUp(t *testing.T) {
	for name, stall := range map[string]bool{"stalled": true, "failing": false} {
		t.Run(name, func(t *testing.T) {
			atNoon(t, func(t *testing.T, w *world) {
				reached, mend := w.hinder("games/", stall)
				room, ann, bob := w.duel(`{"countdown":0,"public":true}`)
				resign(1, ann, bob)
				ann.Phase(1, "finished")
				<-reached

				start(2, ann, bob)
				ann.PlayDownTo(2, 46)
				w.Sit(t, w.NewPlayer(t, "Cat"), room.Code)
				w.Get(t, stranger, "/watch").Want(t, http.StatusOK, room.WatchCode)
				resign(2, ann, bob)
				w.Get(t, stranger, "/g/"+ann.Phase(2, "finished").Game).Want(t, http.StatusOK)
				// The leaderboards have a reader of their own.
				w.Get(t, ann.Player, "/g/"+w.playDaily(ann.Player, "easy", "", 47).Game).Want(t, http.StatusOK)
				Equal(t, w.leaderNames(today), []string{"Ann"})
				Equal(t, w.historyLength(ann.Player), 0)

				mend()
				Eventually(t, "the history catches up", func() bool { return w.historyLength(ann.Player) == 3 })
				w.wantTally(ann.Player, "Easy", "3")
				w.wantTally(bob.Player, "Easy", "2")
				w.wantStreak(ann.Player, "1 day", "1 day")
			})
		})
	}
}

func TestAGameThatIsSlowToStoreDelaysOnlyItsOwnResult(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		reached, mend := w.hinder("game/", true)
		room, ann, bob := w.duel(Settings)
		resign(1, ann, bob)
		<-reached
		cat := w.Sit(t, w.NewPlayer(t, "Cat"), room.Code)
		Equal(t, cat.Next("room").Phase, "racing")
		public, dan, _ := w.duel(publicSettings)
		dan.Play(1, 1, "x2")
		w.Get(t, stranger, "/watch").Want(t, http.StatusOK, public.WatchCode)
		mend()
		w.Get(t, stranger, "/g/"+cat.Phase(1, "finished").Game).Want(t, http.StatusOK)
	})
}

func TestADailysAttemptExpiresWithItsRoom(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		w.playDaily(ann, "easy", "", 47)
		Eventually(t, "the attempt is gone", func() bool {
			w.Skip(25 * time.Hour)
			return len(Must(store.RecordsUnder(t.Context(), w.store, "attempt/"))) == 0
		})
		w.Post(t, ann, "/api/v1/daily/easy", `{"date":"`+today+`"}`).Want(t, http.StatusGone)
		Equal(t, w.leaderNames(today), []string{"Ann"})
	})
}
