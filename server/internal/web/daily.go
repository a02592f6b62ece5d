package web

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/lobby"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

const (
	leaderboardRows = 25
	topRows         = 5
	lastPage        = maxOffset / leaderboardRows
	// These bound the leaderboard that the API gives.
	defaultEntries, maxEntries, maxOffset = 100, 1000, 10_000
)

// easiestFirst is the order in which pages list the levels.
var easiestFirst = []engine.Level{engine.Easiest, engine.Easy, engine.Hard, engine.Hardest}

// dailies is the daily challenges and their leaderboards.
type dailies struct {
	lobby   *lobby.Lobby
	archive *results.Archive
	clock   interface{ Now() time.Time }
	own     ownResults
}

func (h dailies) routes() routes {
	return routes{
		"GET /daily":                identified(func(c *call) error { return h.show(c, "", nil) }),
		"POST /daily":               form(h.submit),
		"POST /daily/{date}":        form(h.submit),
		"GET /daily/{date}":         identified(func(c *call) error { return h.show(c, c.PathValue("date"), nil) }),
		"GET /daily/{date}/{level}": identified(h.leaderboardPage),

		"POST /api/v1/daily/{level}":       playersOnly(players.ErrUnknown, h.createAttempt),
		"GET /api/v1/daily/{date}/{level}": identified(h.getLeaderboard),
	}
}

// progress is how the visitor stands with the dailies.
type progress struct {
	history results.History
	running map[room.Challenge]live.Codes
}

func (h dailies) progress(c *call) (progress, error) {
	running, runningErr := h.lobby.RunningAttempts(c.ctx, c.visitor.ID)
	h.archive.AwaitReaders(c.ctx)
	history, err := h.archive.History(c.ctx, c.visitor.ID)
	return progress{history, running}, cmp.Or(runningErr, err)
}

// show resumes a running attempt if there is no date, and otherwise shows the day.
func (h dailies) show(c *call, date string, refusedName error) error {
	day, dayErr := h.lobby.Day(date)
	own, err := h.progress(c)
	if err := cmp.Or(dayErr, err); err != nil {
		return err
	}
	if date == "" && refusedName == nil && len(own.running) > 0 {
		oldest := slices.MinFunc(slices.Collect(maps.Keys(own.running)), func(a, b room.Challenge) int { return strings.Compare(a.String(), b.String()) })
		return c.enter(own.running[oldest], nil)
	}
	today := h.lobby.Today()
	status, name := c.nameForm(refusedName)
	view := views.DailyView{
		Day:       day.Start(),
		Today:     today.Start(),
		First:     lobby.FirstDay.Start(),
		UntilNext: (today + 1).Start().Sub(h.clock.Now()),
		Edition:   editionAt(h.clock.Now()),
		IsDated:   date != "",
		NeedsName: c.chosenName() == "" || refusedName != nil,
		Name:      name,
		Played:    map[time.Time]int{},
	}
	view.Streak, view.BestStreak = own.history.Streaks(today)
	for _, played := range own.history.Dailies() {
		if fewest, seen := view.Played[played.Day.Start()]; !seen || played.Left < fewest {
			view.Played[played.Day.Start()] = played.Left
		}
	}
	if err := h.addChallenges(c, &view, day, own); err != nil {
		return err
	}
	page := c.page("Daily challenge", "A new deal of Aces Up solitaire each day, the same for everyone. You get one attempt.")
	return c.render(status, views.Daily(page, view))
}

// addChallenges features the level in the address, so that a shared result leads to its own deal, or else the default one.
func (h dailies) addChallenges(c *call, view *views.DailyView, day room.Day, own progress) error {
	featured, err := engine.ParseLevel(c.URL.Query().Get("level"))
	if err != nil {
		featured = room.DefaultLevel
	}
	view.IsChosen = featured != room.DefaultLevel
	for _, level := range easiestFirst {
		challenge, board, err := h.describe(c, room.Challenge{Day: day, Level: level}, own, 0, topRows)
		if err != nil {
			return err
		}
		if level == featured {
			view.Featured, view.Leaders = challenge, leaderRows(board)
		} else {
			view.Extras = append(view.Extras, challenge)
		}
	}
	view.Own, err = h.own.describe(c, own.history.Daily(day, featured), own.history)
	return err
}

// describe says how a challenge stands for the visitor, and returns some rows of its leaderboard.
func (h dailies) describe(c *call, daily room.Challenge, own progress, offset, rows int) (views.Challenge, results.Leaderboard, error) {
	board, err := h.archive.Leaderboard(c.ctx, daily.Day, daily.Level, c.visitor.ID, offset, rows)
	played := own.history.Daily(daily.Day, daily.Level)
	view := views.Challenge{
		Day:      daily.Day.Start(),
		Level:    daily.Level.String(),
		IsToday:  daily.Day == h.lobby.Today(),
		IsClosed: !h.clock.Now().Before(daily.Closes()),
		IsOpen:   !h.clock.Now().Before(daily.Opens()),
		Entrants: board.Total,
		Game:     played.Game,
		Result:   resultView(played.Result),
	}
	if codes, found := own.running[daily]; found {
		view.Resume = pathInto(codes)
	}
	if board.Own != nil {
		view.Place = board.Own.Place
	}
	return view, board, err
}

