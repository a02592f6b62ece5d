package results

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/testkit"
)

func format1(race *room.Race) []byte {
	return bytes.Replace(store.Encode(race), []byte(`"v":2`), []byte(`"v":1`), 1)
}

func TestOneChangedByteDoesNotStopTheMigration(t *testing.T) {
	ctx, s := t.Context(), open(t, testkit.NewBackend(t, "bolt"))
	race := raceOf(rand.New(rand.NewPCG(1, 2)), room.Friends, engine.Easy, s.Now(), newPlayer(t, s))
	testkit.Check(t, s.Put(ctx, gameKey(race.ID), bytes.Replace(format1(race), []byte(`"mode":"race"`), []byte(`"mode":"rbce"`), 1)))
	testkit.Check(t, New(s).Migrate(ctx))
}

func TestADamagedPlayerLosesNoGame(t *testing.T) {
	ctx, s := t.Context(), open(t, testkit.NewBackend(t, "bolt"))
	a, ann := New(s), newPlayer(t, s)
	race := raceOf(rand.New(rand.NewPCG(1, 2)), room.Daily, engine.Easy, s.Now(), ann)
	testkit.Check(t, s.Put(ctx, "player/"+ann, []byte("{damaged")))
	testkit.Check(t, a.Record(ctx, race))
	testkit.Must(s.Get(ctx, gameKey(race.ID)))
}

func TestADamagedPlayerKeepsASharedGame(t *testing.T) {
	ctx, s := t.Context(), open(t, testkit.NewBackend(t, "bolt"))
	a, ann, bob := New(s), newPlayer(t, s), newPlayer(t, s)
	race := raceOf(rand.New(rand.NewPCG(1, 2)), room.Friends, engine.Easy, s.Now(), ann, bob)
	testkit.Check(t, a.Record(ctx, race))
	a.catchUpAll(t)
	testkit.Check(t, s.Put(ctx, "player/"+ann, []byte("{damaged")))
	testkit.Check(t, a.Forget(ctx, bob))
	_, err := s.Get(ctx, gameKey(race.ID))
	testkit.Check(t, err)
}

func TestADamagedFormat1DailyLeavesTheLeaderboardWithItsPlayer(t *testing.T) {
	ctx, s := t.Context(), open(t, testkit.NewBackend(t, "bolt"))
	a, ann := New(s), newPlayer(t, s)
	race := raceOf(rand.New(rand.NewPCG(1, 2)), room.Daily, engine.Easy, s.Now(), ann)
	board := leaderboardSet(race.Day, race.Level)
	testkit.Check(t, s.Put(ctx, gameKey(race.ID), format1(race)[:200]))
	testkit.Check(t, s.Rank(ctx, board, ann, 5))
	testkit.Check(t, s.Rank(ctx, "history/"+ann, race.ID, 5))
	testkit.Check(t, s.Rank(ctx, "dailies/"+ann, "easy/"+race.ID, int64(race.Day)<<6))
	testkit.Check(t, a.Migrate(ctx))
	testkit.Check(t, a.Forget(ctx, ann))
	testkit.Equal(t, testkit.Must(store.Holds(ctx, s, board, ann)), false)
}
