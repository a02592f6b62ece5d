// Package avatar names the picture that stands for a player: a colour and a figure, as in "teal-fox".
// views/avatars.templ draws the figures, and static/css/avatars.css has the colours.
package avatar

import (
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/acesup/acesup/server/internal/fault"
)

// Colours and Animals are what a player can choose from. Changing either list changes the
// avatar of everyone who has not chosen one.
var (
	Colours = []string{"red", "orange", "yellow", "lime", "green", "teal", "sky", "blue", "violet", "purple", "pink", "sand"}
	Animals = []string{
		"cat", "bear", "rabbit", "fox", "owl", "frog", "mouse", "elephant",
		"fish", "bird", "whale", "crab", "octopus", "turtle", "snail", "butterfly",
	}
)

// Anonymous stands for a player who has deleted their data.
const Anonymous = "grey-nobody"

// Of returns a player's avatar: the one that they chose, or else one that follows from their ID.
func Of(id, chosen string) string {
	if chosen != "" {
		return chosen
	}
	hash := sha256.Sum256([]byte(id))
	return Colours[int(hash[0])%len(Colours)] + "-" + Animals[int(hash[1])%len(Animals)]
}

// OfRacer is Of for a racer of any kind. A bot or a ghost keeps the colour, and has its kind as its figure.
func OfRacer(person, chosen, kind string) string {
	own := Of(person, chosen)
	if kind != "bot" && kind != "ghost" {
		return own
	}
	colour, _, _ := strings.Cut(own, "-")
	return colour + "-" + kind
}

// Choose returns the avatar with a colour and an animal, as they were typed.
func Choose(colour, animal string) (string, error) {
	colour, animal = strings.ToLower(strings.TrimSpace(colour)), strings.ToLower(strings.TrimSpace(animal))
	switch {
	case !slices.Contains(Colours, colour):
		return "", fault.New(fault.BadRequest, "choose one of these colours: %s", strings.Join(Colours, ", "))
	case !slices.Contains(Animals, animal):
		return "", fault.New(fault.BadRequest, "choose one of these animals: %s", strings.Join(Animals, ", "))
	}
	return colour + "-" + animal, nil
}

// Words returns an avatar as a name, such as "Teal Fox".
func Words(avatar string) string {
	words := strings.FieldsFunc(avatar, func(r rune) bool { return r == '-' })
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, " ")
}
