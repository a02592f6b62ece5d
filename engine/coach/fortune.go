package coach

import "github.com/acesup/acesup/engine/coach/internal/network"

// Luck is counted in cards, and clearing the table is worth this many more.
const cardsForClearing = 10

// So many cards of luck make a game better or worse than usual, or far more so.
const someFortune, muchFortune = 1.5, 6

// fortune adds up what the deals after the opening one gave or took.
type fortune struct {
	cards float64
	rows  int
	// before is the outlook of the latest row as the player left it.
	before network.Outlook
}

func (f *fortune) add(asDealt, asLeft network.Outlook) {
	if f.rows > 0 {
		f.cards += float64(cardsForClearing*(asDealt.Win-f.before.Win)) - (asDealt.Left - f.before.Left)
	}
	f.before = asLeft
	f.rows++
}

func (f *fortune) words() string {
	switch {
	case f.rows == 1:
		return "The game stopped before luck could play a part."
	case f.cards >= muchFortune:
		return "The cards fell much better than usual."
	case f.cards >= someFortune:
		return "The cards fell better than usual."
	case f.cards <= -muchFortune:
		return "The cards fell much worse than usual."
	case f.cards <= -someFortune:
		return "The cards fell worse than usual."
	}
	return "The cards were neither lucky nor unlucky."
}
