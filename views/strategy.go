package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A course is one level's tips. Each is measured on a player who knows those before it.
type course struct {
	level, heading, start string
	tips                  []tip
}

// A tip's piles are as example takes them. Its figures are percentages from docs/learning.md, and a test keeps them so.
type tip struct {
	title, text   string
	piles         [4]string
	before, after float64
}

// label reads the example out, each pile from its top.
func (t tip) label() string {
	var words []string
	for i, pile := range t.piles {
		var names []string
		for _, code := range slices.Backward(strings.Fields(pile)) {
			names = append(names, cardName(code))
		}
		words = append(words, fmt.Sprintf("Pile %d: %s.", i+1, cmp.Or(strings.Join(names, ", on "), "empty")))
	}
	return strings.Join(words, " ")
}

var courses = []course{
	{"easy", "Easy, the usual level", "The game is won by moving aces. Our player begins by making every discard and filling every space.", []tip{
		{
			"Move an ace to uncover a discard",
			"Before you deal, look under each ace. Put this one on the 9 or the 7, and the 10 of spades beats the 3.",
			[4]string{"3S AH*", "9D", "TS", "7C"}, 2.1, 17.6,
		},
		{
			"Take a card off an ace last",
			"Discard the 5 now and no ace can move. So first put the ace of clubs on it, discard the 8, and move the ace into the space.",
			[4]string{"AS 5H*", "AH", "AD", "8D AC"}, 17.6, 38.2,
		},
		{
			"Look three moves ahead",
			"No one move uncovers a discard here, but two do. Put one ace on the 9 and the other in the space, and the king beats the 7.",
			[4]string{"7H AD* AS*", "KH", "9C", ""}, 38.2, 54.3,
		},
		{
			"Plan the whole row",
			"Find the order that clears most before you touch a card. Taking the jack first clears two. Moving the ace of hearts onto it first clears all three.",
			[4]string{"7D", "AD 3S AH*", "AC JH", "AS"}, 54.3, 83.0,
		},
	}},
	{"easiest", "Easiest", "All that holds at easy holds here. Our player begins with the first three tips above.", []tip{
		{
			"Take pairs on sight",
			"Two top cards of one rank go together, with no need of a higher card. Nothing showing beats these fours.",
			[4]string{"4C*", "QD", "4H*", "3S"}, 54.3, 68.1,
		},
		{
			"Plan the whole row",
			"Once you look ahead, find the work that a high pair can still do. Move the ace onto the 9, let the king beat the 5, and only then take the kings.",
			[4]string{"KH", "KS", "5S AD*", "9C"}, 68.1, 92.0,
		},
	}},
	{"hard", "Hard", "Most shuffles are lost, so play for the fewest cards. Our player begins with the first two tips for hardest, below.", []tip{
		{
			"Look beneath every card",
			"The game lets you deal without making these discards, so they are easy to miss. The 3 goes, and then the 8.",
			[4]string{"QS 8S 3S*", "9D", "KH", "2C"}, 2.3, 5.8,
		},
		{
			"Plan the whole row",
			"Moving the 6 clears only the 4. Moving the 8 clears two clubs and gives the space back, so the 6 can move as well.",
			[4]string{"9C 5C 8H*", "", "JC", "KD 4D 6S"}, 5.8, 6.8,
		},
	}},
	{"hardest", "Hardest", "Every discard is forced, so the whole game is what you do with spaces. Our player begins by ignoring them.", []tip{
		{
			"Fill every space",
			"A space is your only way to dig. Move a card off another before the deal covers both.",
			[4]string{"8C KH*", "", "QD", "5S"}, 0.0, 0.5,
		},
		{
			"Fill it to uncover a discard",
			"Look at what each move would uncover. Moving the jack shows the 6, which the queen beats. Moving the 9 gains nothing.",
			[4]string{"6D JS*", "", "QD", "3C 9H"}, 0.5, 2.3,
		},
		{
			"Plan the whole row",
			"The 8 and the 9 each cover a diamond. Move the 9 first: its pile empties, and then the 8 has a space too.",
			[4]string{"JH 4D 8C", "", "QD", "6D 9S*"}, 2.3, 2.8,
		},
	}},
}
