package main

import (
	"bytes"
	"encoding/json"
	"hash/maphash"
	"sync"
)

// news holds the fields of docs/api.md that a cup's guests check. Many share one, so it is never changed.
type news struct {
	message
	Race int `json:"race"`
	Cup  struct {
		Table []total `json:"table"`
	} `json:"cup"`
	// Counts and Seats are those of a changes message.
	Counts [][]int          `json:"counts"`
	Seats  map[int]standing `json:"seats"`
}

type parsedText struct {
	text  string
	parse func() (*news, error)
}

// parseOnce keeps what it has parsed, which the other guests will get too.
func (c *cup) parseOnce(text []byte) (*news, error) {
	hash := maphash.Bytes(hashSeed, text)
	found, ok := c.parsed.Load(hash)
	if !ok {
		own := bytes.Clone(text)
		found, _ = c.parsed.LoadOrStore(hash, parsedText{string(text), sync.OnceValues(func() (*news, error) { return parse(own) })})
	}
	if known, _ := found.(parsedText); known.text == string(text) {
		return known.parse()
	}
	return parse(text)
}

func parse(text []byte) (*news, error) {
	n := new(news)
	return n, json.Unmarshal(text, n)
}

// read parses a message. A room begins with what is for one guest alone, and only the rest of it is shared.
func (c *cup) read(text []byte) (head, body *news, err error) {
	players := bytes.Index(text, []byte(`,"players":[`))
	switch {
	case bytes.HasPrefix(text, []byte(`{"type":"room"`)) && players >= 0:
		if head, err = parse(append(bytes.Clone(text[:players]), '}')); err != nil {
			return nil, nil, err
		}
		text[players] = '{'
		body, err = c.parseOnce(text[players:])
		return head, body, err
	case bytes.HasPrefix(text, []byte(`{"type":"board"`)):
		body, err = parse(text)
	default:
		body, err = c.parseOnce(text)
	}
	return body, body, err
}
