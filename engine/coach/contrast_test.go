package coach

import (
	"flag"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

var reasonGames = flag.Int("reason-games", 4, "how many games at each level have their reasons checked")

// An ending is where a line leaves the game, before any deal. It knows only the engine.
type ending struct {
	seed  engine.Seed
	moves []engine.Move
	engine.Position
}

func endingOf(t *testing.T, seed engine.Seed, level engine.Level, opening []engine.Move, line string) ending {
	t.Helper()
	moves := slices.Concat(opening, parseMoves(line))
	all := positions(t, seed, level, moves)
	if strings.HasSuffix(line, "d") {
		moves = moves[:len(moves)-1]
	}
	return ending{seed, moves, all[len(moves)]}
}

var cardWords = regexp.MustCompile(`(\w+) of (clubs|diamonds|hearts|spades)`)

func cardsNamed(text string) (cards []string) {
	for _, match := range cardWords.FindAllStringSubmatch(text, -1) {
		cards = append(cards, rankLetter(match[1])+strings.ToUpper(match[2][:1]))
	}
	return cards
}

func rankLetter(word string) string { return strings.ToUpper(strings.Replace(word, "10", "T", 1)[:1]) }

func beats(card, other string) bool {
	const ranks = "23456789TJQKA"
	return card[1] == other[1] && strings.IndexByte(ranks, card[0]) > strings.IndexByte(ranks, other[0])
}

func isAce(card string) bool { return card[0] == 'A' }

func (e ending) piles() (piles [][]string) {
	for _, pile := range e.Piles() {
		var cards []string
		for _, card := range pile {
			cards = append(cards, card.String())
		}
		piles = append(piles, cards)
	}
	return piles
}

func (e ending) showing() []string    { return slices.Concat(e.piles()...) }
func (e ending) has(card string) bool { return slices.Contains(e.showing(), card) }
func (e ending) hasSpace() bool {
	return slices.ContainsFunc(e.piles(), func(pile []string) bool { return len(pile) == 0 })
}

func (e ending) around(card string) (below, above []string) {
	for _, pile := range e.piles() {
		if at := slices.Index(pile, card); at >= 0 {
			return pile[:at], pile[at+1:]
		}
	}
	return nil, nil
}

func (e ending) liesOn(card, other string) bool {
	below, _ := e.around(card)
	return len(below) > 0 && below[len(below)-1] == other
}

func (e ending) inPlay(matches func(card string) bool) (cards []string) {
	for _, card := range e.seed.Deck() {
		if (e.Unseen(card) || e.has(card.String())) && matches(card.String()) {
			cards = append(cards, card.String())
		}
	}
	return cards
}

func (e ending) isTrapped(card string) bool {
	below, _ := e.around(card)
	return e.has(card) && len(e.inPlay(func(other string) bool {
		return beats(other, card) && (!slices.Contains(below, other) || e.Level() >= engine.Hard && e.liesOn(card, other))
	})) == 0
}

func (e ending) ofRank(word string) []string {
	return slices.DeleteFunc(e.showing(), func(card string) bool { return card[:1] != rankLetter(word) })
}

// A claim is a sentence being tested on one ending, with the other for what it says by comparison.
type claim struct {
	ending
	other  ending
	cards  []string
	number int
	words  []string
}

// extra returns the cards that are on the table in one ending and not in the other.
func extra(one, other ending) []string { return slices.DeleteFunc(one.showing(), other.has) }

// lists reports whether the claim's cards, with the number of others that it counts, are exactly these.
func (c claim) lists(cards []string) bool {
	named := len(slices.DeleteFunc(slices.Clone(cards), func(card string) bool { return !slices.Contains(c.cards, card) }))
	return named == len(c.cards) && len(cards) == named+c.number
}

func (c claim) keptOfRank() []string {
	return slices.DeleteFunc(c.ofRank(c.words[1]), c.other.has)
}

const aCard = `the \w+ of (?:clubs|diamonds|hearts|spades)`

// meanings reads each sentence as a player would.
var meanings = map[string]func(c claim) bool{
	`Clears the table`: func(c claim) bool { return c.Left() == 0 },
	`Clears ` + aCard + `.*`: func(c claim) bool {
		return c.lists(extra(c.other, c.ending)) && (c.hasSpace() || !strings.Contains(c.words[0], "space"))
	},
	`Leaves .* on the table`: func(c claim) bool { return c.lists(slices.DeleteFunc(extra(c.ending, c.other), isAce)) },
	`Wins on (\d+) of the 24 ways that the last four cards can fall`: func(c claim) bool {
		return c.Stock() == 4 && c.number == winsOnLastDeal(c.seed, c.Level(), c.moves)
	},
	`Keeps the pair of (\w+)s, which can still beat \d+ cards?`: func(c claim) bool {
		pair := c.keptOfRank()
		return len(pair) == 2 &&
			c.number == len(c.inPlay(func(card string) bool { return beats(pair[0], card) || beats(pair[1], card) }))
	},
	`Gives up the pair of (\w+)s`: func(c claim) bool { return len(slices.DeleteFunc(c.other.ofRank(c.words[1]), c.has)) >= 2 },
	`Keeps ` + aCard:              func(c claim) bool { return c.has(c.cards[0]) },
	`Keeps ` + aCard + `, which can still beat \d+ cards?`: func(c claim) bool {
		return c.has(c.cards[0]) && c.number == len(c.inPlay(func(card string) bool { return beats(c.cards[0], card) }))
	},
	`(?:Keeps|Leaves) ` + aCard + ` on ` + aCard + `(?:, as a place for another ace to go)?`: func(c claim) bool {
		return c.liesOn(c.cards[0], c.cards[1])
	},
	`Gives up ` + aCard: func(c claim) bool { return !c.has(c.cards[0]) },
	`Keeps ` + aCard + ` from covering every card that can beat it`: func(c claim) bool { return !c.isTrapped(c.cards[0]) },
	`Leaves ` + aCard + ` covering every card that can beat it`:     func(c claim) bool { return c.isTrapped(c.cards[0]) },
	`Leaves no ace on top of ` + aCard: func(c claim) bool {
		_, above := c.around(c.cards[0])
		return !slices.ContainsFunc(above, isAce)
	},
	`Leaves ` + aCard + ` (?:buried )?under ` + aCard: func(c claim) bool {
		_, above := c.around(c.cards[0])
		return slices.Contains(above, c.cards[1])
	},
	`Ends the row with a space free|Leaves a space unused`:    func(c claim) bool { return c.hasSpace() },
	`Leaves no space|Puts every space to use before the deal`: func(c claim) bool { return !c.hasSpace() },
	`Leaves ` + aCard + ` at the bottom of a pile(?:, in no card’s way)?`: func(c claim) bool {
		below, _ := c.around(c.cards[0])
		return c.has(c.cards[0]) && len(below) == 0
	},
	`Leaves ` + aCard + ` in the way of .*`: func(c claim) bool {
		below, _ := c.around(c.cards[0])
		c.cards = c.cards[1:]
		return c.lists(below)
	},
	`Leaves ` + aCard + ` uncovered`: func(c claim) bool {
		_, above := c.around(c.cards[0])
		return c.has(c.cards[0]) && len(above) == 0
	},
}

var (
	countInWords = regexp.MustCompile(`(\d+) (?:other card|card|of the 24)`)
	wordings     = map[string]*regexp.Regexp{}
)

func init() {
	for pattern := range meanings {
		wordings[pattern] = regexp.MustCompile("^(?:" + pattern + ")$")
	}
}

// checkSentence fails unless the sentence is true of one ending and false of the other. It returns its wording.
func checkSentence(t *testing.T, sentence string, trueOf, falseOf ending) string {
	t.Helper()
	for pattern, holds := range meanings {
		c := claim{ending: trueOf, other: falseOf, cards: cardsNamed(sentence), words: wordings[pattern].FindStringSubmatch(sentence)}
		if c.words == nil {
			continue
		}
		if count := countInWords.FindStringSubmatch(sentence); count != nil {
			c.number = must(strconv.Atoi(count[1]))
		}
		isTrue := holds(c)
		if c.ending, c.other = falseOf, trueOf; !isTrue || holds(c) {
			t.Errorf("%q should be true of %v and false of %v", sentence, trueOf.piles(), falseOf.piles())
		}
		return pattern
	}
	t.Fatalf("%q has no known meaning", sentence)
	return ""
}

func checkContrast(t *testing.T, seed engine.Seed, level engine.Level, opening []engine.Move, reason string, c Contrast) []string {
	t.Helper()
	better, played := endingOf(t, seed, level, opening, c.BetterLine), endingOf(t, seed, level, opening, c.PlayedLine)
	for card := range strings.FieldsSeq(c.Marked) {
		if !better.has(card) && !played.has(card) {
			t.Errorf("%s is marked, and is on neither board", card)
		}
	}
	return []string{checkSentence(t, reason, better, played), checkSentence(t, c.Drawback, played, better)}
}

func TestAReasonIsTrueOfTheBetterMoveAndFalseOfTheOnePlayed(t *testing.T) {
	kinds, total := map[Difference]int{}, 0
	forLevels(t, func(t *testing.T, level engine.Level) {
		for number := range *reasonGames {
			seed := testSeed(number)
			moves := wander(seed, level, 200, careless)
			if number%4 > 0 {
				moves, _ = Play(seed, level, Style{Strength: Club + Strength(number%2)})
			}
			for _, choice := range review(t, seed, level, moves).Choices {
				if parseMoves(choice.BetterLine)[0] != choice.Better || parseMoves(choice.PlayedLine)[0] != choice.Played {
					t.Errorf("the lines of %+v begin with other moves", choice)
				}
				checkContrast(t, seed, level, moves[:choice.Index], choice.Reason, choice.Contrast)
				kinds[choice.Difference]++
				total++
			}
		}
	})
	if t.Logf("%d reasons: %v", total, kinds); total < *reasonGames*4 {
		t.Error("too few choices were found")
	}
}

// Reviews seldom need the later differences, so this pits any two ways to play a row against each other.
func TestEveryWordingIsTrueOfOneLineAndFalseOfTheOther(t *testing.T) {
	unused := maps.Clone(meanings)
	pit := func(seed engine.Seed, level engine.Level, opening, better, played []engine.Move) {
		game := gameAfter(t, seed, level, opening)
		start := table.From(game.Position())
		if worse := lineOf(&start, played); worse.end.Left() > 0 {
			reason, c := contrast(plan.NewPlanner(level), lineOf(&start, better), worse)
			for _, wording := range checkContrast(t, seed, level, opening, reason, c) {
				delete(unused, wording)
			}
		}
	}
	pit(deckStarting("AC 4H KH KS 7D 2H 3H 5S KC 5H 6H 6S"), engine.Hardest, parseMoves("x2 d x2 d x2"), parseMoves("m12"), nil)
	for level := range engine.Easiest + 1 {
		for number := range 4 {
			seed := testSeed(number)
			moves, _ := Play(seed, level, Style{Strength: Novice})
			for rows := 1; rows <= table.Deals; rows++ {
				opening := firstRows(moves, rows)
				ways := waysToEndTheRow(gameAfter(t, seed, level, opening), 60)
				for i := len(ways) - 1; i > 0; i -= 1 + len(ways)/4 {
					pit(seed, level, opening, ways[i-1], ways[i])
					pit(seed, level, opening, ways[i], ways[i-1])
				}
			}
		}
	}
	won := firstPuzzle(engine.Easy, ClearTable)
	pit(won.Seed, won.Level, won.Opening, parseMoves(must(won.Solution()).BetterLine), nil)
	for wording := range unused {
		t.Errorf("%q was never used", wording)
	}
}

func lineOf(start *table.Board, moves []engine.Move) line {
	var steps []table.Step
	for _, move := range moves {
		steps = append(steps, stepOf(move))
	}
	return lineFrom(start, steps...)
}
