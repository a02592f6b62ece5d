package main

import (
	"runtime"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
)

// strengths is in the order of room.BotStrengths.
var strengths = []coach.Strength{coach.Novice, coach.Club, coach.Expert}

// game is how one deal was played.
type game struct {
	grade coach.Grade
	left  int
}

// A strategy plays a deal. The salt is for any choices that it makes by chance.
type strategy func(seed engine.Seed, level engine.Level, salt uint64) (moves []engine.Move, left int)

// bot plays as the server's bots do, with a salt of its own.
func bot(strength coach.Strength) strategy {
	return func(seed engine.Seed, level engine.Level, salt uint64) ([]engine.Move, int) {
		return coach.Play(seed, level, coach.Style{Strength: strength, Salt: salt<<2 + uint64(strength)})
	}
}

func plainCoach(seed engine.Seed, level engine.Level, _ uint64) ([]engine.Move, int) {
	return coach.Play(seed, level, coach.Style{})
}

// neverFilling takes every removal on show, and moves an ace for a removal where it may, but never into a space.
func neverFilling(seed engine.Seed, level engine.Level, _ uint64) (moves []engine.Move, left int) {
	table := engine.NewGame(seed, level)
	for table.Position().Status() == engine.Playing {
		line := lineToRemoval(table, true)
		if line == nil {
			deal, _ := engine.ParseMove("d")
			line = []engine.Move{deal}
		}
		for _, move := range line {
			// With the stock empty, a game that only a space could carry on is given up.
			if table.Apply(move) != nil {
				return moves, table.Position().Left()
			}
			moves = append(moves, move)
		}
	}
	return moves, table.Position().Left()
}

// lineToRemoval returns a removal, or else a move onto another card and a removal, or nil.
func lineToRemoval(table engine.Game, mayShift bool) (line []engine.Move) {
	for _, move := range table.Position().AppendLegal(nil) {
		next, text := table, move.String()
		_ = next.Apply(move)
		if next.Position().Left() < table.Position().Left() {
			return []engine.Move{move}
		}
		if mayShift && line == nil && text[0] == 'm' && len(table.Position().Piles()[text[2]-'1']) > 0 {
			if rest := lineToRemoval(next, false); rest != nil {
				line = append([]engine.Move{move}, rest...)
			}
		}
	}
	return line
}

// playDeals plays and grades count deals, from the one after a number on.
func playDeals(play strategy, level engine.Level, after, count int) []game {
	games := make([]game, count)
	var all errgroup.Group
	all.SetLimit(runtime.GOMAXPROCS(0))
	for i := range games {
		all.Go(func() error {
			seed, err := engine.ParseSeed(strconv.Itoa(after + 1 + i))
			if err == nil {
				var moves []engine.Move
				moves, games[i].left = play(seed, level, uint64(after+1+i))
				games[i].grade, err = coach.GradeGame(seed, level, moves)
			}
			return err
		})
	}
	if err := all.Wait(); err != nil {
		panic("only a fault in the coach can make a game illegal: " + err.Error())
	}
	return games
}

func mean[T any](items []T, value func(T) float64) (sum float64) {
	for _, item := range items {
		sum += value(item)
	}
	return sum / float64(len(items))
}

func meanAccuracy(games []game) float64 {
	return mean(games, func(g game) float64 { return float64(g.grade.Accuracy) })
}
