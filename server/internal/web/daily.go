package web

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/archive"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/players"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/rooms"
	"github.com/acesup/acesup/server/internal/solo"
	"github.com/acesup/acesup/views"
)

const leaderboardRows = 25

func (h *handler) dailyPage(w http.ResponseWriter, r *http.Request) error {
	player, err := h.settledVisitor(r)
	if err != nil {
		return err
	}
	if r.PathValue("date") == "" && player.ID != "" {
		running, err := h.Solo.RunningAttempt(r.Context(), player.ID)
		if err != nil {
			return err
		}
		if running.Invite != "" {
			h.redirect(w, r, pathInto(running))
			return nil
		}
	}
	return h.showDaily(w, r, http.StatusOK, player, r.PathValue("date"), views.NameForm{})
}

func (h *handler) showDaily(w http.ResponseWriter, r *http.Request, status int, player players.Player, date string, name views.NameForm) error {
	day, err := h.Solo.Day(date)
	if err != nil {
		return err
	}
	diary, err := h.Archive.Diary(r.Context(), player.ID, 0)
	if err != nil {
		return err
	}
	today := h.Solo.Today()
	view := views.DailyView{
		Day:       day.Start(),
		Today:     today.Start(),
		First:     solo.FirstDay.Start(),
		UntilNext: (today + 1).Start().Sub(h.Hub.Now()),
		IsDated:   date != "",
		NeedsName: chosenName(player) == "",
		Name:      name,
		Played:    map[time.Time]int{},
	}
	view.Streak, view.BestStreak = diary.Streaks(today)
	for _, played := range diary {
		if fewest, seen := view.Played[played.Day.Start()]; !seen || played.Left < fewest {
			view.Played[played.Day.Start()] = played.Left
		}
	}
	for level := range engine.Easiest + 1 {
		challenge, _, err := h.describe(r.Context(), solo.Challenge{Day: day, Level: engine.Easiest - level}, player, diary, 1)
		if err != nil {
			return err
		}
		view.Challenges = append(view.Challenges, challenge)
	}
	page := h.page(r, "Daily challenge")
	page.Description = "Four deals of Aces Up a day, the same for everyone. You get one attempt at each."
	render(w, r, status, views.Daily(page, view))
	return nil
}

// describe says how a challenge stands for a player, and returns the top of its leaderboard.
func (h *handler) describe(
	ctx context.Context, c solo.Challenge, player players.Player, diary archive.Diary, rows int,
) (views.Challenge, archive.Leaderboard, error) {
	board, err := h.Archive.Leaderboard(ctx, c.Day, c.Level, player.ID, 0, rows)
	played, _ := diary.Find(c.Day, c.Level)
	view := views.Challenge{
		Day:      c.Day.Start(),
		Level:    c.Level.String(),
		IsToday:  c.Day == h.Solo.Today(),
		IsClosed: !h.Hub.Now().Before(c.Day.Closes()),
		Entrants: board.Total,
		Game:     played.Game,
		Left:     played.Left,
	}
	if board.Own != nil {
		view.Place = board.Own.Place
	}
	return view, board, err
}

// submitDaily opens an attempt, or a practice game on a daily that has closed. Today's forms
// send no date, so that one left open past midnight gets the new day.
func (h *handler) submitDaily(w http.ResponseWriter, r *http.Request) error {
	date := r.PostForm.Get("date")
	challenge, err := h.Solo.Challenge(date, r.PostForm.Get("level"))
	if err != nil {
		return err
	}
	player, err := h.signIn(w, r)
	if fault.Is(err, fault.BadRequest) {
		name := views.NameForm{Name: r.PostForm.Get("name"), Error: sentence(fault.Public(err))}
		return h.showDaily(w, r, http.StatusBadRequest, players.Player{}, date, name)
	} else if err != nil {
		return err
	}
	var codes rooms.Codes
	if r.PostForm.Has("practice") {
		codes, err = h.practiseDaily(r, player, challenge)
	} else {
		codes, _, err = h.Solo.Attempt(r.Context(), player, challenge)
	}
	if err == nil {
		h.redirect(w, r, pathInto(codes))
	}
	return err
}

func (h *handler) practiseDaily(r *http.Request, player players.Player, c solo.Challenge) (rooms.Codes, error) {
	seed, err := h.Solo.PublicSeed(r.Context(), c)
	if err != nil {
		return rooms.Codes{}, err
	}
	return h.Solo.Practise(r.Context(), player, race.Change{Level: new(c.Level.String()), Seed: new(seed.String())})
}

func (h *handler) leaderboardPage(w http.ResponseWriter, r *http.Request) error {
	challenge, err := h.Solo.Challenge(r.PathValue("date"), r.PathValue("level"))
	if err != nil {
		return err
	}
	player, err := h.settledVisitor(r)
	if err != nil {
		return err
	}
	diary, err := h.Archive.Diary(r.Context(), player.ID, challenge.Day)
	if err != nil {
		return err
	}
	described, board, err := h.describe(r.Context(), challenge, player, diary, leaderboardRows)
	if err != nil {
		return err
	}
	view := views.LeaderboardView{Challenge: described, Histogram: board.Histogram, Rows: leaderRows(board)}
	if view.Game != "" {
		game, err := h.Archive.Game(r.Context(), view.Game, player.ID)
		if err != nil {
			return err
		}
		view.Time, view.Counts = game.Racers[0].Time(), game.Racers[0].CountsByRow()
	}
	page := h.page(r, "The "+challenge.Level.String()+" daily of "+challenge.Day.String())
	page.Description = "One deal of Aces Up, one attempt each. See how everyone did, and take your turn."
	render(w, r, http.StatusOK, views.Leaderboard(page, view))
	return nil
}

// leaderRows puts the viewer's own row last if it is not among the best.
func leaderRows(board archive.Leaderboard) (rows []views.LeaderRow) {
	entries := board.Entries
	if board.Own != nil && !slices.Contains(entries, *board.Own) {
		entries = append(entries, *board.Own)
	}
	for _, entry := range entries {
		rows = append(rows, views.LeaderRow{
			Place: entry.Place,
			Name:  entry.Name,
			Left:  entry.Left,
			Time:  time.Duration(entry.Time) * time.Millisecond,
			IsYou: board.Own != nil && entry.ID == board.Own.ID,
		})
	}
	return rows
}
