package nickname

import (
	"strings"
	"testing"

	"github.com/acesup/acesup/server/internal/room"
)

func TestNamesAreTidiedAndKept(t *testing.T) {
	for typed, want := range map[string]string{
		"  Ann \t Lee ":          "Ann Lee",
		"Zoe\u0308":              "Zoë",
		"<b>x</b>":               "<b>x</b>",
		"שרה":                    "שרה",
		"علی\u200cرضا":           "علی\u200cرضا",
		"❤️":                     "❤️",
		"👩\u200d👩\u200d👧":        "👩\u200d👩\u200d👧",
		strings.Repeat("🇳🇵", 24): strings.Repeat("🇳🇵", 24),
	} {
		if got, err := Clean(typed); err != nil || got != want {
			t.Errorf("Clean(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestRefusedNamesGiveTheReason(t *testing.T) {
	for typed, reason := range map[string]string{
		"":                                 "visible",
		" \u00a0":                          "visible",
		"\u200b\u200d":                     "visible",
		"\u3164":                           "visible",
		"\u2800":                           "visible",
		"Ann\u202e":                        "invisible, control",
		"A\u200bnn":                        "invisible, control",
		"Ann\x00":                          "invisible, control",
		strings.Repeat("a", 25):            "at most 24",
		"z" + strings.Repeat("\u0336", 30): "too many marks",
	} {
		if _, err := Clean(typed); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("Clean(%q): got %v, want %q", typed, err, reason)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add(" Zoe\u0308 ❤️")
	f.Fuzz(func(t *testing.T, typed string) {
		name, err := Clean(typed)
		if err != nil {
			return
		}
		if again, err := Clean(name); err != nil || again != name || strings.TrimSpace(room.WithoutJoiners(name)) == "" {
			t.Fatalf("%q became %q, then %q, %v", typed, name, again, err)
		}
	})
}
