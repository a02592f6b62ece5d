package engine

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	maxSeedLength = 200
	// A list of this many cards is taken for a mistyped deck and not for a phrase.
	cardsThatMeanADeck = 8
)

var dealNumberPattern = regexp.MustCompile(`^(?:#|ms)?(\d+|\d{1,3}(?:,\d{3})+)$`)

// Seed names a deck for ever. Make one with ParseSeed.
type Seed struct {
	text string
	deck Deck
}

// ParseSeed reads a deal number, a whole deck or any other text, as people type them.
func ParseSeed(typed string) (Seed, error) {
	tidy := strings.Join(strings.Fields(norm.NFC.String(typed)), " ")
	text := strings.ToLower(tidy)
	if text == "" {
		return Seed{}, errors.New("the seed is empty: give a deal number, a whole deck or any text")
	}
	if cards := cardList(text); len(cards) >= cardsThatMeanADeck {
		deck, err := listedDeck(cards)
		if err != nil {
			return Seed{}, err
		}
		return Seed{deck.String(), deck}, nil
	}
	if length := utf8.RuneCountInString(text); length > maxSeedLength {
		return Seed{}, fmt.Errorf("the seed has %d characters and the limit is %d", length, maxSeedLength)
	}
	if match := dealNumberPattern.FindStringSubmatch(text); match != nil {
		return numberedSeed(strings.ReplaceAll(match[1], ",", ""))
	}
	seed := Seed{text, textDeck(text)}
	if !norm.NFC.IsNormalString(text) {
		// A few accented letters compose only in lower case, where they would name another deck.
		seed.text = tidy
	}
	return seed, nil
}

func numberedSeed(digits string) (Seed, error) {
	number, err := strconv.ParseInt(digits, 10, 32)
	if err != nil || number < 1 {
		return Seed{}, fmt.Errorf("deal numbers run from 1 to %d", math.MaxInt32)
	}
	return Seed{strconv.FormatInt(number, 10), numberedDeck(uint32(number))}, nil
}

// cardList returns the cards in text, or nil if it holds anything else.
func cardList(text string) []Card {
	var cards []Card
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		card, err := ParseCard(word)
		if err != nil {
			return nil
		}
		cards = append(cards, card)
	}
	return cards
}

// Deck returns the deck that the seed names.
func (s Seed) Deck() Deck { return s.deck }

// String returns the seed in its plain form, which ParseSeed reads back to the same deck.
func (s Seed) String() string { return s.text }

// MarshalText writes the seed as String does.
func (s Seed) MarshalText() ([]byte, error) { return []byte(s.text), nil }

// UnmarshalText reads the seed as ParseSeed does.
func (s *Seed) UnmarshalText(text []byte) (err error) {
	*s, err = ParseSeed(string(text))
	return err
}
