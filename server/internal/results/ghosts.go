package results

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

type ghostRecord struct {
	Game   string `json:"game"`
	Player string `json:"player"`
}

func ghostKey(id string) string { return "ghost/" + id }

// ghostID is a hash, so that a ghost's link does not lead to the replay and its cards.
func ghostID(game, player string) string {
	hash := sha256.Sum256([]byte(game + "/" + player))
	return hex.EncodeToString(hash[:10])
}

// CheckGhost returns why a player cannot offer a game as a ghost, or nil.
func (a *Archive) CheckGhost(game *Game, player string) error {
	switch {
	case game.Player(player) == nil:
		return fault.New(fault.Forbidden, "only someone who played a game can share its ghost")
	case game.Group != "":
		return fault.New(fault.Forbidden, "a group’s daily stays within the group, so it has no ghost to share")
	case game.IsSealed(a.store.Now()):
		return fault.New(fault.Sealed, "a daily’s ghost can be shared once that daily has closed")
	}
	return nil
}

// ShareGhost returns the ID under which others can race a player's game. It is the same every time.
func (a *Archive) ShareGhost(ctx context.Context, game *Game, player string) (string, error) {
	if err := a.CheckGhost(game, player); err != nil {
		return "", err
	}
	id := ghostID(game.ID, player)
	return id, store.Save(ctx, a.store, ghostKey(id), ghostRecord{game.ID, player})
}

// Ghost is a shared game and whose it is. Game holds the seed, and must not be shown.
type Ghost struct {
	// Link is the ID in the ghost's address.
	Link string
	Game *Game
	// Player has the times at which the ghost plays.
	Player
	Name, Avatar string
	// IsShortened means that its long pauses were cut, so that it ends within a race's time limit.
	IsShortened bool
}

const (
	longestGhost   = 50 * time.Minute
	shortenedPause = 30 * time.Second
	// openingPause is given to each move that a retried game began with, which took no time.
	openingPause = time.Second
)

// pace sets the times at which the ghost plays. They are net times, since a ghost waits for no row.
func (g *Ghost) pace() {
	longestPause := time.Duration(math.MaxInt64)
	g.IsShortened = g.StoppedAt > longestGhost
	if g.IsShortened {
		longestPause = min(shortenedPause, longestGhost/time.Duration(len(g.Moves)+1))
	}
	history, reached := engine.NewHistory(g.Game.Seed, g.Game.Level, engine.UndoFreely), g.Left == room.StartingCount
	recorded := g.Player
	g.Moves = slices.Clone(g.Moves)
	var played, paced time.Duration
	for i, timed := range g.Moves {
		at := recorded.netTime(timed.At)
		pause := at - played
		if timed.At == 0 {
			pause = openingPause
		}
		played, paced = at, paced+min(pause, longestPause)
		g.Moves[i].At = paced
		if history.Apply(timed.Move) == nil && !reached && history.Position().Left() == g.Left {
			g.Time, reached = paced, true
		}
	}
	g.StoppedAt, g.Credit = paced+min(recorded.netTime(g.StoppedAt)-played, longestPause), 0
}

// Ghost returns a shared ghost.
func (a *Archive) Ghost(ctx context.Context, id string) (Ghost, error) {
	record, err := store.Load[ghostRecord](ctx, a.store, ghostKey(strings.ToLower(id)))
	if errors.Is(err, store.ErrNotFound) {
		return Ghost{}, fault.New(fault.NotFound, "there is no ghost at this address: it may be mistyped, or have been deleted")
	} else if err != nil {
		return Ghost{}, err
	}
	game, err := a.loadReplay(ctx, record.Game)
	if err != nil {
		return Ghost{}, err
	}
	if game.Player(record.Player) == nil {
		return Ghost{}, fault.New(fault.Unavailable, "this ghost’s player is being merged with another: try again in a moment")
	}
	known, err := a.players.Find(ctx, []string{record.Player})
	ghost := Ghost{Link: strings.ToLower(id), Game: game, Player: *game.Player(record.Player)}
	ghost.Name, ghost.Avatar = cmp.Or(known[record.Player].Name, room.Anonymous), known[record.Player].ShownAvatar()
	ghost.pace()
	return ghost, err
}
