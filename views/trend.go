package views

import (
	"fmt"
	"slices"
	"strings"
)

// trendMargin is how many points of rating the chart leaves above and below what it draws.
const trendMargin = 120

// trendChart places ratings on a chart, in percent from its top. It always takes in the next bot to beat.
type trendChart struct {
	LevelProgress
	lowest, highest int
}

func (p LevelProgress) chart() trendChart {
	drawn := append([]int{p.nextBot().Rating}, p.Trend...)
	return trendChart{p, slices.Min(drawn) - trendMargin, slices.Max(drawn) + trendMargin}
}

func (c trendChart) depth(rating int) float64 {
	return 100 * float64(c.highest-rating) / float64(c.highest-c.lowest)
}

func (c trendChart) y(rating int) string { return fmt.Sprintf("%.1f%%", c.depth(rating)) }

// botsInView leaves out a bot so near the top that its name would not fit.
func (c trendChart) botsInView() []RatedBot {
	return slices.DeleteFunc(slices.Clone(c.Bots), func(bot RatedBot) bool { return bot.Rating > c.highest-trendMargin || bot.Rating < c.lowest })
}

// points needs two games or more.
func (c trendChart) points() string {
	points := make([]string, len(c.Trend))
	for i, rating := range c.Trend {
		points[i] = fmt.Sprintf("%.1f,%.1f", 100*float64(i)/float64(len(c.Trend)-1), c.depth(rating))
	}
	return strings.Join(points, " ")
}

func (c trendChart) caption() string {
	return fmt.Sprintf("Your rating over your last %d games, from %d to %d", len(c.Trend), c.Trend[0], c.Rating.Rating)
}
