package engine

// UndoRule says how far undo reaches.
type UndoRule uint8

const (
	// UndoToDeal is the rule of races: back to the latest deal, and never out of a finished game.
	UndoToDeal UndoRule = iota
	// UndoFreely is the rule of practice: across deals and out of a stuck game, but not a won one.
	UndoFreely
)

// History is a game that also accepts undo.
type History struct {
	game Game
	rule UndoRule
	// past holds the positions that undo may return to, oldest first.
	past []Position
}

// NewHistory opens a game with the first row dealt.
func NewHistory(seed Seed, level Level, rule UndoRule) *History {
	return &History{game: NewGame(seed, level), rule: rule}
}

// Position returns what the player can see.
func (h *History) Position() Position { return h.game.position }

// Undoable returns how many moves in a row can now be taken back.
func (h *History) Undoable() int {
	if h.closedToUndo() {
		return 0
	}
	return len(h.past)
}

func (h *History) closedToUndo() bool {
	status := h.game.position.Status()
	return status == Won || status == Stuck && h.rule == UndoToDeal
}

// Check returns the error that Apply would, and changes nothing.
func (h *History) Check(move Move) error {
	switch {
	case move.kind != undo, h.closedToUndo():
		return h.game.position.check(move)
	case len(h.past) > 0:
		return nil
	case h.game.position.stock == deckSize-pileCount:
		return illegal(move, "there is no move to take back")
	}
	return illegal(move, "a deal cannot be taken back")
}

// Apply plays a legal move or undo. An illegal one changes nothing, and the error says why.
func (h *History) Apply(move Move) error {
	if move.kind == undo {
		return h.takeBack(move)
	}
	before := h.game.position
	if err := h.game.Apply(move); err != nil {
		return err
	}
	if move.kind == deal && h.rule == UndoToDeal {
		h.past = h.past[:0]
	} else {
		h.past = append(h.past, before)
	}
	return nil
}

func (h *History) takeBack(move Move) error {
	if err := h.Check(move); err != nil {
		return err
	}
	last := len(h.past) - 1
	h.game.position, h.past = h.past[last], h.past[:last]
	return nil
}
