package ratings

import (
	"math"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/room"
)

// botAccuracy holds the accuracy of each of room.BotStrengths at each level, which fixes the scale.
// `go run ./server/internal/ratings/measure scale` measures it. Do so again whenever the coach changes.
var botAccuracy = map[engine.Level][len(room.BotStrengths)]float64{
	engine.Hardest: {62.4, 77.8, 99.6},
	engine.Hard:    {65.7, 80.1, 99.6},
	engine.Easy:    {27.6, 70.3, 99.6},
	engine.Easiest: {26.5, 67.9, 99.4},
}

const (
	// lowestRating is that of an accuracy of 0.
	lowestRating = 100
	// SettledAfter is how many games a rating is provisional for.
	SettledAfter = 10
	// halfLife is how many later games it takes for one to count half as much.
	halfLife = 20
	// Everyone begins with a novice's accuracy at this weight, so that a first game with hardly a choice says little.
	startingWeight = 0.5
)

// Rating is how well a player chooses at one level. The zero value is no rating.
type Rating struct {
	Rating      int  `json:"rating"`
	Games       int  `json:"games"`
	Provisional bool `json:"provisional"`
}

// Average is a running mean of accuracy, in which a game counts for as much choice as it had and fades with each later one.
type Average struct {
	level       engine.Level
	sum, weight float64
	games       int
}

// NewAverage returns that of a player with no game at a level.
func NewAverage(level engine.Level) Average {
	return Average{level: level, sum: startingWeight * botAccuracy[level][0], weight: startingWeight}
}

// Add counts the latest game.
func (a *Average) Add(grade coach.Grade) {
	fade := math.Exp2(-1.0 / halfLife)
	a.sum, a.weight = fade*a.sum+grade.Weight*float64(grade.Accuracy), fade*a.weight+grade.Weight
	a.games++
}

// addIfWorse counts a game that was not the player's own work to the end. Help can then
// neither raise a rating nor save it from a game that was going badly.
func (a *Average) addIfWorse(grade coach.Grade) (isWorse bool) {
	if isWorse = a.games > 0 && float64(grade.Accuracy) < a.sum/a.weight; isWorse {
		a.sum, a.weight = a.sum+grade.Weight*float64(grade.Accuracy), a.weight+grade.Weight
	}
	return isWorse
}

// Rating puts the mean on straight lines through the bots. The last line goes on to an accuracy of 100.
func (a *Average) Rating() Rating {
	if a.games == 0 {
		return Rating{}
	}
	accuracy := a.sum / a.weight
	from, fromRating, slope := 0.0, float64(lowestRating), 0.0
	for i, bot := range room.BotStrengths {
		to := botAccuracy[a.level][i]
		if slope = (float64(bot.Rating) - fromRating) / (to - from); accuracy < to {
			break
		}
		from, fromRating = to, float64(bot.Rating)
	}
	return Rating{int(math.Round(fromRating + slope*(accuracy-from))), a.games, a.games < SettledAfter}
}
