package views

import "time"

// Access is a player's ways in.
type Access struct {
	Player string
	// IsAtRisk means that they have something to lose, and neither a passkey nor a recovery code.
	IsAtRisk bool
	// AllowsPasskeys is false at an address where browsers refuse them.
	AllowsPasskeys bool
	// CodeVersion is 0 if there is no recovery code.
	CodeVersion            int64
	CodeCreated            time.Time
	ThisDevice             WayIn
	OtherDevices, Passkeys []WayIn
}

// HasOtherWayIn reports whether the player can be reached without this browser.
func (a Access) HasOtherWayIn() bool {
	return a.CodeVersion != 0 || len(a.Passkeys) > 0 || len(a.OtherDevices) > 0
}

// WayIn is a device or a passkey. All but its ID may be unknown.
type WayIn struct {
	ID, Name          string
	Created, LastUsed time.Time
}

func (w WayIn) title() string {
	if w.Name == "" {
		return "Unknown device"
	}
	return w.Name
}

// SignInView is what was typed on the page for signing in, and what was wrong.
type SignInView struct {
	// Back is the path, under Base, to go on to.
	Back                          string
	Code, CodeError, PasskeyError string
	AllowsPasskeys                bool
}

// LinkView asks whether to sign a device in as Name.
type LinkView struct {
	Name, Avatar string
	// Present is nil if the browser has no player.
	Present *PresentPlayer
	// Press is random, and tells a second press of this page's button from someone else's use of the link.
	Press string
	// Back is the path, under Base, to go on to.
	Back string
}

// PresentPlayer is who a browser plays as until it signs in as someone else.
type PresentPlayer struct {
	ID, Name string
	Games    int
	// IsPractising means that they have a practice game under way.
	IsPractising bool
	// HasOtherWayIn suggests a player who is wanted for their own sake, perhaps another user of the computer.
	HasOtherWayIn bool
	// Error says why they could not be merged.
	Error string
}
