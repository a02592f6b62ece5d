// Command peer is the server that the load test holds Aces Up against: centrifuge, relaying each
// room's publications through Redis with history on. It has no rules and trusts every client.
// It is a module of its own so that the product does not depend on centrifuge.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"net/http"
	"strconv"
	"time"

	"github.com/centrifugal/centrifuge"
)

const (
	// A room's history holds a whole race, as the product's log does.
	historySize = 5000
	historyTTL  = time.Hour
	// pingInterval is the product's.
	pingInterval = 10 * time.Second
	// watching is the seat of a spectator.
	watching = -1
)

func main() {
	addr := flag.String("addr", "127.0.0.1:8081", "where to listen")
	redis := flag.String("redis", "", "Redis URL")
	batch := flag.Duration("batch", time.Millisecond, "how long a spectator's messages may wait to share a write")
	flag.Parse()

	node, err := newNode(*redis, *batch)
	if err != nil {
		log.Fatal(err)
	}
	sockets := centrifuge.NewWebsocketHandler(node, centrifuge.WebsocketConfig{
		ReadBufferSize:             512,
		UseWriteBufferPool:         true,
		ProcessCommandsOffReadLoop: true,
		WriteTimeout:               pingInterval,
		PingPongConfig:             centrifuge.PingPongConfig{PingInterval: pingInterval, PongTimeout: pingInterval - time.Second},
	})
	log.Fatal(http.ListenAndServe(*addr, sockets))
}

func newNode(redis string, batch time.Duration) (*centrifuge.Node, error) {
	node, err := centrifuge.New(centrifuge.Config{})
	if err != nil {
		return nil, err
	}
	shard, err := centrifuge.NewRedisShard(node, centrifuge.RedisShardConfig{Address: redis})
	if err != nil {
		return nil, err
	}
	broker, err := centrifuge.NewRedisBroker(node, centrifuge.RedisBrokerConfig{Shards: []*centrifuge.RedisShard{shard}})
	if err != nil {
		return nil, err
	}
	node.SetBroker(broker)
	node.OnConnecting(func(_ context.Context, event centrifuge.ConnectEvent) (centrifuge.ConnectReply, error) {
		return admit(event, batch)
	})
	node.OnConnect(allowPublishing)
	return node, node.Run()
}

// admit subscribes a client to the room that it names. Batching is by connection, which costs
// centrifuge less than its batching by channel and leaves the racers out of it.
func admit(event centrifuge.ConnectEvent, batch time.Duration) (centrifuge.ConnectReply, error) {
	var hello struct {
		Room string
		Seat int
	}
	if err := json.Unmarshal(event.Data, &hello); err != nil {
		return centrifuge.ConnectReply{}, centrifuge.ErrorBadRequest
	}
	reply := centrifuge.ConnectReply{
		Credentials:        &centrifuge.Credentials{},
		Subscriptions:      map[string]centrifuge.SubscribeOptions{hello.Room: {}},
		WriteWithTimer:     true,
		WriteDelay:         batch,
		MaxMessagesInFrame: -1,
	}
	if hello.Seat != watching {
		reply.Credentials.UserID, reply.WriteDelay = strconv.Itoa(hello.Seat), time.Millisecond
	}
	return reply, nil
}

func allowPublishing(client *centrifuge.Client) {
	if client.UserID() == "" {
		return
	}
	client.OnPublish(func(_ centrifuge.PublishEvent, answer centrifuge.PublishCallback) {
		options := centrifuge.PublishOptions{HistorySize: historySize, HistoryTTL: historyTTL}
		answer(centrifuge.PublishReply{Options: options}, nil)
	})
}
