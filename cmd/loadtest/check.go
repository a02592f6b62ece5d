package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/acesup/acesup/engine"
)

var errMismatch = errors.New("mismatch")

// message holds the fields of docs/api.md that are checked.
type message struct {
	Type    string           `json:"type"`
	Phase   string           `json:"phase"`
	Players []standing       `json:"players"`
	Player  string           `json:"player"`
	N       int              `json:"n"`
	Piles   [4][]engine.Card `json:"piles"`
	Stock   int              `json:"stock"`
	Left    int              `json:"left"`
	Status  string           `json:"status"`
}

type standing struct {
	ID     string `json:"id"`
	Left   int    `json:"left"`
	Status string `json:"status"`
	Time   int64  `json:"time"`
	Row    int    `json:"row,omitzero"`
	Place  int    `json:"place,omitzero"`
}

type factKind int

const (
	greeted    factKind = iota
	boardShown          // seat, step
	countShown          // seat, left, status
	finished
	// Only the peer sends these.
	stored // step, of the socket's own racer
	pinged
)

// fact is a message that has been checked as far as it can be without knowing who got it.
type fact struct {
	kind             factKind
	seat, step, left int
	status           string
}

func (r *room) check(m message) (facts []fact, err error) {
	switch m.Type {
	case "error":
		return nil, errors.New("the server refused a request")
	case "room":
		if m.Phase == "finished" {
			return []fact{{kind: finished}}, r.checkResults(m.Players)
		}
		return []fact{{kind: greeted}}, nil
	case "board":
		board, err := r.checkBoard(m)
		return []fact{board}, err
	case "progress":
		for _, player := range m.Players {
			seat, err := r.seatOf(player.ID)
			if err != nil {
				return nil, err
			}
			facts = append(facts, fact{kind: countShown, seat: seat, left: player.Left, status: player.Status})
		}
	case peerStored:
		return []fact{{kind: stored, step: m.N}}, nil
	case peerPing:
		return []fact{{kind: pinged}}, nil
	}
	return facts, nil
}

func (r *room) seatOf(player string) (int, error) {
	seat := slices.IndexFunc(r.racers, func(candidate racer) bool { return candidate.ID == player })
	if seat < 0 {
		return 0, fmt.Errorf("%w: %q is not in this race", errMismatch, player)
	}
	return seat, nil
}

func (r *room) checkBoard(board message) (fact, error) {
	seat, err := r.seatOf(board.Player)
	if err != nil {
		return fact{}, err
	}
	i, err := r.racers[seat].script.stepOf(board)
	return fact{kind: boardShown, seat: seat, step: i}, err
}

// stepOf returns the step that leads to a board.
func (s script) stepOf(board message) (int, error) {
	i := slices.IndexFunc(s, func(candidate step) bool { return candidate.n == board.N && candidate.status == board.Status })
	if i < 0 {
		return 0, fmt.Errorf("%w: the game is never %s after %d moves", errMismatch, board.Status, board.N)
	}
	want := s[i].position
	piles := want.Piles()
	if !slices.EqualFunc(board.Piles[:], piles[:], slices.Equal) || board.Stock != want.Stock() || board.Left != want.Left() {
		return 0, fmt.Errorf("%w: want piles %v, stock %d and %d left", errMismatch, piles, want.Stock(), want.Left())
	}
	return i, nil
}

func (r *room) checkResults(results []standing) error {
	if len(results) != len(r.racers) {
		return fmt.Errorf("%w: want %d results", errMismatch, len(r.racers))
	}
	for _, result := range results {
		seat, err := r.seatOf(result.ID)
		if err != nil {
			return err
		}
		steps := r.racers[seat].script
		if want := steps[steps.last()]; result.Left != want.position.Left() || result.Status != want.status {
			return fmt.Errorf("%w: want %s to end %s on %d", errMismatch, result.ID, want.status, want.position.Left())
		}
		if want := placeOf(result, results); result.Place < want.best || result.Place > want.worst {
			return fmt.Errorf("%w: want %s in place %d to %d", errMismatch, result.ID, want.best, want.worst)
		}
	}
	return nil
}

type places struct{ best, worst int }

// placeOf gives a range, since the server breaks ties on a finer clock than it shows.
func placeOf(result standing, all []standing) places {
	p := places{best: 1}
	for _, other := range all {
		if other.Left < result.Left {
			p.best++
		}
		if other.Left <= result.Left {
			p.worst++
		}
	}
	return p
}
