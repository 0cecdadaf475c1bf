package sanguosha

import (
	"errors"
	"fmt"
	"slices"
)

// Check returns why no game can be in this position between two actions, or
// nil. Its messages number the seats from 1.
func (p *Position) Check() error {
	if err := p.checkTable(); err != nil {
		return err
	}
	for i := range p.Rules.Players {
		err := p.checkGeneral(i)
		if err == nil {
			err = p.checkSeat(i)
		}
		if err != nil {
			return fmt.Errorf("seat %d %w", i+1, err)
		}
	}
	if err := p.checkRoles(); err != nil {
		return err
	}
	return p.checkCards()
}

func (p *Position) checkTable() error {
	switch players := p.Rules.Players; {
	case players < 2 || players > MaxPlayers:
		return fmt.Errorf("a game has 2 to %d players, not %d", MaxPlayers, players)
	case min(p.Viewer, p.Turn) < 0 || max(p.Viewer, p.Turn) >= players:
		return errors.New("the seat to play is not at the table")
	case p.Seats[p.Turn].Dead:
		return fmt.Errorf("seat %d is dead, so it cannot be its turn", p.Turn+1)
	case p.Round < 1 || p.Round > p.Rules.Rounds:
		return fmt.Errorf("there is no round %d: a game has rounds 1 to %d", p.Round, p.Rules.Rounds)
	}
	return nil
}

func (p *Position) checkGeneral(i int) error {
	switch s := &p.Seats[i]; {
	case int(s.General) >= len(roster):
		return fmt.Errorf("has general %d, but there are %d", s.General, len(roster)-1)
	case !p.Rules.Generals && (s.General != 0 || !s.AsIndulgence.Empty()):
		return errors.New("has a general or the work of a skill, but this game has no generals")
	case p.Rules.Generals && s.General == 0 && !s.Dead:
		return errors.New("needs a general, such as guanyu")
	case s.General != 0 && slices.ContainsFunc(p.Seats[:i], func(other Seat) bool { return other.General == s.General }):
		return fmt.Errorf("is %s, who is at the table already", s.General.Profile().English)
	}
	return nil
}

func (p *Position) checkSeat(i int) error {
	s := &p.Seats[i]
	var c character
	c.become(s.General, s.Role, p.Rules.Players, s.Female)
	switch {
	case s.Role == Unknown && s.Dead:
		return errors.New("needs a role: the dead show theirs")
	case s.Role == Unknown && i == p.Viewer:
		return errors.New("needs a role: a player knows its own")
	case s.Role == Unknown && p.Rules.OpenRoles:
		return errors.New("needs a role: roles are open in this game")
	case s.Dead && (s.HP > 0 || s.HandSize > 0 || !s.Hand.With(s.Shown).With(s.AsIndulgence).Empty()):
		return errors.New("is dead, and the dead have no HP and no cards")
	case !s.Dead && s.HP < 1:
		return fmt.Errorf("has %d HP, so it must be marked dead", s.HP)
	case !s.Dead && s.HP > c.maxHP:
		return fmt.Errorf("has %d HP, but while it lives it has 1 to %d", s.HP, c.maxHP)
	case s.Hand.Count() > s.HandSize || i == p.Viewer && s.Hand.Count() != s.HandSize:
		return fmt.Errorf("has a hand of %d, but %d of its cards are named", s.HandSize, s.Hand.Count())
	case s.AsIndulgence.Count()+s.Shown.Of(Indulgence).Count() > 1 && !s.AsIndulgence.Empty():
		return errors.New("has two indulgences, but there is room for only one")
	case i == p.Turn && (s.Shown.Has(Indulgence) || !s.AsIndulgence.Empty()):
		return errors.New("has an indulgence in its own play phase, but that is discarded once judged")
	}
	return checkShown(s.Shown)
}

func checkShown(shown Cards) error {
	for card := range shown.All() {
		if card.Kind() < Indulgence {
			return fmt.Errorf("shows %s, which is neither equipment nor a delayed trick", card.Name())
		}
		if rival := shown.Rivals(card.Kind()).Without(card.Set()); !rival.Empty() {
			return fmt.Errorf("has both %s and %s, but there is room for only one", card.Name(), rival.First().Name())
		}
	}
	return nil
}

func (p *Position) checkRoles() error {
	var named census
	alive := p.Rules.cast()
	for _, s := range p.Seats[:p.Rules.Players] {
		if named[s.Role]++; s.Dead {
			alive[s.Role]--
		}
	}
	if named[Lord] == 0 {
		return errors.New("no seat is the lord, who is always known")
	}
	for role := Lord; role <= Renegade; role++ {
		if dealt := p.Rules.Count(role); int(named[role]) > dealt {
			return fmt.Errorf("too many seats are %s: %d, where this game of %d has %d", role, named[role], p.Rules.Players, dealt)
		}
	}
	if winner := alive.winner(); winner != Unknown {
		return fmt.Errorf("the game is over: the %s side has won", winner)
	}
	return nil
}

func (p *Position) checkCards() error {
	zones, total := []Cards{p.Discards}, p.Discards.Count()
	for _, s := range p.Seats[:p.Rules.Players] {
		zones, total = append(zones, s.Hand, s.Shown, s.AsIndulgence), total+s.HandSize+s.Shown.Count()+s.AsIndulgence.Count()
	}
	free := p.Rules.Deck()
	for _, zone := range zones {
		if extra := zone.Without(free); !extra.Empty() {
			return fmt.Errorf("%s %s is in two places, or not in this deck", extra.First().Name(), extra.First().Face())
		}
		free = free.Without(zone)
	}
	if size := p.Rules.Deck().Count(); total > size {
		return fmt.Errorf("there are %d cards in all, but the deck has %d", total, size)
	}
	return nil
}
