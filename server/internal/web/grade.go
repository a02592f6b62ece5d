package web

import (
	"context"
	"slices"

	"github.com/acesup/acesup/server/internal/ratings"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

// gradeFor tells a player how well they played a game, and what that did to their rating. It is nil if the coach is busy.
func (h ownResults) gradeFor(ctx context.Context, game *results.Game, player results.Player, history results.History) *views.Grade {
	grade, err := h.analysis.Grade(ctx, game.Terms, player.Play)
	if err != nil {
		return nil
	}
	view := &views.Grade{Accuracy: grade.Accuracy, LuckWords: grade.LuckWords, HadNoChoice: grade.Weight == 0, IsUnfinished: player.Status != room.Won && player.Status != room.Stuck}
	view.WasHelped, view.WasInterrupted = player.Unaided > 0, player.Interrupted
	history = h.ratings.WithLatest(ctx, player.ID, history)
	index := slices.IndexFunc(history, func(played results.Played) bool { return played.Game == game.ID })
	if index < 0 || history[index].Note == "" {
		return view
	}
	with, without := ratings.Of(history)[game.Level], ratings.Of(slices.Delete(history, index, index+1))[game.Level]
	switch {
	case with != without:
		view.Rating, view.RatingBefore = new(ratingView(game.Level, with)), without.Rating
	case game.KnownDeal:
		view.WhyUnrated = "the deal was a known one"
	case player.Helped:
		view.WhyUnrated = "you had help"
	default:
		view.WhyUnrated = "the moves came faster than a person can play"
	}
	return view
}
