package redisstore

import (
	"context"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// On a crowded node a batch leaves batchGap after the one before, or as soon as it has fullBatch writes.
	batchGap  = 1250 * time.Microsecond
	fullBatch = 8
	// A shard gets only a part of the writes, so it takes longer to gather as many.
	shardGap = 6 * time.Millisecond
	// A node counts as crowded for this long after two of its writes overlapped. One caller
	// that writes again and again never waits, since no one would join it.
	crowdedFor = 20 * time.Millisecond
	// stallLimit keeps a connection that has stalled from holding up those that have not.
	stallLimit   = 10 * time.Millisecond
	batchTimeout = 5 * time.Second
)

// pipeline sends the writes for one server in batches. A round trip and its sync cost Redis several
// times what a write does, so a crowded node gathers writes for a moment. A quiet one adds no delay.
type pipeline struct {
	client redis.UniversalClient
	gap    time.Duration
	// idleSender takes a batch if the goroutine that sent an earlier one is still there.
	idleSender chan *batch

	mu sync.Mutex
	// waiting is the batch that writes can still join, or nil. sent is the latest to have left.
	waiting, sent *batch
	crowdedAt     time.Time
}

type batch struct {
	writes []*write
	// follows is set on a crowded node to the batch before, until this one leaves.
	follows    *batch
	leftAt     time.Time
	full, done chan struct{}
}

type write struct {
	command []any
	// then is optional. It is called in the order of the batch, even if the writer has stopped waiting.
	then  func(reply *redis.Cmd)
	reply *redis.Cmd
}

func newPipeline(client redis.UniversalClient) *pipeline {
	p := &pipeline{client: client, gap: batchGap, idleSender: make(chan *batch), sent: &batch{done: make(chan struct{})}}
	close(p.sent.done)
	if _, isCluster := client.(*redis.ClusterClient); isCluster {
		p.gap = shardGap
	}
	return p
}

// write runs a command on one key, and returns its reply.
func (s *Store) write(ctx context.Context, name, key string, args ...any) *redis.Cmd {
	return s.pipelineFor(ctx, key).run(ctx, &write{command: append([]any{name, key}, args...)})
}

// pipelineFor keeps a cluster's shards apart, since a batch is only as fast as its slowest server.
func (s *Store) pipelineFor(ctx context.Context, key string) *pipeline {
	var shard string
	// Any batch will do if the master is unknown: the client routes each command itself.
	if master, err := s.masterOf(ctx, key); err == nil {
		shard = master.Options().Addr
	}
	found, ok := s.pipelines.Load(shard)
	if !ok {
		found, _ = s.pipelines.LoadOrStore(shard, newPipeline(s.client))
	}
	p, _ := found.(*pipeline)
	return p
}

func (p *pipeline) run(ctx context.Context, w *write) *redis.Cmd {
	if ctx.Err() == nil {
		select {
		case <-p.join(w).done:
			return w.reply
		case <-ctx.Done():
		}
	}
	return redis.NewCmdResult(nil, ctx.Err())
}

func (p *pipeline) join(w *write) *batch {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.waiting != nil || !p.sent.isDone() {
		p.crowdedAt = time.Now()
	}
	if p.waiting == nil {
		p.waiting = &batch{full: make(chan struct{}), done: make(chan struct{})}
		if time.Since(p.crowdedAt) < crowdedFor {
			p.waiting.follows = p.sent
		}
		select {
		case p.idleSender <- p.waiting:
		default:
			go p.keepSending(p.waiting)
		}
	}
	p.waiting.writes = append(p.waiting.writes, w)
	if len(p.waiting.writes) == fullBatch {
		close(p.waiting.full)
	}
	return p.waiting
}

func (b *batch) isDone() bool {
	select {
	case <-b.done:
		return true
	default:
		return false
	}
}

// keepSending stays for further batches while they keep coming, since a new goroutine would grow its stack for each.
func (p *pipeline) keepSending(b *batch) {
	for {
		p.send(b)
		select {
		case b = <-p.idleSender:
		case <-time.After(crowdedFor):
			return
		}
	}
}

func (p *pipeline) send(b *batch) {
	defer close(b.done)
	if before := b.follows; before != nil {
		await(b.full, before.leftAt.Add(p.gap))
		await(before.done, before.leftAt.Add(stallLimit))
	}
	p.mu.Lock()
	p.waiting, p.sent, b.follows, b.leftAt = nil, b, nil, time.Now()
	p.mu.Unlock()

	p.exchange(b.writes)
	// A pipeline does not load the script when Redis has restarted or failed over.
	var refused []*write
	for _, w := range b.writes {
		if redis.HasErrorPrefix(w.reply.Err(), "NOSCRIPT") {
			w.command[0], w.command[1] = "eval", appendSource
			refused = append(refused, w)
		}
	}
	if refused != nil {
		p.exchange(refused)
	}
	for _, w := range b.writes {
		if w.then != nil {
			w.then(w.reply)
		}
	}
}

func await(event <-chan struct{}, latest time.Time) {
	if wait := time.Until(latest); wait > 0 {
		select {
		case <-event:
		case <-time.After(wait):
		}
	}
}

// exchange makes one round trip, and gives each write its reply.
func (p *pipeline) exchange(writes []*write) {
	// No one writer's context may end the others' writes.
	ctx, cancel := context.WithTimeout(context.Background(), batchTimeout)
	defer cancel()
	commands := p.client.Pipeline()
	for _, w := range writes {
		w.reply = commands.Do(ctx, w.command...)
	}
	_, err := commands.Exec(ctx)
	for _, w := range writes {
		if w.reply.Err() == nil && w.reply.Val() == nil {
			w.reply.SetErr(err)
		}
	}
}
