package coach_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
)

// gradedGame is a numbered deal with some moves on it.
type gradedGame struct {
	seed  engine.Seed
	level engine.Level
	moves []engine.Move
}

// eachGradedGame plays the first deals at every level.
func eachGradedGame(t *testing.T, deals int, style coach.Style, test func(*testing.T, []gradedGame)) {
	for level := range engine.Easiest + 1 {
		t.Run(level.String(), func(t *testing.T) {
			t.Parallel()
			games := make([]gradedGame, deals)
			for i := range games {
				seed, _ := engine.ParseSeed(strconv.Itoa(i + 1))
				moves, _ := coach.Play(seed, level, style)
				games[i] = gradedGame{seed, level, moves}
			}
			test(t, games)
		})
	}
}

func (g gradedGame) gradeOf(t *testing.T, moves []engine.Move) coach.Grade {
	t.Helper()
	grade, err := coach.GradeGame(g.seed, g.level, moves)
	if err != nil {
		t.Fatal(err)
	}
	return grade
}

func TestTheCoachsOwnGamesAreGraded100(t *testing.T) {
	eachGradedGame(t, 2, coach.Style{}, func(t *testing.T, games []gradedGame) {
		for _, game := range games {
			if grade := game.gradeOf(t, game.moves); grade.Accuracy != 100 || grade.Slip != coach.NoSlip {
				t.Errorf("deal %v: %+v", game.seed, grade)
			}
		}
	})
}

func TestDetoursLeaveTheGradeAsItWas(t *testing.T) {
	undo, _ := engine.ParseMove("u")
	eachGradedGame(t, 2, coach.Style{Strength: coach.Novice}, func(t *testing.T, games []gradedGame) {
		random := rand.New(rand.NewPCG(1, 2))
		for _, game := range games {
			var padded []engine.Move
			var shuttles int
			table := engine.NewGame(game.seed, game.level)
			for _, move := range game.moves {
				legal := table.Position().AppendLegal(nil)
				detour, trial := legal[random.IntN(len(legal))], table
				_ = trial.Apply(detour)
				back := slices.IndexFunc(trial.Position().AppendLegal(nil), func(back engine.Move) bool {
					again := trial
					return again.Apply(back) == nil && again.Position() == table.Position()
				})
				if back >= 0 {
					padded, shuttles = append(padded, detour, trial.Position().AppendLegal(nil)[back]), shuttles+1
				} else if trial.Position().Status() != engine.Won {
					padded = append(padded, detour, undo)
				}
				padded = append(padded, move)
				_ = table.Apply(move)
			}
			if got, want := game.gradeOf(t, padded), game.gradeOf(t, game.moves); got != want {
				t.Errorf("deal %v, with %d shuttles: got %+v, want %+v", game.seed, shuttles, got, want)
			}
		}
	})
}

func TestStoppingEarlyIsGradedBelowPlayingOn(t *testing.T) {
	eachGradedGame(t, 2, coach.Style{Strength: coach.Club}, func(t *testing.T, games []gradedGame) {
		for _, game := range games {
			whole, half, none := game.gradeOf(t, game.moves), game.gradeOf(t, game.moves[:len(game.moves)/2]), game.gradeOf(t, nil)
			if half.Accuracy > whole.Accuracy || half.Slip != coach.Stopping || none.Accuracy != 0 || none.Weight < 3 {
				t.Errorf("deal %v: whole %+v, half %+v, none %+v", game.seed, whole, half, none)
			}
		}
	})
}

func TestCardsThatWereNotSeenDoNotEnterTheGrade(t *testing.T) {
	eachGradedGame(t, 1, coach.Style{Strength: coach.Club}, func(t *testing.T, games []gradedGame) {
		game, other := games[0], games[0]
		moves := game.moves[:len(game.moves)/2]
		var deck []string
		for _, card := range game.seed.Deck() {
			deck = append(deck, card.String())
		}
		slices.Reverse(deck[len(deck)-12:])
		other.seed, _ = engine.ParseSeed(strings.Join(deck, " "))
		if got, want := other.gradeOf(t, moves), game.gradeOf(t, moves); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func TestLuckWordsFollowTheResultOfEqualPlay(t *testing.T) {
	// The coach clears few deals at hardest, and nearly all at easiest.
	for level, want := range map[engine.Level]string{engine.Hardest: "better than usual", engine.Easiest: "worse than usual"} {
		for number := 1; ; number++ {
			seed, _ := engine.ParseSeed(strconv.Itoa(number))
			if moves, left := coach.Play(seed, level, coach.Style{}); (left == 0) == (level == engine.Hardest) {
				if got := (gradedGame{seed: seed, level: level}).gradeOf(t, moves).LuckWords; !strings.Contains(got, want) {
					t.Errorf("deal %d at %v, with %d left: %q", number, level, left, got)
				}
				break
			}
		}
	}
}

func TestAnIllegalMoveIsNotGraded(t *testing.T) {
	seed, _ := engine.ParseSeed("1")
	undo, _ := engine.ParseMove("u")
	if _, err := coach.GradeGame(seed, engine.Easy, []engine.Move{undo}); err == nil || !strings.HasPrefix(err.Error(), "move 1:") {
		t.Errorf("got %v", err)
	}
}
