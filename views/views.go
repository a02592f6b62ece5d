// Package views draws the pages from plain values. It exists for the server, not as an API.
package views

//go:generate go tool templ generate

import (
	"slices"

	"github.com/a-h/templ"
)

// Page is what every page needs.
type Page struct {
	// Base is the path that the app is served under, with no final slash.
	Base string
	// Assets is the path of the static files.
	Assets string
	// Origin is the public scheme and host.
	Origin string
	// Path is the page's own, under Base.
	Path string
	// URL, Title and Description also make the link preview.
	URL, Title, Description string
	// Image is the path, under Base, of the preview's picture. Without one the site's own is used.
	Image string
	// BackupDays is how long the site's backups hold what a player deletes, or 0 if it makes none.
	BackupDays int
}

func (p Page) imageURL() string {
	if p.Image == "" {
		return p.Origin + p.Assets + "/img/preview.png"
	}
	return p.Origin + p.Base + p.Image
}

// WithImage returns the page with a preview picture of its own.
func (p Page) WithImage(path string) Page {
	p.Image = path
	return p
}

func (p Page) path(path string) templ.SafeURL { return templ.URL(p.Base + path) }

// HomeForm is what was typed on the home page, and what was wrong with it.
type HomeForm struct {
	Name, Level, RoomError string
	Public                 bool
	Code, CodeError        string
}

// NameForm is a player's name as it stands or was typed, and what was wrong with it.
type NameForm struct{ Name, Error string }

// PracticeForm is the choice of a practice game. Resume is the path of one under way.
type PracticeForm struct {
	Level, Seed, Error, Resume string
	Winnable                   bool
}

// RoomLinks are the addresses that a room's page needs. A spectator gets no Code or Invite.
type RoomLinks struct {
	Mode      string
	Reactions []string
	// Socket is a path under Base.
	Socket string
	Code   string
	// Invite, Watch and Overlay are full URLs.
	Invite, Watch, Overlay string
	// Seat is the path of the invite, for a spectator who came by it.
	Seat string
	// Screen is the address to type for the big screen. Only a presenter gets it.
	Screen string
	// Group is set for a member in a room of their group.
	Group *GroupHead
	// TakesInvites is true for a seated player in a room that waits for friends.
	TakesInvites bool
	// LocalOnly means that those URLs work on this computer alone.
	LocalOnly bool
}

type level struct{ name, title, rule, card string }

var levels = []level{
	{"easiest", "Easiest", "Pairs can go too", "JC"},
	{"easy", "Easy", "Aces move freely", "QD"},
	{"hard", "Hard", "Discard over a higher card", "KH"},
	{"hardest", "Hardest", "The classic game", "AS"},
}

// spacedCode splits a code in two, for reading aloud.
func spacedCode(code string) string { return code[:len(code)/2] + " " + code[len(code)/2:] }

func levelNamed(name string) level {
	return levels[slices.IndexFunc(levels, func(l level) bool { return l.name == name })]
}

type section struct{ path, title string }

var sections = []section{
	{"/daily", "Daily"}, {"/groups", "Groups"}, {"/watch", "Watch"}, {"/play", "Practice"}, {"/puzzles", "Puzzles"}, {"/rules", "Rules"}, {"/me", "You"},
}
