package sanguosha

import "slices"

// pickGenerals lets the lord pick, and then all others unseen by each other.
func (g *Game) pickGenerals() {
	const extraForLord, most = 2, 3
	pool := g.generals[:0]
	for general := General(1); int(general) < len(roster); general++ {
		pool = append(pool, general)
	}
	g.shuffleGenerals(pool)
	offered := 0
	for i, general := range pool {
		if general.Leads() {
			pool[offered], pool[i] = general, pool[offered]
			offered++
		}
	}
	g.shuffleGenerals(pool[offered:])
	g.seatGeneral(g.lord, g.askGeneral(g.lord, pool[:offered+extraForLord]), false)
	// Sorting leaves no trace of the lord's offer, so that all others have the same chances.
	pool = slices.DeleteFunc(pool, func(general General) bool { return general == g.at(g.lord).general })
	slices.Sort(pool)
	g.shuffleGenerals(pool)
	var picks [MaxPlayers]General
	each := min(most, len(pool)/(g.rules.Players-1))
	for seat := 1; seat < g.rules.Players; seat++ {
		picks[seat] = g.askGeneral(seat, pool[(seat-1)*each:][:each])
	}
	for seat := 1; seat < g.rules.Players; seat++ {
		g.seatGeneral(seat, picks[seat], false)
	}
	g.measureDistances()
}

func (g *Game) shuffleGenerals(pool []General) {
	for i := range pool {
		j := g.generalDeals.IntN(i + 1)
		pool[i], pool[j] = pool[j], pool[i]
	}
}

func (g *Game) askGeneral(seat int, offered []General) General {
	// The player gets a copy, so that the slice shows it no other offer.
	g.offered = [len(g.offered)]General{}
	pick := g.skillPlayer(seat).PickGeneral(View{g, seat}, append(g.offered[:0], offered...))
	if !slices.Contains(offered, pick) {
		panic(foul{seat: seat})
	}
	return pick
}
