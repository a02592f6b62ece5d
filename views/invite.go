package views

// Invite is a room as it is shown to someone who has yet to take a seat.
type Invite struct {
	Code, Host string
	// Phase is as the API gives it.
	Phase     string
	IsRelaxed bool
	// Present are the people who are there now.
	Present []Racer
	// Refusal is why the room would give no seat.
	Refusal string
}

// invitePlaces is how many people fit in one row on a small phone. The count of the rest takes one place.
const invitePlaces = 4

func (i Invite) listed() []Racer {
	if len(i.Present) > invitePlaces {
		return i.Present[:invitePlaces-1]
	}
	return i.Present
}

func (i Invite) goal() string {
	const goal = "Everyone gets the same deal. Clear every card but the aces: "
	if i.IsRelaxed {
		return goal + "fewest left wins."
	}
	return goal + "fewest left wins, and speed breaks a tie."
}

func (i Invite) situation() string {
	switch {
	case len(i.Present) == 0:
		return "No one is in the room just now."
	case i.Phase == "countdown":
		return "About to start"
	case i.Phase == "racing" && i.Refusal == "":
		return "Racing now. You can play in the next."
	case i.Phase == "racing":
		return "Racing now"
	case i.Refusal != "":
		return "In the room"
	}
	return "Waiting for you"
}
