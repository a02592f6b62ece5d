// Package puzzles sets each player puzzles from their own lost games, or else from the coach's, and keeps their run.
//
// Puzzles are found when one is asked for, so a game costs no work and no stored bytes until then.
package puzzles

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/store"
)

const (
	// lostGamesUsed is how far back puzzles are looked for, and searchesAtOnce how many games one request searches.
	lostGamesUsed, searchesAtOnce = 20, 6
	puzzlesFromAGame              = 2
)

var errOutdated = fault.New(fault.Conflict, "this puzzle is no longer the one that is set for you: go on to the next")

// Setter is safe for concurrent use.
type Setter struct {
	Records
	archive *results.Archive
	pool    *analysis.Pool
}

// NewSetter returns a setter that takes games from the archive.
func NewSetter(s store.Store, archive *results.Archive, pool *analysis.Pool) *Setter {
	return &Setter{NewRecords(s), archive, pool}
}

// Set returns a player's progress with a Current puzzle, which stays until it is answered.
// A stranger, whose ID is empty, gets the first that any newcomer does.
func (s *Setter) Set(ctx context.Context, player string) (Progress, error) {
	return s.update(ctx, player, func(progress *Progress) (bool, error) {
		if progress.Current != nil {
			return false, nil
		}
		return true, s.choose(ctx, player, progress)
	})
}

func (s *Setter) choose(ctx context.Context, player string, progress *Progress) error {
	if progress.setNextDue() {
		return nil
	}
	s.archive.AwaitReaders(ctx)
	history, err := s.archive.History(ctx, player)
	if err != nil {
		return err
	}
	level := engine.Easy
	if len(history) > 0 {
		level = history[0].Level
	}
	if err := s.searchLostGames(ctx, player, progress, history); err != nil || progress.Current != nil {
		return err
	}
	return s.searchCoachDeals(ctx, progress, level)
}

// searchLostGames goes from the latest back, until one gives a puzzle.
func (s *Setter) searchLostGames(ctx context.Context, player string, progress *Progress, history results.History) error {
	var lost []string
	for _, played := range history {
		if played.Left > 0 && len(lost) < lostGamesUsed {
			lost = append(lost, played.Game)
		}
	}
	progress.Searched = slices.DeleteFunc(progress.Searched, func(id string) bool { return !slices.Contains(lost, id) })
	enough := len(progress.Searched) + searchesAtOnce
	for _, id := range lost {
		if slices.Contains(progress.Searched, id) {
			continue
		}
		found, isSealed, err := s.puzzlesIn(ctx, id, player)
		if err != nil {
			return err
		}
		// A sealed game is searched once it has opened.
		if !isSealed {
			progress.Searched = append(progress.Searched, id)
		}
		for _, puzzle := range found[:min(len(found), puzzlesFromAGame)] {
			progress.enqueue(Entry{Puzzle: puzzle, Game: id, Due: progress.Answered})
		}
		if progress.setNextDue() || len(progress.Searched) == enough {
			break
		}
	}
	return nil
}

// puzzlesIn finds none in a game that is sealed, expired, deleted or damaged.
func (s *Setter) puzzlesIn(ctx context.Context, id, player string) (found []coach.Puzzle, isSealed bool, err error) {
	game, err := s.archive.Game(ctx, id, player)
	switch {
	case fault.Is(err, fault.Sealed), fault.Is(err, fault.Closed), fault.Is(err, fault.NotFound):
		return nil, fault.Is(err, fault.Sealed), nil
	case err != nil:
		return nil, false, store.UnlessDamaged(err)
	case s.archive.IsSealed(game):
		return nil, true, nil
	case game.Player(player) == nil:
		return nil, false, nil
	}
	found, err = s.pool.MissedPuzzles(ctx, game.Terms, game.Player(player).Moves)
	return found, false, err
}

// searchCoachDeals goes through the same deals for everyone, so that they are seldom worked out twice.
// Their seeds are plain words, which no secret deal has.
func (s *Setter) searchCoachDeals(ctx context.Context, progress *Progress, level engine.Level) error {
	for progress.Current == nil {
		progress.CoachDeals++
		seed, seedErr := engine.ParseSeed(fmt.Sprint("puzzle ", progress.CoachDeals))
		found, err := s.pool.DealPuzzles(ctx, seed, level)
		if err := cmp.Or(seedErr, err); err != nil {
			return err
		}
		if len(found) > 0 {
			progress.Current = &Entry{Puzzle: found[0]}
		}
	}
	return nil
}

// Answer is a player's moves so far in one puzzle.
type Answer struct {
	ID    string        `json:"id"`
	Moves []engine.Move `json:"answer"`
	// GivesUp asks for the solution, and counts as a miss.
	GivesUp bool `json:"gives_up"`
}

// Result is the verdict on an answer, and the player's run after it.
type Result struct {
	coach.Verdict
	Run     int `json:"run"`
	BestRun int `json:"best_run"`
}

// Judge gives the verdict on an answer. The first that is right or wrong counts, and no later one does.
func (s *Setter) Judge(ctx context.Context, player string, answer Answer) (result Result, err error) {
	progress, err := s.update(ctx, player, func(progress *Progress) (changed bool, err error) {
		// A newcomer's first puzzle was set before they had a record.
		if progress.Current == nil && progress.Answered == 0 {
			err = s.searchCoachDeals(ctx, progress, engine.Easy)
		}
		entry := progress.find(answer.ID)
		if err != nil || entry == nil {
			return false, cmp.Or(err, error(errOutdated))
		}
		if result.Verdict, err = s.verdict(ctx, entry.Puzzle, answer); err != nil || result.Outcome == coach.Open || entry != progress.Current {
			return false, err
		}
		progress.settle(result.Outcome == coach.Right)
		return true, nil
	})
	result.Run, result.BestRun = progress.Run, progress.BestRun
	return result, err
}

func (s *Setter) verdict(ctx context.Context, puzzle coach.Puzzle, answer Answer) (verdict coach.Verdict, err error) {
	busy := s.pool.JudgeAnswer(ctx, func() {
		if answer.GivesUp {
			verdict, err = puzzle.Solution()
		} else if verdict, err = puzzle.Judge(answer.Moves); err != nil {
			err = fault.New(fault.IllegalMove, "%v", err)
		}
	})
	return verdict, cmp.Or(busy, err)
}
