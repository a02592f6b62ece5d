package main

import (
	"context"
	"errors"
	"os"
	"time"
)

// reading is what each process has used so far.
type reading struct {
	server, own, stolen usage
	shards              []usage
	rating              ratingWork
}

func read(ctx context.Context, server *process, redis shards) (r reading, err error) {
	errs := make([]error, 4)
	r.server, errs[0] = server.usage()
	for _, shard := range redis {
		used, err := shard.usage()
		r.shards, errs = append(r.shards, used), append(errs, err)
	}
	r.own, errs[1] = usageOf(os.Getpid())
	r.stolen, errs[2] = stolenByHost()
	r.rating, errs[3] = server.ratingWork(ctx)
	return r, errors.Join(errs...)
}

// processors holds the CPU that a run took, in cores. That of ratings is part of the server's, and Redis's is that of all shards.
type processors struct {
	serverCPU, ratingCPU, redisCPU, busiestShardCPU, ownCPU, stolenCPU float64

	span time.Duration
}

func (r reading) since(before reading, span time.Duration) processors {
	cores := func(from, to usage) float64 { return (to.cpu - from.cpu).Seconds() / span.Seconds() }
	p := processors{
		serverCPU: cores(before.server, r.server), ratingCPU: cores(before.rating.usage, r.rating.usage),
		ownCPU: cores(before.own, r.own), stolenCPU: cores(before.stolen, r.stolen), span: span,
	}
	for i := range r.shards {
		shard := cores(before.shards[i], r.shards[i])
		p.redisCPU, p.busiestShardCPU = p.redisCPU+shard, max(p.busiestShardCPU, shard)
	}
	return p
}
