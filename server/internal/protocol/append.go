package protocol

import (
	"strconv"

	"github.com/acesup/acesup/engine"
)

// Every move sends a board, and most send progress, so those two are written without reflection.
// A test holds them to what encoding/json makes of their fields.

// object is the JSON of an object so far. Each name comes with its punctuation.
type object []byte

func (o object) raw(text string) object { return append(o, text...) }

func (o object) number(name string, value int64) object {
	return strconv.AppendInt(o.raw(name), value, 10)
}

// chance takes a whole number of thousandths, which needs no exponent.
func (o object) chance(name string, value float64) object {
	return strconv.AppendFloat(o.raw(name), value, 'f', -1, 64)
}

func (o object) flag(name string, isSet bool) object {
	if isSet {
		return o.raw(name).raw("true")
	}
	return o
}

func (o object) text(name, value string) object {
	for _, c := range []byte(value) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			return append(o.raw(name), Encode(value)...)
		}
	}
	return o.raw(name).raw(`"`).raw(value).raw(`"`)
}

// comma goes before each item of a list but the first.
func (o object) comma() object {
	if o[len(o)-1] == '[' {
		return o
	}
	return o.raw(",")
}

// Encode is a quicker way to the result of the package's Encode.
func (b *Board) Encode() []byte {
	o := make(object, 0, 224).text(`{"type":`, b.Type).number(`,"race":`, int64(b.Race)).text(`,"player":`, b.Player)
	o = o.number(`,"n":`, int64(b.N)).raw(`,"piles":[`)
	for _, pile := range b.Piles {
		o = o.comma().raw("[")
		for _, card := range pile {
			o = o.comma().text("", card.String())
		}
		o = o.raw("]")
	}
	o = o.number(`],"stock":`, int64(b.Stock)).number(`,"left":`, int64(b.Left))
	o = o.text(`,"status":`, string(b.Status)).number(`,"undoable":`, int64(b.Undoable))
	if b.Redo != (engine.Move{}) {
		o = o.text(`,"redo":`, b.Redo.String())
	}
	o = o.flag(`,"held":`, b.Held)
	if b.Chance != nil {
		o = o.chance(`,"chance":`, *b.Chance)
	}
	if row := b.LastRow; row != (RowChances{}) {
		o = o.number(`,"last_row":{"row":`, int64(row.Row)).chance(`,"before":`, row.Before).chance(`,"after":`, row.After).raw("}")
	}
	return o.raw("}")
}

// Encode is a quicker way to the result of the package's Encode.
func (p *Progress) Encode() []byte {
	o := make(object, 0, 48+176*len(p.Players)).text(`{"type":`, p.Type).number(`,"race":`, int64(p.Race)).raw(`,"players":[`)
	for i := range p.Players {
		o = o.comma().standing(&p.Players[i])
	}
	return o.raw("]}")
}

func (o object) standing(s *Standing) object {
	o = o.text(`{"id":`, s.ID).number(`,"left":`, int64(s.Left)).text(`,"status":`, string(s.Status))
	o = o.number(`,"time":`, s.Time).number(`,"credit":`, s.Credit)
	if s.Row != 0 {
		o = o.number(`,"row":`, int64(s.Row))
	}
	if s.Splits != (Splits{}) {
		o = o.raw(`,"splits":`).splits(s.Splits)
	}
	o = o.flag(`,"assisted":`, s.Assisted).flag(`,"helped":`, s.Helped)
	if s.StallsAt != 0 {
		o = o.number(`,"stalls_at":`, s.StallsAt)
	}
	return o.raw("}")
}

func (o object) splits(splits Splits) object {
	o = o.raw("[")
	for _, count := range splits {
		if count > 0 {
			o = o.comma().number("", int64(count))
		}
	}
	return o.raw("]")
}
