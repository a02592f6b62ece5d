package main

import "github.com/acesup/acesup/engine"

// A tip has the title that the rules page gives it, and changes a player who knows the tips before it.
type tip struct {
	title string
	learn func(*player)
}

// A course is a level's tips, and the player who has yet to read them.
type course struct {
	level    engine.Level
	beginner player
	tips     []tip
}

var planTheRow = tip{"Plan the whole row", func(p *player) { p.plans = true }}

var courses = []course{
	{engine.Easy, player{fillsSpaces: true, looksBeneath: true}, []tip{
		{"Move an ace to uncover a discard", func(p *player) { p.sight = 1 }},
		{"Take a card off an ace last", func(p *player) { p.sparesCardsOnAces = true }},
		{"Look three moves ahead", func(p *player) { p.sight = 3 }},
		planTheRow,
	}},
	{engine.Easiest, player{fillsSpaces: true, looksBeneath: true, sparesCardsOnAces: true, sight: 3}, []tip{
		{"Take pairs on sight", func(p *player) { p.takesPairs = true }},
		planTheRow,
	}},
	{engine.Hard, player{fillsSpaces: true, sight: 1}, []tip{
		{"Look beneath every card", func(p *player) { p.looksBeneath = true }},
		planTheRow,
	}},
	{engine.Hardest, player{}, []tip{
		{"Fill every space", func(p *player) { p.fillsSpaces = true }},
		{"Fill it to uncover a discard", func(p *player) { p.sight = 1 }},
		planTheRow,
	}},
}
