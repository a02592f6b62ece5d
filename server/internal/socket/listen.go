package socket

import (
	"bytes"
	"context"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/coder/websocket"
	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

// listen reads the socket until it ends.
//
// The stack of a socket that waits should be the smallest there is. So this waits outside the
// library, takes the answers to the server's pings itself, and borrows a stack for all else.
func (s *session) listen() {
	var err error
	reader, receive := s.out.wire.reader, func() { err = s.receive() }
	for err == nil {
		var header []byte
		header, err = reader.Peek(2)
		switch {
		case err != nil:
		case beginsEmptyPong(header):
			_, err = reader.Discard(emptyPongBytes)
		case beginsTimedPong(header):
			err = s.receiveTimedPong()
		default:
			s.server.stacks.run(receive)
		}
	}
	s.end()
}

func (s *session) receiveTimedPong() error {
	wire := &s.out.wire
	frame, err := wire.reader.Peek(timedPongBytes)
	if err != nil {
		return err
	}
	wire.meter.notePong(timedPongPayload(frame))
	_, err = wire.reader.Discard(timedPongBytes)
	return err
}

// receive handles one message.
func (s *session) receive() error {
	// Closing the wire is what ends a read.
	kind, reader, err := s.conn.Reader(context.Background())
	if err != nil {
		return err
	}
	message, err := readMessage(reader, kind == websocket.MessageText)
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		// RFC 6455, section 8.1, asks for this.
		_ = s.conn.Close(websocket.StatusInvalidFramePayloadData, "text must be UTF-8")
	}
	if err == nil && s.viewer != nil && !s.out.hasEnded() {
		s.out.wire.meter.pause()
		s.handle(s.server.running, message)
		s.out.wire.meter.resume()
	}
	return err
}

// readMessage reads a message to its end, and returns it cut off just past the size limit.
func readMessage(reader io.Reader, isText bool) ([]byte, error) {
	message, err := io.ReadAll(io.LimitReader(reader, MaxMessageBytes+1))
	switch {
	case err != nil:
	case len(message) > MaxMessageBytes:
		if isText {
			reader = transform.NewReader(io.MultiReader(bytes.NewReader(message), reader), encoding.UTF8Validator)
		}
		_, err = io.Copy(io.Discard, reader)
	case isText && !utf8.Valid(message):
		err = encoding.ErrInvalidUTF8
	}
	return message, err
}

func (s *session) end() {
	if s.viewer != nil {
		s.viewer.Leave()
	}
	if s.unsubscribe != nil {
		s.unsubscribe()
	}
	s.out.drop()
	_ = s.conn.CloseNow()
	s.server.forget(s)
}
