package results

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/acesup/acesup/server/internal/store"
)

const (
	// feedLog holds the ID of each finished game until every reader has passed it. An empty ID
	// marks where it was last trimmed.
	feedLog = "feed"
	// everyGame takes the place of IDs that damage has lost. A reader that meets it reads all the stored games.
	everyGame = "*"
	// cursorSet ranks the readers by the stamp of the last entry that each has dealt with. The
	// feed is kept for every reader in it, even one that only a newer node has.
	cursorSet = "cursors"
	// These cursors come before any stamp.
	rebuilding, rebuilt = 0, 1
	// A reader saves its cursor after each batch. Within one it reads a few games at once, which
	// lets the store commit their writes together and leaves it connections for moves.
	batchSize, gamesAtOnce = 100, 8
	// longestAwait is how long a page waits for a reader before it shows what there is.
	longestAwait = 2 * time.Second
)

// An awaited reader is one that pages wait for, so that a player finds the game that they just finished.
const awaited, notAwaited = true, false

// Reader works something out from every finished game. Its read function must be safe to repeat,
// since it sees a game again after a failure, on another node, and in a rebuild.
type Reader struct {
	Name      string
	archive   *Archive
	isAwaited bool
	decode    gameDecoder
	read      func(context.Context, *Game) error
	// busy keeps this node from reading the same games twice at once.
	busy *semaphore.Weighted
}

// newReader makes a reader that is given games without their moves.
func (a *Archive) newReader(name string, isAwaited bool, read func(context.Context, *Game) error) *Reader {
	return &Reader{name, a, isAwaited, decodeOutcome, read, semaphore.NewWeighted(1)}
}

// AddReader adds a reader that no page waits for. Call it before the Readers are set to work.
// The games that read is given have their moves. They are shared, and must not be changed.
func (a *Archive) AddReader(name string, read func(context.Context, *Game) error) *Reader {
	reader := a.newReader(name, notAwaited, read)
	reader.decode = a.decodeSharedGame
	a.Readers = append(a.Readers, reader)
	return reader
}

// People returns those of a game's players who are people and still exist. A reader stores nothing about any other.
func (a *Archive) People(ctx context.Context, game *Game) ([]Player, error) {
	return a.people(ctx, game)
}

func (r *Reader) saveCursor(ctx context.Context, cursor store.Stamp) error {
	return r.archive.store.Rank(ctx, cursorSet, r.Name, int64(cursor))
}

func (a *Archive) addToFeed(ctx context.Context, id string) error {
	for {
		_, err := a.store.Append(ctx, feedLog, store.Encode(id))
		if errors.Is(err, store.ErrNotFound) {
			_, err = a.store.Restart(ctx, feedLog, 0, store.Encode(id))
		}
		if !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}

// AwaitReaders has the awaited readers catch up. One that is stalled or failing is given up on
// after a moment: its regular runs log the cause.
func (a *Archive) AwaitReaders(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, longestAwait)
	defer cancel()
	var readers sync.WaitGroup
	for _, reader := range a.Readers {
		if reader.isAwaited {
			readers.Go(func() { _ = reader.CatchUp(ctx) })
		}
	}
	readers.Wait()
}

// feedEntry is a game in the feed.
type feedEntry struct {
	game  string
	stamp store.Stamp
}

var errUnbuilt = errors.New("the reader has yet to read the stored games")

func (r *Reader) unread(ctx context.Context) ([]feedEntry, error) {
	cursor, err := r.archive.store.Score(ctx, cursorSet, r.Name)
	if err != nil || cursor == rebuilding {
		return nil, cmp.Or(store.UnlessMissing(err), errUnbuilt)
	}
	return r.archive.feedAfter(ctx, store.Stamp(cursor))
}

func (a *Archive) feedAfter(ctx context.Context, cursor store.Stamp) ([]feedEntry, error) {
	entries, err := a.store.Read(ctx, feedLog, cursor)
	if err != nil && store.UnlessDamaged(err) == nil {
		entries, err = a.replaceFeed(ctx)
	}
	var unread []feedEntry
	for _, entry := range entries {
		id, err := store.Decode[string](feedLog, entry.Data)
		if store.UnlessDamaged(err) != nil {
			return nil, err
		} else if err != nil {
			id = everyGame
		}
		if id != "" {
			unread = append(unread, feedEntry{id, entry.Stamp})
		}
	}
	return unread, store.UnlessMissing(err)
}

