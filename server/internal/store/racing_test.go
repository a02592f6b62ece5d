package store_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/acesup/acesup/server"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func serveEmbedded(t *testing.T, config server.Config) API {
	ctx, stop := context.WithCancel(context.Background())
	output, out := io.Pipe()
	stopped := make(chan error, 1)
	go func() {
		defer func() { _ = out.Close() }()
		stopped <- server.Serve(ctx, config, out)
	}()
	t.Cleanup(func() {
		stop()
		Check(t, <-stopped)
	})
	_, url, _ := strings.Cut(AwaitLine(output, "running at"), "running at ")
	return API{URL: url}
}

// racingCrowd is 100 people in rooms of four, who race again and again.
type racingCrowd struct {
	mu       sync.Mutex
	finished []string
	rooms    sync.WaitGroup
}

func (c *racingCrowd) games() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.finished)
}

func (c *racingCrowd) race(ctx context.Context, t *testing.T, site API) {
	for i := range 25 {
		host := site.NewPlayer(t, "Host")
		code := site.NewRoom(t, host, `{"level":"hardest","winnable":false,"countdown":0}`).Code
		racers := []*Socket{site.Sit(t, host, code)}
		for guest := range 3 {
			racers = append(racers, site.Sit(t, site.NewPlayer(t, fmt.Sprint("Guest ", guest)), code))
		}
		c.rooms.Go(func() {
			for race := 1; ctx.Err() == nil; race++ {
				racers[0].Send(`{"type":"start","race":%d}`, race)
				for _, racer := range racers {
					racer.Phase(race, "racing")
					// Races of different lengths end at different times.
					for board := racer.Board(racer.ID, 0); board.N < 2+i%5; {
						board = racer.Play(race, board.N+1, PlainMove(board.Piles))
					}
					racer.Send(`{"type":"resign","race":%d}`, race)
				}
				game := racers[0].Phase(race, "finished").Game
				c.mu.Lock()
				c.finished = append(c.finished, game)
				c.mu.Unlock()
			}
		})
	}
}

func TestExportsTakenWhile100PeopleRaceGiveStoresThatConform(t *testing.T) {
	t.Parallel()
	config := server.Config{Addr: "127.0.0.1:0", Data: t.TempDir(), NoRateLimit: true}
	var crowd racingCrowd
	ctx, stop := context.WithCancel(t.Context())
	defer crowd.rooms.Wait()
	defer stop()
	crowd.race(ctx, t, serveEmbedded(t, config))

	var exports [2]struct {
		file  bytes.Buffer
		games []string
	}
	for i := range exports {
		wanted := len(crowd.games()) + 10
		Eventually(t, "more races finish", func() bool { return len(crowd.games()) >= wanted })
		exports[i].games = crowd.games()
		Must(server.Export(t.Context(), config, &exports[i].file))
	}
	stop()
	crowd.rooms.Wait()

	for _, export := range exports {
		imported := NewBackend(t, "bolt")
		Must(server.Import(t.Context(), server.Config{Data: imported.Folder}, &export.file, false))
		s := imported.Open(t)
		for _, id := range export.games {
			game := Must(results.New(s).Game(t.Context(), id, ""))
			Equal(t, len(game.Players), 4)
			for _, player := range game.Players {
				history := Must(results.New(s).History(t.Context(), player.ID))
				Equal(t, slices.ContainsFunc(history, func(played results.Played) bool { return played.Game == id }), true)
			}
		}
		Equal(t, len(Must(store.RecordsUnder(t.Context(), s, "player/"))), 100)
		Check(t, s.Close())
		file := Must(os.ReadFile(boltstore.File(imported.Folder)))
		conform(t, func(t *testing.T) *Backend {
			copied := NewBackend(t, "bolt")
			Check(t, os.WriteFile(boltstore.File(copied.Folder), file, 0o600))
			return copied
		})
	}
}
