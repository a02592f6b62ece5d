package results

import (
	"context"
	"errors"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// PageSize is how many games a page of history holds.
const PageSize = 20

// historySet ranks a player's games, newest first. Each member sums up a game, so win rates and
// streaks need neither the games nor sets of their own, which would not fit the budget of bytes.
func historySet(player string) string { return "games/" + player }

// Played is one game in a player's history.
type Played struct {
	Game  string
	Level engine.Level
	Result
	// Forfeited is an assisted game that counts as a loss.
	Assisted, Forfeited bool
	// Day is 0 unless the game was a daily.
	Day room.Day
	// Group is the ID of the group whose daily it was, if any.
	Group string
	// cursor is the entry's score, from which a page of history can begin.
	cursor int64
	// Note is empty until the game has been rated.
	Note string
}

// member is the game's ID and two numbers in base 36: the result's score, and the day, level and assistance.
// A group's ID follows, if there is one.
func (p Played) member() string {
	facts := int64(p.Day)<<4 | int64(p.Level)<<2
	if p.Assisted {
		facts |= 1
	}
	if p.Forfeited {
		facts |= 2
	}
	return strings.TrimSpace(p.Game + " " + strconv.FormatInt(p.score(), 36) + " " + strconv.FormatInt(facts, 36) + " " + p.Group)
}

func parsePlayed(entry store.Ranked) (Played, error) {
	member, note := cutNote(entry.Member)
	game, numbers, _ := strings.Cut(member, " ")
	scoreText, rest, _ := strings.Cut(numbers, " ")
	factsText, group, _ := strings.Cut(rest, " ")
	score, scoreErr := strconv.ParseInt(scoreText, 36, 64)
	facts, err := strconv.ParseInt(factsText, 36, 64)
	played := Played{game, engine.Level(facts >> 2 & 3), resultOf(score), facts&1 != 0, facts&2 != 0, room.Day(facts >> 4), group, entry.Score, note}
	return played, errors.Join(scoreErr, err)
}

func (a *Archive) addToHistories(ctx context.Context, game *Game) error {
	people, err := a.people(ctx, game)
	began := store.NewestFirst(game.StartsAt)
	return errors.Join(err, concurrently(people, func(player Player) error {
		if game.Cup != "" {
			if err := a.listCup(ctx, player.ID, game.Cup, began); err != nil {
				return err
			}
		}
		played := game.PlayedBy(player)
		played.Forfeited = player.Forfeited && !game.KnownDeal
		played.cursor = began
		return a.addUnlessListed(ctx, player.ID, played)
	}))
}

// History is a player's games, newest first.
type History []Played

// History returns all of a player's games.
func (a *Archive) History(ctx context.Context, player string) (History, error) {
	return a.readHistory(ctx, player, math.MaxInt32)
}

// HistorySince returns at least those of a player's games that began after a moment.
func (a *Archive) HistorySince(ctx context.Context, player string, since time.Time) (History, error) {
	counts, err := a.store.CountBelow(ctx, historySet(player), store.NewestFirst(since))
	if err != nil {
		return nil, err
	}
	return a.readHistory(ctx, player, counts[0]+1)
}

// HasPlayed reports whether a player's history holds an attempt at a daily.
func (a *Archive) HasPlayed(ctx context.Context, player string, daily room.Challenge) (bool, error) {
	// No zone is a whole day ahead of UTC.
	history, err := a.HistorySince(ctx, player, (daily.Day - 1).Start())
	return history.Attempt(daily).Game != "", err
}

func (a *Archive) readHistory(ctx context.Context, player string, limit int) (history History, err error) {
	entries, err := a.store.Range(ctx, historySet(player), 0, limit)
	for _, entry := range entries {
		if played, damage := parsePlayed(entry); damage == nil {
			history = history.with(played)
		} else {
			_ = store.UnlessDamaged(&store.Unreadable{Key: historySet(player), Cause: damage})
		}
	}
	return history, err
}

// Page returns the games from a cursor on, and the cursor of the next page. The first page's
// cursor is 0, and so is the one after the last.
func (h History) Page(cursor int64) (page History, next int64) {
	page = h[sort.Search(len(h), func(i int) bool { return h[i].cursor >= cursor }):]
	if len(page) > PageSize {
		return page[:PageSize], page[PageSize].cursor
	}
	return page, 0
}

// Reports returns the games of a history as the API gives them. It leaves out any that is damaged.
func (a *Archive) Reports(ctx context.Context, history History) ([]protocol.Game, error) {
	var ids []string
	for _, played := range history {
		ids = append(ids, played.Game)
	}
	games, err := a.loadMany(ctx, ids...)
	reports := make([]protocol.Game, len(games))
	for i, game := range games {
		if err == nil {
			reports[i], err = a.Report(ctx, game)
		}
	}
	return reports, err
}

// Tally is how a player has done at one level. Assisted games are left out, unless they were forfeited.
type Tally struct {
	Played, Won int
	// Best has no Game until one is played without assistance, and is never an automated one.
	Best Played
}

// Tally counts the games at a level.
func (h History) Tally(level engine.Level) (tally Tally) {
	for _, played := range h {
		switch {
		case played.Level != level:
		case played.Forfeited:
			tally.Played++
		case !played.Assisted:
			tally.Played++
			if played.Left == 0 {
				tally.Won++
			}
			if !played.Automated && (tally.Best.Game == "" || played.score() < tally.Best.score()) {
				tally.Best = played
			}
		}
	}
	return tally
}

// IsSiteDaily reports whether the game was one of the dailies that everyone shares.
func (p Played) IsSiteDaily() bool { return p.Day != 0 && p.Group == "" }

// Dailies returns the ended attempts at the site's dailies, oldest day first.
func (h History) Dailies() []Played {
	dailies := slices.DeleteFunc(slices.Clone(h), func(played Played) bool { return !played.IsSiteDaily() })
	slices.SortStableFunc(dailies, func(a, b Played) int { return int(a.Day - b.Day) })
	return dailies
}

// Attempt returns the attempt at one challenge. It has no Game unless it has ended.
func (h History) Attempt(daily room.Challenge) Played {
	for _, played := range h {
		if played.Day == daily.Day && played.Group == daily.Group && played.Level == daily.Level {
			return played
		}
	}
	return Played{}
}

// Daily is Attempt for one of the site's dailies.
func (h History) Daily(day room.Day, level engine.Level) Played {
	return h.Attempt(room.Challenge{Day: day, Level: level})
}

// Streaks returns the latest and the longest run of days on which one of the site's dailies was played.
func (h History) Streaks(today room.Day) (current, best int) {
	var streak room.Streak
	for _, played := range h.Dailies() {
		streak = streak.With(played.Day)
	}
	return streak.Current(today), streak.Best
}