// replaceFeed starts the feed again when the store cannot read it. Appending is the only way to learn
// its head. If another write comes first it returns no entries, and the next run reads or replaces the feed.
func (a *Archive) replaceFeed(ctx context.Context) ([]store.Entry, error) {
	head, err := a.store.Append(ctx, feedLog, store.Encode(everyGame))
	if err == nil {
		head, err = a.store.Restart(ctx, feedLog, head.Stamp, store.Encode(everyGame))
	}
	if errors.Is(err, store.ErrConflict) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return []store.Entry{head}, nil
}

// CatchUp reads the games that the reader has yet to see. A reader with no cursor is new, and is rebuilt first.
func (r *Reader) CatchUp(ctx context.Context) error {
	// Usually there is nothing to read, and then callers need not take turns.
	if unread, err := r.unread(ctx); len(unread) == 0 && !errors.Is(err, errUnbuilt) {
		return err
	}
	if err := r.busy.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.busy.Release(1)
	unread, err := r.unread(ctx)
	if errors.Is(err, errUnbuilt) {
		return r.Rebuild(ctx)
	} else if len(unread) == 0 {
		return err
	}
	for batch := range slices.Chunk(unread, batchSize) {
		var ids []string
		for _, entry := range batch {
			ids = append(ids, entry.game)
		}
		if slices.Contains(ids, everyGame) {
			err = r.readStoredGames(ctx)
		} else {
			err = r.archive.readGames(ctx, r.decode, r.read, ids...)
		}
		if err != nil {
			return err
		}
		if err := r.saveCursor(ctx, batch[len(batch)-1].stamp); err != nil {
			return err
		}
	}
	return r.archive.trimFeed(ctx, unread[len(unread)-1].stamp)
}

// ResetReaders has every reader, on any node, read all the stored games again when it next runs.
func (a *Archive) ResetReaders(ctx context.Context) error {
	return store.Drain(ctx, a.store, cursorSet, func(string) error { return nil })
}

// Rebuild reads every stored game, and then puts the cursor before all that the feed still holds.
func (r *Reader) Rebuild(ctx context.Context) error {
	if err := r.saveCursor(ctx, rebuilding); err != nil {
		return err
	}
	if err := r.readStoredGames(ctx); err != nil {
		return err
	}
	return r.saveCursor(ctx, rebuilt)
}

func (r *Reader) readStoredGames(ctx context.Context) error {
	ids, err := store.RecordsUnder(ctx, r.archive.store, GamePrefix)
	for batch := range slices.Chunk(ids, batchSize) {
		if err == nil {
			err = r.archive.readGames(ctx, r.decode, r.read, batch...)
		}
	}
	return err
}

func (a *Archive) readGames(ctx context.Context, decode gameDecoder, read func(context.Context, *Game) error, ids ...string) error {
	games, err := a.loadWith(ctx, decode, ids)
	// Nodes that read a batch at the same time take it in different orders, so a slow reader can skip what another has done.
	rand.Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
	return errors.Join(err, concurrently(games, func(game *Game) error { return read(ctx, game) }))
}

// concurrently stops beginning work at the first error.
func concurrently[T any](items []T, work func(T) error) error {
	all, failed := errgroup.WithContext(context.Background())
	all.SetLimit(gamesAtOnce)
	for _, item := range items {
		if failed.Err() == nil {
			all.Go(func() error { return work(item) })
		}
	}
	return all.Wait()
}

// trimFeed empties the feed if its last entry is head, and every reader has got that far.
func (a *Archive) trimFeed(ctx context.Context, head store.Stamp) error {
	slowest, err := a.store.Range(ctx, cursorSet, 0, 1)
	if len(slowest) == 0 || store.Stamp(slowest[0].Score) != head {
		return err
	}
	if _, err := a.store.Restart(ctx, feedLog, head, store.Encode("")); !errors.Is(err, store.ErrConflict) {
		return err
	}
	return nil
}
