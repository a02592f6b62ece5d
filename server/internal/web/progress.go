package web

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/ratings"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

// gamesCharted is how many of the latest games the trend shows.
const gamesCharted = 100

var errNotSeated = fault.New(fault.Forbidden, "only the players in a room are shown each other's ratings")

// playerProgress tells players how good they are.
type playerProgress struct {
	archive *results.Archive
	ratings *ratings.Book
	hub     *live.Hub
}

func (h playerProgress) routes() routes {
	return routes{
		"GET /api/v1/me":                   playersOnly(players.ErrUnknown, h.getMe),
		"GET /api/v1/rooms/{code}/ratings": playersOnly(players.ErrUnknown, h.getRoomRatings),
	}
}

func (h playerProgress) getMe(c *call) error {
	h.archive.AwaitReaders(c.ctx)
	history, err := h.archive.History(c.ctx, c.visitor.ID)
	rated := ratings.Of(h.ratings.WithLatest(c.ctx, c.visitor.ID, history))
	return c.answer(http.StatusOK, map[string]any{"id": c.visitor.ID, "name": c.visitor.Name, "ratings": rated}, err)
}

// getRoomRatings gives none in a crowd, where everyone asking for everyone's would cost too much.
func (h playerProgress) getRoomRatings(c *call) error {
	_, state, err := h.hub.Find(c.ctx, c.PathValue("code"))
	if err != nil {
		return err
	}
	if state.Seat(c.visitor.ID) == nil {
		return errNotSeated
	}
	var people []string
	for _, seat := range state.Seats {
		if seat.Kind == "" && len(state.Seats) <= ratings.LargestCircle {
			people = append(people, seat.ID)
		}
	}
	level := state.Race.Level
	if state.Phase == room.Lobby {
		level = state.Next.Level
	}
	rated, err := h.ratings.At(c.ctx, level, people)
	return c.answer(http.StatusOK, map[string]any{"level": level, "ratings": rated}, err)
}

// describe gives the visitor's progress, in detail at the level asked for or else the one last played.
func (h playerProgress) describe(c *call, history results.History) (view views.ProgressView, err error) {
	history = h.ratings.WithLatest(c.ctx, c.visitor.ID, history)
	rated := ratings.Of(history)
	for _, level := range easiestFirst {
		if rating, found := rated[level]; found {
			view.Ratings = append(view.Ratings, ratingView(level, rating))
		}
	}
	level, err := engine.ParseLevel(c.URL.Query().Get("level"))
	latest := slices.IndexFunc(history, func(played results.Played) bool { return rated[played.Level].Games > 0 })
	if (err != nil || rated[level].Games == 0) && latest >= 0 {
		level = history[latest].Level
	}
	if latest >= 0 {
		view.Detail = describeLevel(history, level)
	}
	view.Accuracies = accuraciesIn(history)

	cups, cupsErr := h.ratings.Cups(c.ctx, c.visitor.ID)
	rivals, err := h.ratings.Rivals(c.ctx, c.visitor.ID, history)
	view.Races, view.Cups = views.Wins(ratings.RacesIn(history)), views.Wins(cups)
	for _, rival := range rivals {
		view.Rivals = append(view.Rivals, views.Rival{Name: rival.Name, Avatar: rival.ShownAvatar(), Won: rival.Won, Lost: rival.Lost, Tied: rival.Tied})
	}
	return view, cmp.Or(cupsErr, err)
}

func describeLevel(history results.History, level engine.Level) *views.LevelProgress {
	trend := ratings.TrendOf(history, level)
	detail := &views.LevelProgress{Rating: ratingView(level, trend[len(trend)-1]), Weakness: views.Weakness(ratings.WeaknessIn(history, level))}
	for _, rating := range trend[max(0, len(trend)-gamesCharted):] {
		detail.Trend = append(detail.Trend, rating.Rating)
	}
	for _, bot := range room.BotStrengths {
		detail.Bots = append(detail.Bots, views.RatedBot(bot))
	}
	return detail
}

func ratingView(level engine.Level, rating ratings.Rating) views.Rating {
	return views.Rating{Level: level.String(), Rating: rating.Rating, Games: rating.Games, GamesToSettle: max(0, ratings.SettledAfter-rating.Games)}
}

// accuraciesIn gives the accuracy of each game that was graded for a rating, by its ID.
func accuraciesIn(history results.History) map[string]int {
	accuracies := map[string]int{}
	for _, played := range history {
		if accuracy, found := ratings.AccuracyOf(played); found {
			accuracies[played.Game] = accuracy
		}
	}
	return accuracies
}

// exportTo adds the visitor's ratings to the file of their data.
func (h playerProgress) exportTo(c *call, file map[string]any, history results.History) {
	history = h.ratings.WithLatest(c.ctx, c.visitor.ID, history)
	file["ratings"], file["accuracies"] = ratings.Of(history), accuraciesIn(history)
}
