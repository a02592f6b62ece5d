package redisstore

import (
	"context"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// lanes is how many round trips may be under way before scripts start to share one.
	lanes = 2
	// laneWait keeps a connection that has stalled from holding up those that have not.
	laneWait     = 5 * time.Millisecond
	batchTimeout = 5 * time.Second
)

// pipeline runs the append script on one server. A call goes at once if a lane is free, and otherwise
// with all the others that are waiting. So a quiet node adds no delay, and a busy one saves system calls and syncs.
type pipeline struct {
	client redis.UniversalClient
	busy   chan struct{}

	mu      sync.Mutex
	waiting *batch
}

type batch struct {
	calls []*call
	done  chan struct{}
}

type call struct {
	keys  []string
	args  []any
	reply *redis.Cmd
}

// pipelineFor keeps a cluster's shards apart, since a batch is only as fast as its slowest server.
func (s *Store) pipelineFor(ctx context.Context, key string) *pipeline {
	var shard string
	if cluster, ok := s.client.(*redis.ClusterClient); ok {
		// Any batch will do if the master is unknown: the client routes each command itself.
		if master, err := cluster.MasterForKey(ctx, key); err == nil {
			shard = master.Options().Addr
		}
	}
	found, ok := s.pipelines.Load(shard)
	if !ok {
		found, _ = s.pipelines.LoadOrStore(shard, &pipeline{client: s.client, busy: make(chan struct{}, lanes)})
	}
	p, _ := found.(*pipeline)
	return p
}

func (p *pipeline) run(ctx context.Context, keys []string, args ...any) (string, error) {
	select {
	case p.busy <- struct{}{}:
		defer func() { <-p.busy }()
		return appendScript.Run(ctx, p.client, keys, args...).Text()
	default:
	}
	if err := ctx.Err(); err != nil {
		return "", err
	}
	c := &call{keys: keys, args: args}
	select {
	case <-p.join(c).done:
	case <-ctx.Done():
		return "", ctx.Err()
	}
	if redis.HasErrorPrefix(c.reply.Err(), "NOSCRIPT") {
		// A pipeline does not load the script when Redis has restarted or failed over.
		return appendScript.Run(ctx, p.client, keys, args...).Text()
	}
	return c.reply.Text()
}

func (p *pipeline) join(c *call) *batch {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.waiting == nil {
		p.waiting = &batch{done: make(chan struct{})}
		go p.send(p.waiting)
	}
	p.waiting.calls = append(p.waiting.calls, c)
	return p.waiting
}

func (p *pipeline) send(b *batch) {
	defer close(b.done)
	select {
	case p.busy <- struct{}{}:
		defer func() { <-p.busy }()
	case <-time.After(laneWait):
	}
	p.mu.Lock()
	p.waiting = nil
	p.mu.Unlock()

	// No one caller's context may end the others' calls.
	ctx, cancel := context.WithTimeout(context.Background(), batchTimeout)
	defer cancel()
	commands := p.client.Pipeline()
	for _, c := range b.calls {
		c.reply = appendScript.EvalSha(ctx, commands, c.keys, c.args...)
	}
	_, err := commands.Exec(ctx)
	for _, c := range b.calls {
		if c.reply.Err() == nil && c.reply.Val() == nil {
			c.reply.SetErr(err)
		}
	}
}
