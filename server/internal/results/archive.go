// Package results keeps finished games for good, and all that is worked out from them.
//
// Recording a game stores it and adds it to a feed. Everything else is made by the feed's readers,
// each at its own pace, so a reader that is slow or broken delays only itself.
package results

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/singleflight"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/recent"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

var errNoGame = fault.New(fault.NotFound, "there is no finished game at this address: it may be mistyped, or have been deleted")

// Archive is safe for concurrent use, and any number of nodes may share one store.
type Archive struct {
	store   store.Store
	players *players.Registry
	groups  *groups.Registry
	// Readers is the table of the feed's readers. The caller has each one Poll regularly.
	Readers               []*Reader
	histories, challenges *Reader
	// looking is shared by the readers that Poll together.
	looking singleflight.Group
	// ChecksPace has Record mark automated dailies. Set it before the archive is used.
	ChecksPace bool

	largeGames *recent.Results[*Game]
	largeCups  *recent.Results[*Cup]
}

// New returns the archive kept in a store.
func New(s store.Store) *Archive {
	a := &Archive{store: s, players: players.New(s), groups: groups.New(s)}
	a.largeGames, a.largeCups = recent.New[*Game](largeRecordsKept), recent.New[*Cup](largeRecordsKept)
	a.histories = a.newReader("histories", awaited, a.addToHistories)
	a.challenges = a.newReader("challenges", notAwaited, a.addToChallenges)
	a.Readers = []*Reader{
		a.histories,
		a.newReader("leaderboards", awaited, a.addToLeaderboard),
		a.newReader("groups", awaited, a.addToGroup),
		a.newReader("replays", notAwaited, a.addToExpiringReplays),
		a.newReader("public races", notAwaited, a.addToPublicRaces),
		a.challenges,
	}
	return a
}

// GamePrefix begins the key of every stored game.
const GamePrefix = "game/"

func gameKey(id string) string { return GamePrefix + id }

// Record stores a finished race and adds it to the feed. It is safe to repeat.
func (a *Archive) Record(ctx context.Context, race *room.Race) error {
	game := gameOf(race)
	if a.ChecksPace {
		game.markAutomated()
	}
	// A game whose players have all deleted their data must not come back.
	if people, err := a.people(ctx, game); err != nil || len(people) == 0 {
		return err
	}
	if _, err := a.store.Claim(ctx, gameKey(game.ID), game.encode()); err != nil {
		return err
	}
	return a.addToFeed(ctx, game.ID)
}

func (a *Archive) playersOf(ctx context.Context, game *Game) (map[string]players.Player, error) {
	var ids []string
	for _, player := range game.Players {
		ids = append(ids, player.Person())
	}
	return a.players.Find(ctx, ids)
}

// people returns those of a game's players who are people, and who still exist.
func (a *Archive) people(ctx context.Context, game *Game) ([]Player, error) {
	known, err := a.playersOf(ctx, game)
	return slices.DeleteFunc(slices.Clone(game.Players), func(player Player) bool { return known[player.ID].ID == "" }), err
}

// loadMany leaves out the games that are missing or damaged. The rest must not be changed.
func (a *Archive) loadMany(ctx context.Context, ids ...string) ([]*Game, error) {
	return a.loadWith(ctx, a.decodeSharedGame, ids)
}

// gameDecoder is decodeOutcome, or something that gives the moves too.
type gameDecoder func(key string, data []byte) (*Game, error)

func (a *Archive) loadWith(ctx context.Context, decode gameDecoder, ids []string) ([]*Game, error) {
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = gameKey(id)
	}
	games, err := store.DecodeMany(ctx, a.store, keys, decode)
	return slices.DeleteFunc(games, func(game *Game) bool { return game == nil }), err
}

// loadReplay returns a game that still has its moves.
func (a *Archive) loadReplay(ctx context.Context, id string) (*Game, error) {
	key := gameKey(strings.ToUpper(id))
	data, err := a.store.Get(ctx, key)
	if err != nil {
		return nil, cmp.Or(store.UnlessMissing(err), error(errNoGame))
	}
	game, err := a.decodeSharedGame(key, data)
	if err == nil && game.isExpired() {
		return nil, errExpired
	}
	return game, err
}

// Game returns a game with its moves, unless it is a daily that the viewer may not see.
// It must not be changed.
func (a *Archive) Game(ctx context.Context, id, viewer string) (*Game, error) {
	game, err := a.loadReplay(ctx, id)
	if err == nil && game.Mode.Rules().Dated && game.Player(viewer) == nil {
		err = a.checkSeeingDaily(ctx, viewer, game.Challenge())
	}
	if err != nil {
		return nil, err
	}
	return game, nil
}

// Report is a game as the API gives it, under its players' present names.
func (a *Archive) Report(ctx context.Context, game *Game) (protocol.Game, error) {
	known, err := a.playersOf(ctx, game)
	masked, cupErr := a.maskedIn(ctx, game.Cup)
	report, names := game.report(a.store.Now()), namer{known: known, taken: room.Names{}}
	for i, player := range game.Players {
		player.Masked = player.Masked || masked[player.ID]
		result := &report.Players[i]
		result.ID, result.Name, result.Avatar = names.show(player.Play, i)
	}
	return report, cmp.Or(err, cupErr)
}

// maskedIn returns whose names the host of a cup replaced, which also holds for the rounds before they did.
func (a *Archive) maskedIn(ctx context.Context, cupID string) (map[string]bool, error) {
	if cupID == "" {
		return map[string]bool{}, nil
	}
	cup, _, err := a.readCup(ctx, cupID)
	return cmp.Or(cup, &Cup{}).Masked, store.UnlessDamaged(err)
}
