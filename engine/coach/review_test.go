package coach

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/acesup/acesup/engine"
)

func review(t *testing.T, seed engine.Seed, level engine.Level, moves []engine.Move) Report {
	t.Helper()
	report, err := Review(t.Context(), seed, level, moves)
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Chances) != len(moves)+1 {
		t.Fatalf("%d chances for %d moves", len(report.Chances), len(moves))
	}
	return report
}

func TestTheCoachsOwnGameCostsNothing(t *testing.T) {
	forLevels(t, func(t *testing.T, level engine.Level) {
		for number := range 4 {
			moves, _ := Play(testSeed(number), level, Style{})
			if report := review(t, testSeed(number), level, moves); report.Skill != 0 || len(report.Choices) != 0 {
				t.Errorf("game %d: skill %v, choices %v", number, report.Skill, report.Choices)
			}
		}
	})
}

func TestReviewAddsUp(t *testing.T) {
	forLevels(t, func(t *testing.T, level engine.Level) {
		for number, limit := range []int{0, 25, 40, 200, 200} {
			seed := testSeed(number)
			moves := wander(seed, level, limit, []map[byte]int{careless, undoing}[number%2])
			report, line := review(t, seed, level, moves), positions(t, seed, level, moves)
			var luck, skill, costs float64
			for _, row := range report.Rows {
				luck, skill = luck+row.Luck, skill+row.Skill
				if row.Skill > 0 {
					t.Errorf("a row has skill %v", row.Skill)
				}
			}
			first, last := report.Chances[0], report.Chances[len(moves)]
			if luck != report.Luck || skill != report.Skill || math.Abs(first+luck+skill-last) > 1e-9 {
				t.Errorf("%v + %v + %v is not %v", first, report.Luck, report.Skill, last)
			}
			if want := 13 - line[len(moves)].Stock()/4; len(report.Rows) != want || first != Chance(line[0]) {
				t.Errorf("%d rows of %d, from chance %v", len(report.Rows), want, first)
			}
			for i, choice := range report.Choices {
				costs += choice.Cost
				hint, _ := Hint(line[choice.Index])
				inOrder := i == 0 || choice.Cost <= report.Choices[i-1].Cost
				if i >= 3 || !inOrder || choice.Played != moves[choice.Index] || hint.Move != choice.Better {
					t.Errorf("choice %d is %+v", i, choice)
				}
			}
			if costs > 1e-9-skill {
				t.Errorf("the choices cost %v, and skill is %v", costs, skill)
			}
		}
	})
}

// pad puts waste before each move: a shift there and back where one is legal, and moves that are taken back.
// It also returns where each of the moves went.
func pad(seed engine.Seed, level engine.Level, moves []engine.Move) (padded []engine.Move, indexes []int) {
	game := engine.NewGame(seed, level)
	for _, move := range moves {
		for _, other := range game.Position().AppendLegal(nil) {
			padded = append(padded, other, undoMove)
			there, text := game, other.String()
			if there.Apply(other) != nil || there.Position().Status() == engine.Won {
				padded = padded[:len(padded)-2]
			} else if text[0] == 'm' {
				back := parseMoves("m" + text[2:] + text[1:2])[0]
				if there.Apply(back) == nil {
					padded = append(padded, slices.Repeat([]engine.Move{other, back}, 5)...)
				}
			}
		}
		padded, indexes = append(padded, move), append(indexes, len(padded))
		if err := game.Apply(move); err != nil {
			panic(err)
		}
	}
	return padded, indexes
}

func TestShuttlingAndUndosChangeNoFigure(t *testing.T) {
	forLevels(t, func(t *testing.T, level engine.Level) {
		seed := testSeed(3)
		moves, _ := Play(seed, level, Style{Strength: Novice})
		padded, indexes := pad(seed, level, moves)
		want, got := review(t, seed, level, moves), review(t, seed, level, padded)
		for i, index := range indexes {
			if got.Chances[index+1] != want.Chances[i+1] {
				t.Errorf("move %d: chance %v, want %v", i, got.Chances[index+1], want.Chances[i+1])
			}
		}
		for i, choice := range want.Choices {
			want.Choices[i].Index = indexes[choice.Index]
		}
		got.Chances, want.Chances = nil, nil
		if !reflect.DeepEqual(got, want) || want.Skill == 0 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func TestAPlantedBlunderIsFound(t *testing.T) {
	// The ace of clubs could go to the space and then beat the 9. Dealing buries it instead.
	seed := deckStarting("9C 4H KH KS AC 2D 3D 5S")
	report := review(t, seed, engine.Hardest, parseMoves("x2 d x2 m12 u d"))
	if len(report.Choices) == 0 {
		t.Fatalf("no choices in %+v", report)
	}
	got := report.Choices[0]
	if got.Index != 5 || got.Played != dealMove || got.Better.String() != "m12" || got.Cost <= 0 || got.Cards <= 0 {
		t.Errorf("got %+v", got)
	}
	if report.Rows[1].Skill != -got.Cost {
		t.Errorf("the row's skill is %v, and the choice cost %v", report.Rows[1].Skill, got.Cost)
	}
}

func TestALostGameIsJudgedByCardsLeft(t *testing.T) {
	for number := range 30 {
		moves := wander(testSeed(number), engine.Hardest, 200, careless)
		for _, choice := range review(t, testSeed(number), engine.Hardest, moves).Choices {
			if choice.Cost == 0 && choice.Cards >= 1 {
				return
			}
		}
	}
	t.Error("no careless move was found to cost a card")
}

func TestReviewDoesNotDependOnUnseenCards(t *testing.T) {
	forLevels(t, func(t *testing.T, level engine.Level) {
		for _, rows := range []int{4, 12} {
			seed := testSeed(rows)
			moves, _ := Play(seed, level, Style{Strength: Novice})
			moves = firstRows(moves, rows)
			resigned := moves[:len(moves)-1]
			other := alikeUpTo(seed, rows)
			if one, two := review(t, seed, level, resigned), review(t, other, level, resigned); !reflect.DeepEqual(one, two) {
				t.Errorf("%+v differs from %+v", one, two)
			}
			// The choice to deal is not judged by the cards that came.
			one, two := review(t, seed, level, moves), review(t, other, level, moves)
			if one.Skill != two.Skill || !slices.Equal(one.Choices, two.Choices) {
				t.Errorf("%+v differs from %+v", one, two)
			}
		}
	})
}

func TestReviewFails(t *testing.T) {
	seed := must(engine.ParseSeed("1"))
	_, err := Review(t.Context(), seed, engine.Hardest, parseMoves("x2 u u"))
	if err == nil || !strings.Contains(err.Error(), "move 3: u is not allowed") {
		t.Errorf("an illegal move gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Review(ctx, seed, engine.Hardest, parseMoves("x2")); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context gave %v", err)
	}
}

func TestAReportWithNoChoicesHasAnEmptyList(t *testing.T) {
	got := string(must(json.Marshal(review(t, testSeed(0), engine.Hard, nil))))
	if !strings.HasSuffix(got, `"rows":[{"luck":0,"skill":0}],"luck":0,"skill":0,"choices":[]}`) {
		t.Errorf("got %s", got)
	}
}
