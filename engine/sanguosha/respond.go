package sanguosha

// respondTopic returns the topic of a call for the next of so many cards.
func respondTopic(needed uint8) Topic {
	if needed > 1 {
		return RespondFirst
	}
	return Respond
}

// dodges asks the target of a slash or an arrow barrage for as many dodges as it takes.
func (g *Game) dodges(cause Kind, target int, needed uint8, armoured bool) bool {
	s := g.at(target)
	for ; needed > 0; needed-- {
		if armoured && s.worn.Has(EightTrigrams) && g.trigramsDodge(target, target) || s.skilled() && g.findDodge(target) {
			continue
		}
		if !(s.held | s.converts).Has(Dodge) || !g.givesDodge(target, Question{Topic: respondTopic(needed), Cause: cause, Target: target}) {
			s.pass(Dodge)
			return false
		}
	}
	return true
}

// trigramsDodge lets a seat try any eight trigrams that it has, for the sake of the target.
func (g *Game) trigramsDodge(seat, target int) bool {
	if !g.activates(seat, EightTrigrams, target) || g.judge(seat, EightTrigrams, deck.red).Red().Empty() {
		return false
	}
	g.note("block", target, 0, g.at(seat).shown.Of(EightTrigrams))
	return true
}

// givesDodge puts a question with the seat's dodges as its options.
func (g *Game) givesDodge(seat int, question Question) bool {
	if s := g.at(seat); s.converts == 0 {
		question.Options = s.hand.Of(Dodge)
		return g.giveUp(seat, question)
	}
	question.Options = g.usable(seat, Dodge)
	return g.giveUpAs(Dodge, seat, question)
}

// givesSlashes asks a seat in a duel or an invasion for as many slashes as it takes.
func (g *Game) givesSlashes(cause Kind, seat int, needed uint8) bool {
	for ; needed > 0; needed-- {
		if !g.givesSlash(seat, Question{Topic: respondTopic(needed), Cause: cause, Target: seat}) {
			g.at(seat).pass(Slash)
			return false
		}
	}
	return true
}

// givesSlash puts a question with the seat's slashes as its options.
func (g *Game) givesSlash(seat int, question Question) bool {
	if s := g.at(seat); !s.skilled() && !s.worn.Has(SerpentSpear) {
		question.Options = s.hand.Of(Slash)
		return s.held.Has(Slash) && g.giveUp(seat, question)
	}
	question.Options = g.usable(seat, Slash)
	giver, cards := g.askSlash(seat, question)
	return g.spend("respond", giver, cards)
}

// askSlash returns the cards that are offered as a seat's slash, if any, and who has them.
func (g *Game) askSlash(seat int, question Question) (giver int, cards Cards) {
	if !g.at(seat).skilled() {
		return seat, g.askOwnSlash(seat, question)
	}
	if giver, cards = g.findSlash(seat, question.Target); cards.Empty() {
		giver, cards = seat, g.askOwnSlash(seat, question)
	}
	if seat == g.turn && !cards.Empty() {
		g.gaveUpSlash = true
	}
	return giver, cards
}

func (g *Game) askOwnSlash(seat int, question Question) Cards {
	s := g.at(seat)
	cards := g.ask(seat, question)
	if cards.Empty() && s.worn.Has(SerpentSpear) {
		return g.ask(seat, Question{RespondWithSpear, question.Cause, question.Target, s.hand})
	}
	if s.converts != 0 {
		g.noteConversion(seat, cards, Slash)
	}
	return cards
}

// spentSlash reports whether the seat whose turn it is has played or given up a slash in it.
func (g *Game) spentSlash() bool { return g.slashes > 0 || g.gaveUpSlash }

func (g *Game) askSuit(seat int) Suit {
	suit := g.skillPlayer(seat).NameSuit(View{g, seat})
	if suit < Spade || suit > Diamond {
		panic(foul{seat: seat})
	}
	if g.Watch != nil {
		g.Watch(Event{Verb: "name_suit", Seat: seat, Suit: suit})
	}
	return suit
}
