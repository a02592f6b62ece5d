// Package views draws the pages from plain values. It exists for the server, not as an API.
package views

//go:generate go tool templ generate

import "github.com/a-h/templ"

// Page is what every page needs.
type Page struct {
	// Base is the path that the app is served under, with no final slash.
	Base string
	// Assets is the path of the static files.
	Assets string
	// URL, Title and Description also make the link preview.
	URL, Title, Description string
}

func (p Page) path(path string) templ.SafeURL { return templ.URL(p.Base + path) }

// HomeForm is what was typed on the home page, and what was wrong with it.
type HomeForm struct {
	Name, Level, RoomError string
	Code, CodeError        string
}

// NameForm asks an invited player for a name.
type NameForm struct {
	Code, Host, Level string
	Name, Error       string
}

// RoomLinks are the addresses that a room's page needs. A spectator gets only Socket.
type RoomLinks struct {
	// Socket is a path under Base.
	Socket string
	Code   string
	// Invite and Watch are full URLs.
	Invite, Watch string
	// LocalOnly means that those URLs work on this computer alone.
	LocalOnly bool
}

type level struct{ name, title, rule string }

var levels = []level{
	{"easiest", "Easiest", "Pairs can go too"},
	{"easy", "Easy", "Aces move freely"},
	{"hard", "Hard", "One extra discard"},
	{"hardest", "Hardest", "The classic game"},
}

// spacedCode splits a code in two, for reading aloud.
func spacedCode(code string) string { return code[:len(code)/2] + " " + code[len(code)/2:] }
