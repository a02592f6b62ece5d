package puzzles

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/acesup/acesup/engine/coach"
)

const (
	// A missed puzzle comes back after this many others, and after twice as many for each further miss.
	firstWait = 3
	// maxWaiting bounds a player's record. Those that are due last make way.
	maxWaiting = 16
)

// Progress is all that is stored of one player's puzzles.
type Progress struct {
	// Run counts the right answers since the last wrong one.
	Run     int `json:"run"`
	BestRun int `json:"best_run"`
	// Answered counts all answers, and is the clock by which waiting puzzles fall due.
	Answered int `json:"answered"`
	// Current is the puzzle that is set. Last is the one before, kept so that an answer can be sent again.
	Current *Entry `json:"current,omitzero"`
	Last    *Entry `json:"last,omitzero"`
	// Waiting is in the order in which they fall due.
	Waiting []Entry `json:"waiting_puzzles,omitzero"`
	// Searched holds those of the latest lost games whose puzzles have been taken.
	Searched []string `json:"searched,omitzero"`
	// CoachDeals counts the coach's deals that have been used up.
	CoachDeals int `json:"coach_deals"`
}

// Entry is a puzzle of one player's.
type Entry struct {
	coach.Puzzle
	// Game is the ID of the player's game that it comes from, and is empty for the coach's.
	Game   string `json:"game,omitzero"`
	Misses int    `json:"misses,omitzero"`
	Due    int    `json:"due,omitzero"`
}

// ID names one setting of a puzzle, so that a page left open cannot answer its next.
func (e Entry) ID() string {
	hash := sha256.Sum256(fmt.Append(nil, e.place(), e.Misses))
	return hex.EncodeToString(hash[:8])
}

// place is equal for puzzles of one position, as from a game and a retry of it.
func (e Entry) place() string { return fmt.Sprint(e.Level, e.Seed, e.Opening) }

// find returns the current or the last puzzle, if either has the ID.
func (p *Progress) find(id string) *Entry {
	for _, entry := range []*Entry{p.Current, p.Last} {
		if entry != nil && entry.ID() == id {
			return entry
		}
	}
	return nil
}

func (p *Progress) enqueue(entry Entry) {
	if slices.ContainsFunc(p.Waiting, func(other Entry) bool { return other.place() == entry.place() }) {
		return
	}
	p.Waiting = append(p.Waiting, entry)
	slices.SortStableFunc(p.Waiting, func(a, b Entry) int { return a.Due - b.Due })
	p.Waiting = p.Waiting[:min(len(p.Waiting), maxWaiting)]
}

// setNextDue makes the first waiting puzzle the current one, if it is due.
func (p *Progress) setNextDue() bool {
	if len(p.Waiting) == 0 || p.Waiting[0].Due > p.Answered {
		return false
	}
	p.Current, p.Waiting = new(p.Waiting[0]), p.Waiting[1:]
	return true
}

// settle counts the answer to the current puzzle.
func (p *Progress) settle(isRight bool) {
	p.Answered++
	p.Current, p.Last = nil, p.Current
	if isRight {
		p.Run++
		p.BestRun = max(p.BestRun, p.Run)
		return
	}
	const mostDoublings = 4
	again := *p.Last
	again.Due = p.Answered + firstWait<<min(again.Misses, mostDoublings)
	again.Misses++
	p.Run = 0
	p.enqueue(again)
}

// absorb takes over what is worth keeping of another identity's. Doing so twice changes nothing more.
func (p *Progress) absorb(other Progress) {
	p.BestRun, p.CoachDeals = max(p.BestRun, other.BestRun), max(p.CoachDeals, other.CoachDeals)
	if other.Current != nil && other.Current.Game != "" {
		other.Waiting = append(slices.Clip(other.Waiting), *other.Current)
	}
	for _, entry := range other.Waiting {
		entry.Due = p.Answered + max(0, entry.Due-other.Answered)
		p.enqueue(entry)
	}
	p.Searched = slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.Searched, other.Searched))))
}
