package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// ratingWork is what a server's metrics say that it has done for ratings so far.
type ratingWork struct {
	usage
	games int
}

// ratingWork is zero for a program with no metrics.
func (p *process) ratingWork(ctx context.Context) (work ratingWork, err error) {
	if p.metricsAddress == "" {
		return work, nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+p.metricsAddress+"/metrics", nil)
	if err != nil {
		return work, err
	}
	response, err := loopback.Do(request)
	if err != nil {
		return work, err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	values := map[string]float64{}
	for line := range strings.Lines(string(text)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		values[name], _ = strconv.ParseFloat(value, 64)
	}
	work.cpu = time.Duration(values["acesup_rating_cpu_seconds_total"] * float64(time.Second))
	work.games = int(values["acesup_rated_games_total"])
	return work, err
}

// priceRating has a new server rate so many games, and returns the CPU that it took for each.
func (s *suite) priceRating(ctx context.Context, games int) (each time.Duration, err error) {
	s.say("rating %d games", games)
	err = s.onNewServer(ctx, s.Server, s.product().flags, 1, func(server *process, _ shards) error {
		held, err := s.holdGames(ctx, product{server.address}, load{endings: games})
		defer held.drop()
		if err != nil {
			return err
		}
		if err := held.end(ctx); err != nil {
			return err
		}
		if err := server.awaitRated(ctx, games); err != nil {
			return err
		}
		work, err := server.ratingWork(ctx)
		each = work.cpu / time.Duration(games)
		return err
	})
	return each, err
}

// awaitRated fails if a server stops rating before it has rated so many games.
func (p *process) awaitRated(ctx context.Context, games int) error {
	for rated, since := 0, time.Now(); ; {
		work, err := p.ratingWork(ctx)
		switch {
		case err != nil || work.games >= games:
			return err
		case work.games > rated:
			rated, since = work.games, time.Now()
		case time.Since(since) > patience:
			return fmt.Errorf("only %d of %d games were rated", rated, games)
		}
		if err := sleep(ctx, 200*time.Millisecond); err != nil {
			return err
		}
	}
}
