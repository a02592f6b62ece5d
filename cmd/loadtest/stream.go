package main

import (
	"context"
	"net"
	"net/http"
	"sync/atomic"

	"github.com/coder/websocket"
)

// stream is a way to be told of a large room.
type stream string

const (
	// browserStream is compact and deflated. The others ask for nothing but, in one, permessage-deflate.
	browserStream  stream = "browser"
	deflatedStream stream = "deflated"
	plainStream    stream = "plain"
)

var streams = []stream{browserStream, deflatedStream, plainStream}

// dial opens a socket, and adds every byte that it reads from the network to received.
func (s stream) dial(ctx context.Context, url, token string, received *atomic.Int64) (*websocket.Conn, error) {
	options := &websocket.DialOptions{HTTPHeader: bearer(token), HTTPClient: &http.Client{Transport: &http.Transport{
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, address)
			return meteredConn{conn, received}, err
		},
	}}}
	if s != plainStream {
		options.CompressionMode = websocket.CompressionNoContextTakeover
	}
	if s == browserStream {
		url += "?compact=1"
	}
	return dialWith(ctx, url, options)
}

type meteredConn struct {
	net.Conn
	received *atomic.Int64
}

func (c meteredConn) Read(into []byte) (int, error) {
	count, err := c.Conn.Read(into)
	c.received.Add(int64(count))
	return count, err
}
