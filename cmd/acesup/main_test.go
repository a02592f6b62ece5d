package main

import (
	"io"
	"strings"
	"testing"
)

func output(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if err := run(t.Context(), args, &out, io.Discard); err != nil {
		t.Fatalf("%q: %v", args, err)
	}
	return out.String()
}

func TestDeal(t *testing.T) {
	if got := output(t, "deal", "#617"); !strings.HasPrefix(got, "7D AD 5C 3S 5S ") || len(got) != 52*3 {
		t.Errorf("got %q", got)
	}
	if got := output(t, "deal", "Friday", "NIGHT"); !strings.HasPrefix(got, "5C 8S 2D JH ") {
		t.Errorf("got %q", got)
	}
}

func TestReplay(t *testing.T) {
	const afterDiscard = `{"piles":[["JD"],[],["9H"],["JC"]],"stock":48,"left":47,"status":"playing",` +
		`"legal":["d","m12","m32","m42"]}` + "\n"
	for _, args := range [][]string{
		{"replay", "--level", "hardest", "--json", "1", "x2"},
		{"replay", "--level=HARD", "--json", "ms1", "X2 m12, u"},
		{"replay", "--json", "--practice", "1", "x2", "d", "u"},
	} {
		if got := output(t, args...); got != afterDiscard {
			t.Errorf("%q printed %s", args, got)
		}
	}
	want := "Pile 1: JD\nPile 2: empty\nPile 3: 9H\nPile 4: JC\nStock 48, left 47, playing\nLegal moves: d m12 m32 m42\n"
	if got := output(t, "replay", "1", "x2"); got != want {
		t.Errorf("got %q", got)
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	for line, cause := range map[string]string{
		"deal 0":                          "1 to 2147483647",
		"deal":                            "seed",
		"replay 0":                        "1 to 2147483647",
		"replay --level medium 1":         "hardest, hard, easy or easiest",
		"replay 1 x2 x9":                  `move 2: "x9" is not a move`,
		"replay 1 d":                      "2D must be discarded",
		"replay 1 x2 d u":                 "a deal cannot be taken back",
		"--base-url example.com":          "https://example.com/aces",
		"--trusted-proxies 10.0.0.0/8,x":  `"x" is not an address`,
		"serve --addr 8080":               "such as 127.0.0.1:8080",
		"--keep-practice 0":               "30d, 12h or forever",
		"--keep-practice 999999d":         "30d, 12h or forever",
		"--log-format xml":                "json",
		"export --data testdata/none":     "holds no Aces Up data",
		"export .":                        "not a plain file",
		"import testdata/none":            "no such file",
		"import main.go":                  "line 1: this is not a line that acesup export writes",
		"unlist --data testdata/none ann": "holds no Aces Up data",
		"shuffle":                         "--help",
	} {
		err := run(t.Context(), strings.Fields(line), io.Discard, io.Discard)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("acesup %s: got %v, want %q", line, err, cause)
		}
	}
}
