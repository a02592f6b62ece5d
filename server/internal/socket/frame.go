package socket

import (
	"encoding/binary"
	"math"

	"github.com/coder/websocket"
)

// The library makes a system call for each frame that it writes. Frames are made here instead
// (RFC 6455, section 5.2), so that many can share one. These are the first bytes of final frames.
const (
	textFrame  = 0x81
	closeFrame = 0x88
	pingFrame  = 0x89
	pongFrame  = 0x8A
)

const (
	maxShortPayload = 125
	// The second byte of a frame says that a longer length follows, or that the frame is masked.
	length16Follows = 126
	length64Follows = 127
	masked          = 0x80
	// emptyPongBytes is the size of a client's answer to an empty ping: two bytes and a mask.
	emptyPongBytes = 6
	timedPongBytes = emptyPongBytes + pingNumberBytes
)

func appendFrame(frames []byte, kind byte, payload []byte) []byte {
	switch size := len(payload); {
	case size <= maxShortPayload:
		frames = append(frames, kind, byte(size))
	case size <= math.MaxUint16:
		frames = binary.BigEndian.AppendUint16(append(frames, kind, length16Follows), uint16(size))
	default:
		frames = binary.BigEndian.AppendUint64(append(frames, kind, length64Follows), uint64(size))
	}
	return append(frames, payload...)
}

func closePayload(code websocket.StatusCode, reason string) []byte {
	return append(binary.BigEndian.AppendUint16(nil, uint16(code)), reason...)
}

func beginsEmptyPong(header []byte) bool { return header[0] == pongFrame && header[1] == masked }

func beginsTimedPong(header []byte) bool {
	return header[0] == pongFrame && header[1] == masked|pingNumberBytes
}

// timedPongPayload unmasks the payload, which is just as long as the mask before it.
func timedPongPayload(frame []byte) []byte {
	mask, payload := binary.BigEndian.Uint32(frame[2:]), binary.BigEndian.Uint32(frame[emptyPongBytes:])
	return binary.BigEndian.AppendUint32(nil, payload^mask)
}
