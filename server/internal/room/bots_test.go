package room

import "testing"

func TestTheBotsThatFillInAreNearThePlayersRating(t *testing.T) {
	for rating, want := range map[int][2]string{
		0:    {"bot-club-1", "bot-novice-1"},
		100:  {"bot-novice-1", "bot-novice-2"},
		1100: {"bot-club-1", "bot-novice-1"},
		1500: {"bot-club-1", "bot-club-2"},
		1600: {"bot-expert-1", "bot-club-1"},
		2010: {"bot-expert-1", "bot-expert-2"},
	} {
		if got := BotsNear(rating); got != want {
			t.Errorf("%d: got %v, want %v", rating, got, want)
		}
	}
}
