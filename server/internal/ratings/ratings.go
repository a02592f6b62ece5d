// Package ratings rates each player at each level by the accuracy of their games.
//
// A reader of the feed grades each game, and leaves a note of that in the player's history. A rating is
// worked out from the notes in the order of the games, so it does not matter when or how often a game is read.
package ratings

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/metrics"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

const (
	// A player who asks has their latest games rated at once, if that can be done in time.
	ratedOnRequest = 3
	longestWait    = time.Second
	// fewestSummed is how many games a history needs for a record of its ratings. Fewer cannot
	// pay for its key within their budget of bytes, and are quick to read.
	fewestSummed    = 4
	historiesAtOnce = 16
)

// Book is safe for concurrent use, and any number of nodes may share one store.
type Book struct {
	store   store.Store
	archive *results.Archive
	players *players.Registry
	pool    *analysis.Pool
}

// New returns the ratings of an archive's players, and adds their reader to its feed.
func New(s store.Store, archive *results.Archive, pool *analysis.Pool) *Book {
	b := &Book{s, archive, players.New(s), pool}
	archive.AddReader("ratings", b.read)
	return b
}

func (b *Book) read(ctx context.Context, game *results.Game) error {
	people, err := b.archive.People(ctx, game)
	if err != nil {
		return err
	}
	// Nodes that read a large race at the same time go through it in different orders, and so share the work.
	rand.Shuffle(len(people), func(i, j int) { people[i], people[j] = people[j], people[i] })
	for _, player := range people {
		played, err := b.archive.HistoryEntry(ctx, game, player.ID)
		if err == nil && played.Game != "" && played.Note == "" {
			_, err = b.addNote(ctx, b.pool.GradeInBackground, game, player, played)
		}
		if err == nil {
			err = b.sumUp(ctx, player.ID)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

type grader func(context.Context, room.Terms, room.Play) (coach.Grade, error)

func (b *Book) addNote(ctx context.Context, grade grader, game *results.Game, player results.Player, played results.Played) (_ note, err error) {
	n := note{bearing: b.bearingOf(game, player), outcome: outcomeOf(game, player), hasRivals: hasRivals(game)}
	if n.bearing != unrated {
		if n.grade, err = grade(ctx, game.Terms, player.Play); err != nil {
			return n, err
		}
		metrics.RatedGames.Inc()
	}
	return n, b.archive.AddNote(ctx, player.ID, played, n.String())
}

func (b *Book) bearingOf(game *results.Game, player results.Player) bearing {
	switch {
	case !game.HasMoves(), game.KnownDeal, b.archive.IsAutomated(player):
		return unrated
	case player.Forfeited:
		return ratedIfWorse
	case player.Assisted:
		return unrated
	}
	return rated
}

// sumUp brings the record of a player's ratings up to date. It checks again after each write,
// so that a slow node does not leave an older record over a newer one, or one of a deleted player.
func (b *Book) sumUp(ctx context.Context, player string) error {
	key := results.RatingsKey(player)
	for {
		stored, loadErr := store.Load[ByLevel](ctx, b.store, key)
		if err := store.UnlessDamaged(store.UnlessMissing(loadErr)); err != nil {
			return err
		}
		history, err := b.archive.History(ctx, player)
		switch ratings := Of(history); {
		case err != nil:
		case len(history) < fewestSummed && errors.Is(loadErr, store.ErrNotFound):
			return nil
		case len(history) < fewestSummed:
			err = b.store.Delete(ctx, key)
		case loadErr == nil && maps.Equal(stored, ratings):
			return nil
		default:
			err = store.Save(ctx, b.store, key, ratings)
		}
		if err != nil {
			return err
		}
	}
}

// ByLevel holds a player's rating at each level at which they have a rated game.
type ByLevel map[engine.Level]Rating

// Of works out the ratings from a player's whole history.
func Of(history results.History) ByLevel {
	ratings := ByLevel{}
	for level := range engine.Easiest + 1 {
		if trend := TrendOf(history, level); len(trend) > 0 {
			ratings[level] = trend[len(trend)-1]
		}
	}
	return ratings
}

// TrendOf returns the rating after each game that bore on it, oldest first.
func TrendOf(history results.History, level engine.Level) (trend []Rating) {
	average := NewAverage(level)
	for _, played := range slices.Backward(history) {
		if played.Level != level {
			continue
		}
		n := noteOn(played)
		if n.bearing == rated {
			average.Add(n.grade)
		}
		if n.bearing == rated || n.bearing == ratedIfWorse && average.addIfWorse(n.grade) {
			trend = append(trend, average.Rating())
		}
	}
	return trend
}

// AccuracyOf returns the accuracy of a game in a history, if it was graded for a rating.
func AccuracyOf(played results.Played) (accuracy int, found bool) {
	n := noteOn(played)
	return n.grade.Accuracy, n.bearing != unrated
}

// WithLatest returns a player's history with their latest games rated, even if the reader has a long
// way to go before it gets to them. Whatever fails here is left to the reader.
func (b *Book) WithLatest(ctx context.Context, player string, history results.History) results.History {
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	history = slices.Clone(history)
	for i, played := range history[:min(len(history), ratedOnRequest)] {
		if played.Note != "" {
			continue
		}
		games, _ := b.archive.GamesIn(ctx, history[i:i+1])
		if len(games) == 0 || games[0].Player(player) == nil {
			continue
		}
		if n, err := b.addNote(ctx, b.pool.Grade, games[0], *games[0].Player(player), played); err == nil {
			history[i].Note = n.String()
		}
	}
	return history
}

// At returns the rating at a level of each of the players who has one, by ID. It takes one read
// of the store, and a small one more for each player who has finished fewer than four games.
func (b *Book) At(ctx context.Context, level engine.Level, ids []string) (map[string]Rating, error) {
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = results.RatingsKey(id)
	}
	records, err := store.LoadMany[ByLevel](ctx, b.store, keys)
	if err != nil {
		return nil, err
	}
	var reads errgroup.Group
	reads.SetLimit(historiesAtOnce)
	for i, id := range ids {
		if records[i] == nil {
			reads.Go(func() error {
				history, err := b.archive.History(ctx, id)
				records[i] = new(Of(history))
				return err
			})
		}
	}
	err = reads.Wait()
	ratings := map[string]Rating{}
	for i, id := range ids {
		if rating, found := (*records[i])[level]; found {
			ratings[id] = rating
		}
	}
	return ratings, err
}

// RatingAt is At for one player, and is 0 if they have no rating.
func (b *Book) RatingAt(ctx context.Context, level engine.Level, player string) (int, error) {
	ratings, err := b.At(ctx, level, []string{player})
	return ratings[player].Rating, err
}
