package protocol

// A room is encoded in two parts, which make one JSON object when they are joined.

// EncodeHead writes the short beginning of a room, with everything that can differ between viewers.
func (r Room) EncodeHead() []byte {
	// The outer fields hide the room's own.
	head := Encode(struct {
		Room
		Players struct{} `json:"players,omitzero"`
		Cup     struct{} `json:"cup,omitzero"`
	}{Room: r})
	return head[:len(head)-len("}")]
}

// EncodeTail writes the rest, which grows with the room and is the same for every viewer.
func (r Room) EncodeTail() []byte {
	tail := Encode(struct {
		Players []Player `json:"players"`
		Cup     *Cup     `json:"cup,omitzero"`
	}{r.Players, r.Cup})
	tail[0] = ','
	return tail
}
