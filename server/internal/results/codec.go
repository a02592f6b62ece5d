package results

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// Games are kept for ever, so they are stored as bytes and not as JSON. transcode lists the
// fields once for both writing and reading, so that the two cannot drift apart.

// statuses are stored by index, so this list can only grow at its end.
var statuses = []room.Status{room.Won, room.Stuck, room.Resignation, room.Timeout}

func (g *Game) transcode(c *codec) {
	seed, startsAt := g.Seed.String(), g.StartsAt.UnixMicro()
	text(c, &g.Mode)
	text(c, &seed)
	text(c, &g.commitment)
	number(c, &g.Day, 1)
	number(c, &g.Level, 1)
	number(c, &startsAt, 1)
	number(c, &g.TimeLimit, time.Second)
	hasCup, hasGroup := g.Cup != "", g.Group != ""
	c.flags(&g.KnownDeal, &g.Winnable, &g.Relaxed, &hasCup, &g.Public, &g.TellsSender, &hasGroup)
	if hasCup {
		text(c, &g.Cup)
	}
	if hasGroup {
		text(c, &g.Group)
		// A shift can be negative, and a stored number cannot.
		const longestShift = 48 * time.Hour
		shift := g.Shift + longestShift
		number(c, &shift, time.Minute)
		if c.reading {
			g.Shift = shift - longestShift
		}
	}
	if c.reading && seed != "" {
		g.Seed, _ = engine.ParseSeed(seed)
	}
	if c.reading {
		g.StartsAt = time.UnixMicro(startsAt).UTC()
	}
	length(c, &g.Players)
	for i := range g.Players {
		g.Players[i].transcode(c)
		if c.skipsMoves {
			c.skipNumbers()
		} else {
			g.Players[i].transcodeMoves(c, engine.NewHistory(g.Seed, g.Level, engine.UndoFreely))
		}
	}
}

func (p *Player) transcode(c *codec) {
	status := slices.Index(statuses, p.Status)
	text(c, &p.ID)
	text(c, &p.Kind)
	number(c, &status, 1)
	number(c, &p.Place, 1)
	number(c, &p.Left, 1)
	// Microseconds break ties on a leaderboard. Every other time is shown in milliseconds.
	number(c, &p.Time, time.Microsecond)
	number(c, &p.StoppedAt, time.Millisecond)
	hasCredit, hasUnaided := p.Credit > 0, p.Unaided > 0
	c.flags(&p.Assisted, &p.Hinted, &p.Removed, &p.Helped, &p.Forfeited, &p.Automated, &hasCredit, &p.Masked, &p.Interrupted, &hasUnaided)
	if hasUnaided {
		number(c, &p.Unaided, 1)
	}
	if hasCredit {
		number(c, &p.Credit, time.Millisecond)
	}
	if c.reading {
		p.Status = statuses[status]
	}
}

// transcodeMoves has a move and the pause before it share one number, which nearly always takes two
// bytes: the pause in milliseconds times the number of choices, plus the index of the one made.
func (p *Player) transcodeMoves(c *codec, history *engine.History) {
	length(c, &p.Moves)
	var choices []engine.Move
	var previous int64
	for i, timed := range p.Moves {
		choices = append(history.Position().AppendLegal(choices[:0]), room.Undo)
		count := int64(len(choices))
		packed := max(0, timed.At.Milliseconds()-previous)*count + int64(slices.Index(choices, timed.Move))
		number(c, &packed, 1)
		previous += packed / count
		if c.reading {
			p.Moves[i] = room.TimedMove{Move: choices[packed%count], At: time.Duration(previous) * time.Millisecond}
		}
		if err := history.Apply(p.Moves[i].Move); err != nil {
			panic(err)
		}
	}
}

func (g *Game) encode() []byte {
	var c codec
	g.transcode(&c)
	return store.Pack(c.data)
}

// decodeGame reads the record under a game's key. Its error is a store.Unreadable.
func decodeGame(key string, data []byte) (*Game, error) { return decodeWith(&codec{}, key, data) }

// decodeOutcome is decodeGame without the moves, which have to be played to be read.
func decodeOutcome(key string, data []byte) (*Game, error) {
	return decodeWith(&codec{skipsMoves: true}, key, data)
}

func decodeWith(c *codec, key string, data []byte) (game *Game, err error) {
	payload, err := store.Unpack(key, data)
	if err != nil {
		return nil, err
	}
	// Only a bug can write a bad payload under a good checksum, so the codec just panics on one.
	defer func() {
		if cause := recover(); cause != nil {
			game, err = nil, &store.Unreadable{Key: key, Cause: fmt.Errorf("it is malformed: %v", cause)}
		}
	}()
	game = &Game{Terms: room.Terms{ID: strings.TrimPrefix(key, GamePrefix)}}
	c.data, c.reading = payload, true
	game.transcode(c)
	if !game.Mode.IsKnown() {
		return nil, &store.Unreadable{Key: key, Cause: fmt.Errorf("its mode is %q: %w", game.Mode, store.ErrNewer)}
	}
	return game, nil
}

// codec appends values to data or, if it is reading, takes them from the front of it.
type codec struct {
	data                []byte
	reading, skipsMoves bool
}

// number stores a whole number of units, in as few bytes as it needs.
func number[N ~int | ~int64 | ~uint8](c *codec, value *N, unit N) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*value/unit))
		return
	}
	units, size := binary.Uvarint(c.data)
	if size <= 0 {
		panic("a number is cut short")
	}
	*value, c.data = N(units)*unit, c.data[size:]
}

func text[T ~string](c *codec, value *T) {
	size := len(*value)
	number(c, &size, 1)
	if c.reading {
		*value, c.data = T(c.data[:size:len(c.data)]), c.data[size:]
	} else {
		c.data = append(c.data, *value...)
	}
}

// length stores how many items follow, and makes room for them when reading.
func length[T any](c *codec, items *[]T) {
	size := len(*items)
	number(c, &size, 1)
	if c.reading {
		// Each item takes at least a byte, which bounds what a wrong length can allocate.
		*items = make([]T, len(c.data[:size:len(c.data)]))
	}
}

// skipNumbers reads past a length and that many numbers.
func (c *codec) skipNumbers() {
	var count, skipped int64
	number(c, &count, 1)
	for range count {
		number(c, &skipped, 1)
	}
}

func (c *codec) flags(flags ...*bool) {
	bits := 0
	for i, flag := range flags {
		if *flag {
			bits |= 1 << i
		}
	}
	number(c, &bits, 1)
	for i, flag := range flags {
		if c.reading {
			*flag = bits&(1<<i) != 0
		}
	}
}
