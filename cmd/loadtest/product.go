package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/coder/websocket"
)

// loopback never goes through a proxy, and keeps no connection that would count as the server's memory.
var loopback = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

// product speaks the public protocol of docs/api.md.
type product struct{ address string }

func (p product) open(ctx context.Context, r *room) error {
	players := r.racers
	if len(players) == 0 {
		// A lobby needs a host, who need not come.
		players = make([]racer, 1)
	}
	for seat := range players {
		if err := p.post(ctx, "players", "", map[string]any{"name": fmt.Sprint("Racer ", seat+1)}, &players[seat]); err != nil {
			return err
		}
	}
	var codes struct{ Code string }
	settings := map[string]any{"level": r.level, "seed": r.seed, "countdown": 0, "time_limit": (maxDuration + 2*patience).Seconds()}
	err := p.post(ctx, "rooms", players[0].Token, settings, &codes)
	r.code = codes.Code
	return err
}

func (p product) post(ctx context.Context, route, token string, body, answer any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+p.address+"/api/v1/"+route, bytes.NewReader(encode(body)))
	if err != nil {
		return err
	}
	request.Header = bearer(token)
	response, err := loopback.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusCreated {
		reason, _ := io.ReadAll(response.Body)
		return fmt.Errorf("POST %s: %s: %s", route, response.Status, reason)
	}
	return json.NewDecoder(response.Body).Decode(answer)
}

func (p product) dial(ctx context.Context, r *room, seat int) (*websocket.Conn, error) {
	url := "ws://" + p.address + "/api/v1/rooms/" + r.code + "/ws"
	if seat == watching {
		return dial(ctx, url+"?watch=1", "")
	}
	return dial(ctx, url, r.racers[seat].Token)
}

func (product) request(r *room, seat, step int) []byte {
	switch {
	case step == 0 && seat == 0:
		return []byte(`{"type":"start","race":1}`)
	case step == 0:
		return nil
	}
	return r.racers[seat].script[step].request(1)
}

func (product) decode(line []byte) ([]message, error) {
	var m message
	err := json.Unmarshal(line, &m)
	return []message{m}, err
}

func (product) judges() bool { return true }

func dial(ctx context.Context, url, token string) (*websocket.Conn, error) {
	return dialWith(ctx, url, &websocket.DialOptions{HTTPClient: loopback, HTTPHeader: bearer(token)})
}

func dialWith(ctx context.Context, url string, options *websocket.DialOptions) (*websocket.Conn, error) {
	//nolint:bodyclose // Dial closes the body itself.
	conn, _, err := websocket.Dial(ctx, url, options)
	if err == nil {
		conn.SetReadLimit(-1)
	}
	return conn, err
}

func bearer(token string) http.Header {
	if token == "" {
		return http.Header{}
	}
	return http.Header{"Authorization": {"Bearer " + token}}
}

// encode is for values that cannot fail to encode.
func encode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}
