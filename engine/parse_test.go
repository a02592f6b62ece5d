package engine

import (
	"slices"
	"strings"
	"testing"
)

var dealOne = numberedDeck(1).String()

func TestSeedsAsPeopleTypeThem(t *testing.T) {
	spelledOut := strings.ToLower(strings.NewReplacer(" ", " ,  ", "T", "10").Replace(dealOne))
	for plain, spellings := range map[string][]string{
		"617":          {"#617", "ms617", "MS617", "00617", " 617\n"},
		"11982":        {"11,982", "#11,982"},
		"2147483647":   {"2,147,483,647"},
		"friday night": {"  Friday\t NIGHT ", "friday\u00a0night"},
		"café":         {"CAFE\u0301"},
		dealOne:        {spelledOut, strings.ReplaceAll(dealOne, " ", ",")},
	} {
		for _, typed := range spellings {
			if got, err := ParseSeed(typed); err != nil || got != must(ParseSeed(plain)) || got.String() != plain {
				t.Errorf("ParseSeed(%q) = %q, %v; want %q", typed, got, err, plain)
			}
		}
	}
}

func TestNearMissesAreText(t *testing.T) {
	for _, text := range []string{"1,23", "-5", "6 17", "ms", "as ks qs js ts 9s 8s", strings.Repeat("é", 200)} {
		if got, err := ParseSeed(text); err != nil || got.Deck() != textDeck(text) {
			t.Errorf("ParseSeed(%q) is not the text deck: %v", text, err)
		}
	}
}

func TestRefusedSeedsNameTheCause(t *testing.T) {
	for typed, cause := range map[string]string{
		" \t":                                   "empty",
		"0":                                     "1 to 2147483647",
		"#2147483648":                           "1 to 2147483647",
		"99999999999999999999999":               "1 to 2147483647",
		strings.Repeat("é", 201):                "limit is 200",
		strings.TrimSuffix(dealOne, " 6H"):      "missing 6H",
		dealOne + " JD":                         "repeated JD",
		strings.Replace(dealOne, "2D", "AS", 1): "missing 2D; repeated AS",
		"as ks qs js ts 9s 8s 7s":               "missing AC",
	} {
		if _, err := ParseSeed(typed); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("ParseSeed(%q): got %v, want %q", typed, err, cause)
		}
	}
}

func TestMalformedMovesAreRefused(t *testing.T) {
	for _, text := range []string{"", "x", "x0", "x5", "x12", "m1", "m11", "p31", "p22", "d1", "x2 x3"} {
		if move, err := ParseMove(text); err == nil {
			t.Errorf("ParseMove(%q) = %v", text, move)
		}
	}
}

func FuzzParseSeed(f *testing.F) {
	for _, text := range []string{"#617", "11,982", "Friday  Night", "J\u030c", "\xff", dealOne, dealOne[:30]} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		seed, err := ParseSeed(text)
		if err != nil {
			return
		}
		if _, err := listedDeck(seed.deck[:]); err != nil {
			t.Fatal(err)
		}
		if again, err := ParseSeed(seed.String()); err != nil || again != seed {
			t.Fatalf("%q prints as %q, which reads as %q, %v", text, seed, again, err)
		}
	})
}

// fuzzNotation checks that whatever parse accepts prints as the same text, once tidied.
func fuzzNotation[T interface{ String() string }](f *testing.F, parse func(string) (T, error), samples ...string) {
	for _, sample := range samples {
		if _, err := parse(sample); err != nil {
			f.Fatal(err)
		}
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, text string) {
		value, err := parse(text)
		tidy := strings.Replace(strings.ToLower(strings.TrimSpace(text)), "10", "t", 1)
		if err == nil && strings.ToLower(value.String()) != tidy {
			t.Fatalf("%q was read as %v", text, value)
		}
	})
}

func FuzzParseMove(f *testing.F) { fuzzNotation(f, ParseMove, "d", " X2 ", "m24", "P13", "u") }
func FuzzParseCard(f *testing.F) { fuzzNotation(f, ParseCard, "AS", "10h", "2c") }
func FuzzParseLevel(f *testing.F) {
	fuzzNotation(f, ParseLevel, slices.Concat(levelNames, []string{" EASY "})...)
}
