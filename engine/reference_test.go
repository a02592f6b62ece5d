package engine

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func referenceLines(t testing.TB, name string) []string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	if len(lines) < 2 {
		t.Fatalf("%s holds no data", name)
	}
	return lines
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parseMoves(text string) []Move {
	var moves []Move
	for word := range strings.FieldsSeq(text) {
		moves = append(moves, must(ParseMove(word)))
	}
	return moves
}

type referencePosition struct {
	Seed   Seed
	Level  Level
	Moves  string
	Piles  [4][]Card
	Stock  int
	Left   int
	Status Status
	Legal  []Move
}

func referencePositions(t testing.TB) []referencePosition {
	t.Helper()
	var positions []referencePosition
	for _, line := range referenceLines(t, "positions.jsonl") {
		var position referencePosition
		if err := json.Unmarshal([]byte(line), &position); err != nil {
			t.Fatal(err)
		}
		positions = append(positions, position)
	}
	return positions
}

func TestReferenceDeals(t *testing.T) {
	for _, line := range referenceLines(t, "deals.tsv")[1:] {
		seed, want, _ := strings.Cut(line, "\t")
		if got := must(ParseSeed(seed)).Deck().String(); got != want {
			t.Errorf("seed %q:\n got %s\nwant %s", seed, got, want)
		}
	}
}

func TestReferencePositions(t *testing.T) {
	for line, want := range referencePositions(t) {
		game := NewGame(want.Seed, want.Level)
		for _, move := range parseMoves(want.Moves) {
			if err := game.Apply(move); err != nil {
				t.Fatalf("line %d: %v", line+1, err)
			}
		}
		p := game.Position()
		got := want
		got.Piles, got.Stock, got.Left, got.Status = p.Piles(), p.Stock(), p.Left(), p.Status()
		got.Legal = p.AppendLegal([]Move{})
		if !reflect.DeepEqual(got, want) {
			t.Errorf("line %d:\n got %v\nwant %v", line+1, got, want)
		}
	}
}

func countLines(game Game, depth int) int {
	var buffer [32]Move
	moves := game.Position().AppendLegal(buffer[:0])
	if depth == 1 {
		return len(moves)
	}
	total := 0
	for _, move := range moves {
		next := game
		if err := next.Apply(move); err != nil {
			panic(err)
		}
		total += countLines(next, depth-1)
	}
	return total
}

func TestReferenceMoveTreeCounts(t *testing.T) {
	for _, line := range referenceLines(t, "perft.tsv")[1:] {
		fields := strings.Split(line, "\t")
		game := NewGame(must(ParseSeed(fields[0])), must(ParseLevel(fields[1])))
		if got := countLines(game, must(strconv.Atoi(fields[2]))); got != must(strconv.Atoi(fields[3])) {
			t.Errorf("%s: got %d", line, got)
		}
	}
}

// referenceGames returns each reference game's opening and moves.
func referenceGames(t testing.TB) (openings []Game, lines [][]Move) {
	t.Helper()
	for _, position := range referencePositions(t) {
		openings = append(openings, NewGame(position.Seed, position.Level))
		lines = append(lines, parseMoves(position.Moves))
	}
	return openings, lines
}

func playAll(t testing.TB, openings []Game, lines [][]Move) {
	for i, game := range openings {
		for _, move := range lines[i] {
			if err := game.Apply(move); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestApplyAllocatesNothing(t *testing.T) {
	openings, lines := referenceGames(t)
	if allocs := testing.AllocsPerRun(3, func() { playAll(t, openings, lines) }); allocs != 0 {
		t.Errorf("playing the reference games allocated %v times", allocs)
	}
}

// BenchmarkApply plays every reference game per operation, end-of-game searches included.
func BenchmarkApply(b *testing.B) {
	openings, lines := referenceGames(b)
	b.ReportAllocs()
	for b.Loop() {
		playAll(b, openings, lines)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(slices.Concat(lines...))), "ns/move")
}
