package socket

import (
	"encoding/binary"
	"math"

	"github.com/coder/websocket"

	"github.com/acesup/acesup/server/internal/broadcast"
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

const (
	// deflated marks the first byte of a frame.
	deflated = 0x40
	// A stored block begins with its kind, its length and that length's complement.
	storedBlock       = 0x00
	storedHeaderBytes = 5
	// syncFlushBytes end every deflated message alike, and so are left for the client to add.
	syncFlushBytes = 4
)

func appendFrame(frames []byte, kind byte, payload []byte) []byte {
	return append(appendHeader(frames, kind, len(payload)), payload...)
}

// appendMessage deflates a long message if it may (RFC 7692, section 7.2.1). The head goes in a
// stored block (RFC 1951, section 3.2.4), so that the blocks of the tail serve every socket.
func appendMessage(frames []byte, message *broadcast.Message, mayDeflate bool) []byte {
	head, tail := message.Parts()
	if !mayDeflate || len(head) > math.MaxUint16 || tail.Deflated() == nil {
		frames = appendHeader(frames, textFrame, len(head)+len(tail.Plain()))
		return append(append(frames, head...), tail.Plain()...)
	}
	blocks := tail.Deflated()
	blocks = blocks[:len(blocks)-syncFlushBytes]
	frames = appendHeader(frames, textFrame|deflated, storedHeaderBytes+len(head)+len(blocks))
	frames = binary.LittleEndian.AppendUint16(append(frames, storedBlock), uint16(len(head)))
	frames = binary.LittleEndian.AppendUint16(frames, ^uint16(len(head)))
	return append(append(frames, head...), blocks...)
}

func appendHeader(frames []byte, kind byte, size int) []byte {
	switch {
	case size <= maxShortPayload:
		frames = append(frames, kind, byte(size))
	case size <= math.MaxUint16:
		frames = binary.BigEndian.AppendUint16(append(frames, kind, length16Follows), uint16(size))
	default:
		frames = binary.BigEndian.AppendUint64(append(frames, kind, length64Follows), uint64(size))
	}
	return frames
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