// submit opens an attempt, or a practice game on a daily that has closed. Today's forms
// send no date, so that one left open past midnight gets the new day.
func (h dailies) submit(c *call) error {
	date := cmp.Or(c.PathValue("date"), c.PostForm.Get("date"))
	challenge, err := h.lobby.Challenge(date, c.PostForm.Get("level"))
	if err == nil {
		err = c.signIn()
	}
	switch {
	case fault.Is(err, fault.BadRequest):
		return h.show(c, date, err)
	case err != nil:
		return err
	case c.PostForm.Has("practice"):
		return beginPractice(c, func() (live.Codes, error) { return h.lobby.PractiseDaily(c.ctx, c.visitor, challenge) })
	}
	codes, _, err := h.lobby.Attempt(c.ctx, c.visitor, challenge)
	return c.enter(codes, err)
}

func (h dailies) createAttempt(c *call) error {
	return c.answerAttempt(func(date string) (room.Challenge, error) { return h.lobby.Challenge(date, c.PathValue("level")) })
}

// answerAttempt gives a program its room for the daily of the date that it asked for, be that the site's or a group's.
func (c *call) answerAttempt(dailyOn func(date string) (room.Challenge, error)) error {
	var body struct {
		Date string `json:"date"`
	}
	bodyErr := c.readJSON(&body)
	challenge, err := dailyOn(body.Date)
	if err := cmp.Or(bodyErr, err); err != nil {
		return err
	}
	codes, made, err := c.lobby.Attempt(c.ctx, c.visitor, challenge)
	return c.answer(createdOrOK(made), map[string]string{"code": codes.Invite, "watch_code": codes.Watch, "date": challenge.Day.String()}, err)
}

func createdOrOK(isNew bool) int {
	if isNew {
		return http.StatusCreated
	}
	return http.StatusOK
}

func (h dailies) getLeaderboard(c *call) error {
	challenge, err := h.lobby.Challenge(c.PathValue("date"), c.PathValue("level"))
	limit, limitErr := c.number("limit", defaultEntries, 1, maxEntries)
	offset, offsetErr := c.number("offset", 0, 0, maxOffset)
	if err := cmp.Or(err, limitErr, offsetErr); err != nil {
		return err
	}
	h.archive.AwaitReaders(c.ctx)
	board, err := h.archive.Leaderboard(c.ctx, challenge.Day, challenge.Level, c.visitor.ID, int(offset), int(limit))
	return c.answer(http.StatusOK, board, err)
}

func (h dailies) leaderboardPage(c *call) error {
	challenge, challengeErr := h.lobby.Challenge(c.PathValue("date"), c.PathValue("level"))
	number, err := c.number("page", 1, 1, lastPage)
	if err := cmp.Or(challengeErr, err); err != nil {
		return err
	}
	own, historyErr := h.progress(c)
	described, board, err := h.describe(c, challenge, own, int(number-1)*leaderboardRows, leaderboardRows)
	view := views.LeaderboardView{Challenge: described, Histogram: board.Histogram, Rows: leaderRows(board), Page: int(number)}
	view.HasMore, view.Edition = hasPageAfter(number, board.Total), editionAt(h.clock.Now())
	var ownErr, sharerErr error
	view.Own, ownErr = h.own.describe(c, own.history.Daily(challenge.Day, challenge.Level), own.history)
	view.Sharer, sharerErr = findSharer(c, h.archive, challenge)
	if err := cmp.Or(historyErr, err, ownErr, sharerErr); err != nil {
		return err
	}
	page := c.page("The "+challenge.Level.String()+" daily of "+challenge.Day.String(),
		"One deal of Aces Up, one attempt each. See how everyone did, and take your turn.")
	page.Image = leaderboardPath(challenge.Day, challenge.Level) + previewFile
	if view.Sharer != nil {
		page.URL, page.Image = page.URL+sharedBy(c.FormValue("by")), page.Image+sharedBy(c.FormValue("by"))
	}
	return c.render(http.StatusOK, views.Leaderboard(page, view))
}

func hasPageAfter(number int64, entrants int) bool {
	return number < lastPage && int(number)*leaderboardRows < entrants
}

func leaderboardPath(day room.Day, level engine.Level) string {
	return "/daily/" + day.String() + "/" + level.String()
}

// sharedBy is the query that makes a leaderboard's link lead with one player's result.
func sharedBy(player string) string { return "?by=" + url.QueryEscape(player) }

// findSharer returns the entry of the player that sharedBy put in the address, or nil.
// An automated result is not held up as one to beat.
func findSharer(c *call, archive *results.Archive, daily room.Challenge) (*views.LeaderRow, error) {
	if c.FormValue("by") == "" {
		return nil, nil
	}
	board, err := archive.Leaderboard(c.ctx, daily.Day, daily.Level, c.FormValue("by"), 0, 1)
	if board.Own == nil || board.Own.Automated {
		return nil, err
	}
	return new(leaderRow(*board.Own)), err
}

// leaderRows adds the viewer's own row, first or last, if it is on another page.
func leaderRows(board results.Leaderboard) (rows []views.LeaderRow) {
	entries := board.Entries
	if board.Own != nil && !slices.Contains(entries, *board.Own) {
		entries = append(entries, *board.Own)
		slices.SortStableFunc(entries, func(a, b results.Entry) int { return a.Place - b.Place })
	}
	for _, entry := range entries {
		row := leaderRow(entry)
		row.IsYou = board.Own != nil && entry.ID == board.Own.ID
		rows = append(rows, row)
	}
	return rows
}

func leaderRow(entry results.Entry) views.LeaderRow {
	return views.LeaderRow{
		Result: views.Result{Left: entry.Left, Time: time.Duration(entry.Time) * time.Millisecond, Automated: entry.Automated},
		Place:  entry.Place,
		ID:     entry.ID,
		Name:   entry.Name,
		Avatar: entry.Avatar,
	}
}
