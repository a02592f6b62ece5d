package protocol

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/acesup/acesup/engine"
)

// fill gives each field a random value or none, so a field that is added to a type fails the test until it is encoded.
func fill(t *testing.T, value reflect.Value, random *rand.Rand) {
	t.Helper()
	texts := []string{"", "playing", "bot-club-1", `a"b\c`, "<b>", "a&b", "é\u2028", "\n", "\x7f", "\xff"}
	switch kind := value.Kind(); {
	case kind == reflect.Slice:
		// No message has a nil list.
		value.Set(reflect.MakeSlice(value.Type(), 3, 3).Slice(0, random.IntN(4)))
		fallthrough
	case kind == reflect.Array:
		for i := range value.Len() {
			fill(t, value.Index(i), random)
		}
	case kind != reflect.Struct && random.IntN(3) == 0:
	case value.Type() == reflect.TypeFor[engine.Move]():
		move, _ := engine.ParseMove([]string{"", "d", "x2", "m14"}[random.IntN(4)])
		value.Set(reflect.ValueOf(move))
	case kind == reflect.Struct:
		for _, field := range value.Fields() {
			fill(t, field, random)
		}
	case kind == reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(t, value.Elem(), random)
	case kind == reflect.String:
		value.SetString(texts[random.IntN(len(texts))])
	case kind == reflect.Bool:
		value.SetBool(true)
	case value.CanInt():
		value.SetInt(random.Int64N(1<<30) - 100)
	case value.CanUint():
		value.SetUint(random.Uint64N(60))
	case value.CanFloat():
		value.SetFloat(float64(random.IntN(1001)) / 1000)
	default:
		t.Fatalf("cannot fill a %v", value.Type())
	}
}

func TestTheQuickEncodersAgreeWithReflection(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		for _, message := range []interface{ Encode() []byte }{new(Board), new(Progress)} {
			fill(t, reflect.ValueOf(message).Elem(), random)
			if want, err := json.Marshal(message); err != nil || string(message.Encode()) != string(want) {
				t.Fatalf("got  %s\nwant %s (%v)", message.Encode(), want, err)
			}
		}
	}
}

func TestSplitsEndAtTheLastRowDealtPast(t *testing.T) {
	for want, splits := range map[string]Splits{"[]": {}, "[47,9]": {47, 9}} {
		if got := string(Encode(splits)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
