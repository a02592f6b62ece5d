package protocol

import (
	"math"
	"time"

	"github.com/acesup/acesup/server/internal/avatar"
	"github.com/acesup/acesup/server/internal/room"
)

// RoomOf describes a room as an anonymous spectator sees it.
func RoomOf(state *room.Room, now time.Time) Room {
	rules, race := state.Mode.Rules(), state.Race
	next := Settings{
		Level:     state.Next.Level,
		Countdown: int(state.Next.Countdown.Seconds()),
		TimeLimit: int(state.Next.TimeLimit.Seconds()),
		KnownDeal: state.NextIsKnown(),
		Winnable:  state.Next.Winnable,
		Relaxed:   state.Next.Relaxed,
		FirstTo:   state.Next.FirstTo,
		Rounds:    state.Next.Rounds,

		FinishWithin: int(state.Next.FinishWithin.Seconds()),
	}
	view := Room{
		Type:      "room",
		Mode:      rules.Name,
		Audience:  state.Crowds.Total(),
		Race:      race.Number,
		Phase:     state.ShownPhase(),
		May:       []string{},
		Host:      state.Host,
		Level:     next.Level,
		KnownDeal: next.KnownDeal,
		Winnable:  next.Winnable && !next.KnownDeal,
		Relaxed:   next.Relaxed,
		Locked:    state.Locked,
		Ending:    race.Cutoff > 0 && state.Running(),
		Quick:     rules.Matchmade,
		Fair:      state.Fair,
		Public:    state.Public,
		Date:      state.Day,
		InGroup:   state.Group != "",
		Next:      next,
		Now:       now.UnixMilli(),
		Seed:      state.ShownSeed(now),
		Game:      state.ShownGame(),
	}
	if state.Phase != room.Lobby {
		view.Level, view.KnownDeal, view.Commitment = race.Level, race.KnownDeal, race.Commitment()
		view.Winnable, view.Relaxed = race.Winnable, race.Relaxed
		view.StartsAt, view.EndsAt = race.StartsAt.UnixMilli(), race.EndsAt().UnixMilli()
	}
	if rules.Dated {
		view.RankedUntil = state.Challenge().Ends().UnixMilli()
	}
	if view.Ending {
		view.EndingBy = "host"
		if race.IsCutByClear {
			view.EndingBy = "clear"
		}
	}
	view.Cup, view.Champion = cupOf(state)
	if view.Phase == room.Finished && view.Cup == nil {
		view.Champion = state.Series.Champion
	}
	if state.Presenter() != nil {
		view.Presenter, view.HostName = true, state.Seat(state.Host).Name
	}
	if at, _, ok := state.SelfStart(); ok {
		view.StartsBy = at.UnixMilli()
	}
	view.Players = make([]Player, 0, len(state.Seats))
	for _, seat := range state.Seats {
		if !seat.Presents {
			view.Players = append(view.Players, playerOf(state, seat))
		}
	}
	return view
}

// For adds what only one seated player is told.
func (r Room) For(player string, state *room.Room, now time.Time) Room {
	r.You, r.May, r.GroupLink = player, state.May(player, now), state.GroupLink
	for _, id := range state.Banned {
		if name := state.BannedNames[id]; name != "" && player == state.Host {
			r.Banned = append(r.Banned, Banned{id, name})
		}
	}
	return r
}

func playerOf(state *room.Room, seat *room.Seat) Player {
	player := Player{
		Standing:  Standing{ID: seat.ID, Left: room.StartingCount, Status: room.Waiting},
		Name:      seat.Name,
		Avatar:    avatarOf(seat),
		Kind:      string(seat.Kind),
		Connected: seat.Connected() || seat.Kind != "",
		Wins:      state.Series.Wins[seat.ID],
		Ready:     seat.Ready,
		Learning:  seat.Learning,
	}
	if racer := state.Race.Racer(seat.ID); racer != nil {
		player.Standing = StandingOf(state, racer)
		if !state.IsRecording() {
			player.Place = racer.Place
		}
	}
	return player
}

func avatarOf(seat *room.Seat) string {
	if seat.Deleted {
		return avatar.Anonymous
	}
	return avatar.OfRacer(seat.Person(), seat.Avatar, string(seat.Kind))
}

// StandingOf is a racer's count and status, which everyone may see at all times.
func StandingOf(state *room.Room, racer *room.Racer) Standing {
	standing := Standing{
		ID:       racer.ID,
		Left:     racer.Left(),
		Status:   racer.Status,
		Time:     racer.Time().Milliseconds(),
		Credit:   racer.Credit().Milliseconds(),
		Row:      racer.Row(),
		Splits:   racer.Splits(),
		Helped:   racer.HadHelp(),
		Assisted: state.Race.IsAssisted(racer),
	}
	if at, warned := state.StallsAt(racer); warned {
		standing.StallsAt = at.UnixMilli()
	}
	return standing
}

// BoardOf is a sight as it is sent, without a win chance.
func BoardOf(sight room.Sight) Board {
	return Board{
		Type:     "board",
		Race:     sight.Race,
		Player:   sight.Player,
		N:        sight.N,
		Piles:    sight.Position.Piles(),
		Stock:    sight.Position.Stock(),
		Left:     sight.Position.Left(),
		Status:   sight.Status,
		Undoable: sight.Undoable,
		Redo:     sight.Redo,
		Held:     sight.Held,
	}
}

// WithChance adds a win chance, to the nearest thousandth.
func (b Board) WithChance(chance float64) Board {
	b.Chance = new(math.Round(1000*chance) / 1000)
	return b
}
