package views

import "fmt"

// Grade is how well a player played one game.
type Grade struct {
	Accuracy                  int
	LuckWords                 string
	HadNoChoice, IsUnfinished bool
	// In either of these cases only some rows are judged.
	WasHelped, WasInterrupted bool
	// Rating is set if the game bore on it, and RatingBefore is 0 if it was the first to.
	Rating       *Rating
	RatingBefore int
	// WhyUnrated is set if the game does not count.
	WhyUnrated string
}

func (g Grade) meaning() string {
	switch {
	case g.WasHelped:
		return "This scores the rows that you finished before you took help. Such a game can lower your rating, but not raise it."
	case g.WasInterrupted:
		return "Your game was cut short, so this scores only the rows that you finished."
	case g.IsUnfinished:
		return "Rows that you did not finish count as missed."
	case g.HadNoChoice:
		return "This game had no choice that mattered."
	case g.Accuracy == 100:
		return "You chose as well as the coach."
	}
	return "This scores your choices, not your cards."
}

func (g Grade) ring() string { return fmt.Sprintf("%d 100", g.Accuracy) }

func (g Grade) ratingName() string {
	name := "rating at " + levelNamed(g.Rating.Level).title
	if g.Rating.GamesToSettle > 0 {
		return "provisional " + name
	}
	return name
}

// change is empty for a first rating.
func (g Grade) change() string {
	switch change := g.Rating.Rating - g.RatingBefore; {
	case g.RatingBefore == 0:
		return ""
	case change > 0:
		return fmt.Sprintf(", up\u00a0%d", change)
	case change < 0:
		return fmt.Sprintf(", down\u00a0%d", -change)
	}
	return ", as before"
}
