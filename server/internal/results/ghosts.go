package results

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"

	"github.com/acesup/acesup/server/internal/fault"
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
	Game   *Game
	Player *Player
	Name   string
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
	names, err := a.players.Names(ctx, []string{record.Player})
	return Ghost{game, game.Player(record.Player), cmp.Or(names[record.Player], Anonymous)}, err
}
