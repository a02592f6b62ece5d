package coach

import (
	"encoding/json"
	"flag"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

var (
	puzzleCount = flag.Int("puzzles", 8, "how many puzzles are checked by an independent search")
	rollouts    = flag.Int("rollouts", 0, "how many shuffles of the unseen cards the coach plays on from each answer to a puzzle")
)

// somePuzzles takes them in turn from the coach's games and from lost games of bots.
func somePuzzles(level engine.Level, count int) (puzzles []Puzzle) {
	for number := 0; len(puzzles) < count; number++ {
		seed := testSeed(number)
		if number%2 == 0 {
			puzzles = append(puzzles, DealPuzzles(seed, level)...)
		} else if moves, left := Play(seed, level, Style{Strength: Club + Strength(number/2%2)}); left > 0 {
			puzzles = append(puzzles, must(MissedPuzzles(seed, level, moves))...)
		}
	}
	return puzzles[:count]
}

// checkPuzzle tries every way to play the row, and wants exactly the best ones to be judged right.
func checkPuzzle(t *testing.T, p Puzzle) (right, wrong int) {
	t.Helper()
	start := gameAfter(t, p.Seed, p.Level, p.Opening)
	ways := waysToEndTheRow(start, math.MaxInt)
	values := make([]int, len(ways))
	for i, way := range ways {
		if end := gameAfter(t, p.Seed, p.Level, slices.Concat(p.Opening, way)); p.Goal == BestLastDeal {
			values[i] = winsOnLastDeal(p.Seed, p.Level, slices.Concat(p.Opening, way))
		} else {
			values[i] = -end.Position().Left()
		}
	}
	best := slices.Max(values)
	if max(best, -best) != p.Target || (p.Goal == ClearTable) != (p.Target == 0) {
		t.Errorf("%v: the goal is %s %d, and the best line gives %d", start.Position().Piles(), p.Goal, p.Target, best)
	}
	for i, way := range ways {
		if start.Position().Stock() > 0 {
			way = append(way, dealMove)
		}
		want := Wrong
		if values[i] == best {
			want, right = Right, right+1
		} else if p.Goal == BestLastDeal && best-values[i] < leastLead {
			t.Errorf("%v: %v is wrong by only %d", start.Position().Piles(), way, best-values[i])
		}
		verdict, err := p.Judge(way)
		if err != nil || verdict.Outcome != want {
			t.Fatalf("%v: %v is judged %+v (%v), want %s", start.Position().Piles(), way, verdict, err, want)
		}
		if i%(1+len(ways)/3) == 0 {
			checkContrast(t, p.Seed, p.Level, slices.Concat(p.Opening, way[:verdict.Index]), verdict.Reason, verdict.Contrast)
		}
	}
	solution := must(p.Solution())
	checkContrast(t, p.Seed, p.Level, p.Opening, solution.Reason, solution.Contrast)
	if must(p.Judge(parseMoves(solution.BetterLine))).Outcome != Right || must(p.Judge(p.Trap)).Outcome != Wrong {
		t.Errorf("%v: the solution or the trap is misjudged: %+v", start.Position().Piles(), solution)
	}
	return right, len(ways) - right
}

// cardsSaved has the coach finish the game after a puzzle's solution and after its trap, on the same shuffles.
func cardsSaved(t *testing.T, p Puzzle) (mean float64) {
	solution, planner := must(p.Solution()), plan.NewPlanner(p.Level)
	random := rand.New(rand.NewPCG(1, 1))
	finish := func(line string, stock []table.Card) int {
		board := table.From(endingOf(t, p.Seed, p.Level, p.Opening, line).Position)
		for row := range slices.Chunk(stock, table.Piles) {
			board.Deal([table.Piles]table.Card(row))
			board = lineFrom(&board, planner.Best(&board).Steps...).end
		}
		return board.Left()
	}
	stock := table.From(must(p.Position())).Unseen.AppendCards(nil)
	for range *rollouts {
		random.Shuffle(len(stock), func(a, b int) { stock[a], stock[b] = stock[b], stock[a] })
		mean += float64(finish(solution.PlayedLine, stock)-finish(solution.BetterLine, stock)) / float64(*rollouts)
	}
	return mean
}

func TestPuzzlesAgreeWithAnIndependentSearch(t *testing.T) {
	goals := map[Goal]int{}
	var right, wrong, rolledOut, borneOut int
	var saved float64
	forLevels(t, func(t *testing.T, level engine.Level) {
		for _, p := range somePuzzles(level, *puzzleCount/4) {
			r, w := checkPuzzle(t, p)
			right, wrong = right+r, wrong+w
			goals[p.Goal]++
			if *rollouts > 0 && p.Goal == FewestCards && must(p.Position()).Stock() > 0 {
				cards := cardsSaved(t, p)
				if rolledOut, saved = rolledOut+1, saved+cards; cards > 0 {
					borneOut++
				}
			}
		}
	})
	t.Logf("goals %v, with %d right lines and %d wrong", goals, right, wrong)
	if rolledOut > 0 {
		t.Logf("the solution left fewer cards than the trap in %d of %d, by %.2f on average", borneOut, rolledOut, saved/float64(rolledOut))
	}
}

// firstPuzzle comes from a novice's game, so it does not change with the network.
func firstPuzzle(level engine.Level, goal Goal) Puzzle {
	for number := 0; ; number++ {
		moves, _ := Play(testSeed(number), level, Style{Strength: Novice})
		for _, p := range must(MissedPuzzles(testSeed(number), level, moves)) {
			if p.Goal == goal {
				return p
			}
		}
	}
}

func TestAPuzzleOfTheLastDealIsSettledByDealing(t *testing.T) {
	p := firstPuzzle(engine.Hard, BestLastDeal)
	checkPuzzle(t, p)
	line := parseMoves(must(p.Solution()).BetterLine)
	if verdict := must(p.Judge(line[:len(line)-1])); verdict.Outcome != Open {
		t.Errorf("before the deal it is %+v", verdict)
	}
}

func TestAnAnswerIsJudgedMoveByMove(t *testing.T) {
	p := somePuzzles(engine.Easy, 1)[0]
	line := parseMoves(must(p.Solution()).BetterLine)
	for made := range len(line) {
		if verdict := must(p.Judge(line[:made])); verdict.Outcome != Open {
			t.Errorf("after %d right moves it is %+v", made, verdict)
		}
	}
	if verdict := must(p.Judge(append(slices.Clone(p.Trap), undoMove))); verdict.Outcome != Wrong || verdict.Index != len(p.Trap)-1 {
		t.Errorf("the trap, and a move behind it, gave %+v", verdict)
	}
	for answer, want := range map[string]string{"u": "u is not allowed", strings.Repeat("d ", MaxAnswer+1): "at most 200 moves"} {
		if _, err := p.Judge(parseMoves(answer)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s gave %v", answer, err)
		}
	}
	var stored Puzzle
	if err := json.Unmarshal(must(json.Marshal(p)), &stored); err != nil || !reflect.DeepEqual(stored, p) {
		t.Errorf("stored as %+v: %v", stored, err)
	}
}

func TestAPuzzleDoesNotDependOnUnseenCards(t *testing.T) {
	for _, p := range somePuzzles(engine.Hardest, 4) {
		rows := 13 - must(p.Position()).Stock()/4
		if rows == 13 {
			continue
		}
		want := p
		want.Seed = alikeUpTo(p.Seed, rows)
		got := must(MissedPuzzles(want.Seed, p.Level, slices.Concat(p.Opening, p.Trap)))
		if len(got) == 0 || !reflect.DeepEqual(got[0], want) || must(want.Solution()) != must(p.Solution()) {
			t.Errorf("got %+v, want %+v", got, want)
		}
		return
	}
	t.Error("every puzzle had an empty stock")
}

func TestTheCoachMissesNoPuzzle(t *testing.T) {
	forLevels(t, func(t *testing.T, level engine.Level) {
		moves, _ := Play(testSeed(0), level, Style{})
		if missed := must(MissedPuzzles(testSeed(0), level, moves)); len(missed) > 0 {
			t.Errorf("%+v", missed)
		}
	})
}
