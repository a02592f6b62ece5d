package coach

import (
	"fmt"
	"math"
	"slices"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

// lastRowOrders is the number of ways in which the last four cards can fall.
const lastRowOrders = 24

// A fact is one thing that differs between two boards, said of each.
type fact struct {
	kind             Difference
	reason, drawback string
	cards            table.Set
}

// rivalEnds are the boards on which two lines of one row end.
type rivalEnds struct {
	planner        *plan.Planner
	better, played *table.Board
}

// firstFact tries the differences from the weightiest down. The last holds for any two boards that differ.
func (e rivalEnds) firstFact() *fact {
	removals := []func() *fact{e.win, e.cleared, e.lastDeal}
	kept := []func() *fact{e.keptPair, e.keptCard}
	layout := []func() *fact{e.trapped, e.buried, e.freedSpace, e.blocker, e.filledSpace, e.uncovered}
	looks := slices.Concat(removals, kept, layout)
	if e.better.Level < engine.Easy {
		// There a beaten card has no use, so keeping one is only the price of a better layout.
		looks = slices.Concat(removals, layout, kept)
	}
	for _, look := range looks {
		if found := look(); found != nil {
			return found
		}
	}
	return e.moved()
}

func (e rivalEnds) win() *fact {
	if e.better.Left() > 0 {
		return nil
	}
	left := e.played.Showing &^ table.Aces
	return &fact{Wins, "Clears the table", e.leaves(left), left}
}

func (e rivalEnds) cleared() *fact {
	if e.better.Left() > e.played.Left() || e.better.Showing == e.played.Showing {
		return nil
	}
	cards := e.played.Showing &^ e.better.Showing
	reason := "Clears " + names(cards)
	if spaces(e.better) > 0 && spaces(e.played) == 0 {
		reason += ", and frees a space"
	}
	return &fact{Clears, reason, e.leaves(cards), cards}
}

// leaves says where the played line leaves cards that the better one removes.
func (e rivalEnds) leaves(cards table.Set) string {
	if buried := cards & underAces(e.played); buried == cards && cards.Count() == 1 {
		return e.leavesBuried(cards.Highest())
	}
	return "Leaves " + names(cards) + " on the table"
}

func (e rivalEnds) leavesBuried(card table.Card) string {
	_, above := around(e.played, card)
	return fmt.Sprintf("Leaves the %s buried under the %s", name(card), name((setOf(above) & table.Aces).Highest()))
}

func (e rivalEnds) lastDeal() *fact {
	if e.better.RowsToCome() != 1 || e.better.Crowded() || e.played.Crowded() {
		return nil
	}
	better, played := winningOrders(e.planner, e.better), winningOrders(e.planner, e.played)
	if better <= played {
		return nil
	}
	const wording = "Wins on %d of the %d ways that the last four cards can fall"
	return &fact{LastDeal, fmt.Sprintf(wording, better, lastRowOrders), fmt.Sprintf(wording, played, lastRowOrders), 0}
}

// winningOrders is exact for a board with one deal to come, unless it is crowded.
func winningOrders(planner *plan.Planner, board *table.Board) int {
	return int(math.Round(lastRowOrders * planner.Dealing(board).Win))
}

func (e rivalEnds) keptPair() *fact {
	kept := e.better.Showing &^ e.played.Showing
	for _, card := range highestFirst(kept) {
		twins := card.Twins() & kept
		if twins.Count() != 1 || e.better.Level < engine.Easiest {
			continue
		}
		twin := twins.Highest()
		if beaten := ((card.Lower() | twin.Lower()) & inPlay(e.better)).Count(); beaten > 0 {
			reason := fmt.Sprintf("Keeps the %s, which can still beat %s", pairName(card), counted(beaten, "card"))
			return &fact{KeepsPair, reason, "Gives up the " + pairName(card), card.Set() | twin.Set()}
		}
	}
	return nil
}

func (e rivalEnds) keptCard() *fact {
	kept := highestFirst(e.better.Showing &^ e.played.Showing)
	if len(kept) == 0 {
		return nil
	}
	card, use := kept[0], ""
	if beaten := (card.Lower() & inPlay(e.better)).Count(); beaten > 0 && e.better.Level >= engine.Easy {
		use = ", which can still beat " + counted(beaten, "card")
	}
	for _, other := range kept {
		if under := beneath(e.better, other); under.IsAce() && e.better.Level >= engine.Easy {
			card, use = other, fmt.Sprintf(" on the %s, as a place for another ace to go", name(under))
		}
	}
	return &fact{KeepsCard, "Keeps the " + name(card) + use, "Gives up the " + name(card), card.Set()}
}

func (e rivalEnds) trapped() *fact {
	card, found := gained(onAllThatBeatThem(e.better), onAllThatBeatThem(e.played))
	if !found {
		return nil
	}
	rivals := card.Higher() & inPlay(e.played)
	return &fact{
		Unburies, fmt.Sprintf("Keeps the %s from covering every card that can beat it", name(card)),
		fmt.Sprintf("Leaves the %s covering every card that can beat it", name(card)), card.Set() | rivals,
	}
}

func (e rivalEnds) buried() *fact {
	card, found := gained(underAces(e.better), underAces(e.played))
	if !found {
		return nil
	}
	return &fact{Unburies, fmt.Sprintf("Leaves no ace on top of the %s", name(card)), e.leavesBuried(card), card.Set()}
}

// gained returns the highest card that is in trouble only on the played board, if that has more cards in trouble.
func gained(better, played table.Set) (card table.Card, found bool) {
	if better.Count() >= played.Count() {
		return 0, false
	}
	return highestFirst(played &^ better)[0], true
}

func (e rivalEnds) freedSpace() *fact {
	if spaces(e.better) == 0 || spaces(e.played) > 0 {
		return nil
	}
	return &fact{FreesSpace, "Ends the row with a space free", "Leaves no space", 0}
}

// blocker looks for a card that is hard to clear, and lies in the way only on the played board.
func (e rivalEnds) blocker() *fact {
	const fewRivals = 3
	for _, card := range highestFirst(e.better.Showing) {
		covered, _ := around(e.played, card)
		if beneath(e.better, card) == 0 && len(covered) > 0 && (card.Higher()&inPlay(e.played)).Count() <= fewRivals {
			return &fact{
				Arranges, fmt.Sprintf("Leaves the %s at the bottom of a pile, in no card’s way", name(card)),
				fmt.Sprintf("Leaves the %s in the way of %s", name(card), names(setOf(covered))), card.Set(),
			}
		}
	}
	return nil
}

func (e rivalEnds) filledSpace() *fact {
	if spaces(e.better) > 0 || spaces(e.played) == 0 {
		return nil
	}
	return &fact{FillsSpace, "Puts every space to use before the deal", "Leaves a space unused", 0}
}

func (e rivalEnds) uncovered() *fact {
	cards := highestFirst(e.better.Tops() & e.played.Showing &^ e.played.Tops())
	if len(cards) == 0 {
		return nil
	}
	_, above := around(e.played, cards[0])
	return &fact{
		Arranges, fmt.Sprintf("Leaves the %s uncovered", name(cards[0])),
		fmt.Sprintf("Leaves the %s under the %s", name(cards[0]), name(above[0])), cards[0].Set(),
	}
}

// moved is for boards that hold the same cards.
func (e rivalEnds) moved() *fact {
	cards := highestFirst(e.better.Showing)
	card := cards[slices.IndexFunc(cards, func(card table.Card) bool { return beneath(e.better, card) != beneath(e.played, card) })]
	lies := func(board *table.Board) string {
		if under := beneath(board, card); under != 0 {
			return fmt.Sprintf("Leaves the %s on the %s", name(card), name(under))
		}
		return fmt.Sprintf("Leaves the %s at the bottom of a pile", name(card))
	}
	return &fact{Arranges, lies(e.better), lies(e.played), card.Set()}
}
