package sanguosha

// View is what one seat can see of a game. It follows the game as it goes on,
// and has no way to another hand, a hidden role or the pile.
type View struct {
	game *Game
	seat int
}

// Seat returns the viewer's seat.
func (v View) Seat() int { return v.seat }

// Turn returns the seat whose turn it is.
func (v View) Turn() int { return v.game.turn }

// Hand returns the viewer's hand.
func (v View) Hand() Cards { return v.game.at(v.seat).hand }

// Seated returns every seat, living or dead.
func (v View) Seated() Seats { return only(v.game.rules.Players) - 1 }

// Living returns the seats still in the game, those of the dying included.
func (v View) Living() Seats { return v.game.living }

// Masked returns the seats whose roles are hidden from the viewer.
func (v View) Masked() Seats { return v.game.living & v.game.at(v.seat).masked }

// Role returns a seat's role, or Unknown if it is hidden from the viewer.
func (v View) Role(seat int) Role {
	if v.Masked().Has(seat) {
		return Unknown
	}
	return v.game.at(seat).role
}

// Alive returns how many living players have a role, which follows from the
// roles of the dead.
func (v View) Alive(role Role) int { return int(v.game.alive[role]) }

// HP returns a seat's hit points.
func (v View) HP(seat int) int { return v.game.at(seat).hp }

// MaxHP returns a seat's hit points when it is not hurt.
func (v View) MaxHP(seat int) int { return v.game.at(seat).maxHP }

// HandSize returns the number of cards in a seat's hand.
func (v View) HandSize(seat int) int { return v.game.at(seat).handSize }

// Shown returns a seat's equipment and the delayed tricks that await it.
func (v View) Shown(seat int) Cards { return v.game.at(seat).shown }

// Worn returns the kinds of those cards.
func (v View) Worn(seat int) Kinds { return v.game.at(seat).worn }

// Indulgence returns the card that awaits a seat as an indulgence, if any. One
// that a skill has made of another card is not among [View.Shown].
func (v View) Indulgence(seat int) Cards { return v.game.at(seat).indulgence() }

// Female reports a seat's sex.
func (v View) Female(seat int) bool { return v.game.at(seat).female }

// Lord returns the lord's seat.
func (v View) Lord() int { return v.game.lord }

// Showing returns the seats that show a card of this kind.
func (v View) Showing(kind Kind) Seats { return v.game.showing[kind&31] }

// InRange returns the other seats within a seat's attack range.
func (v View) InRange(seat int) Seats { return v.game.inRange(seat) }

// Deeds returns what actor has done to target.
func (v View) Deeds(actor, target int) Deeds {
	counts, pair := &v.game.deeds, pairOf(actor, target)
	return Deeds{counts[attack][pair], counts[hindrance][pair], counts[favour][pair]}
}

// Age counts the deaths, and the deeds of all but the viewer and the lord, so
// that a player can tell when to think again about who is who.
func (v View) Age() int { return v.game.age - v.game.at(v.seat).deedCount }

// General returns a seat's general, which is 0 until it is shown.
func (v View) General(seat int) General { return v.game.at(seat).general }

// Skills returns the skills that a seat has in its role.
func (v View) Skills(seat int) Skills { return v.game.at(seat).skillSet }

// Uses returns how often the seat whose turn it is has used one of its skills in
// this turn, for those that count it. A gift counts for each of its cards.
func (v View) Uses(skill Skill) int { return int(v.game.uses[allSkills[skill].slot]) }

// SpentSlash reports whether the general whose turn it is has played or given up a slash in it.
func (v View) SpentSlash() bool { return v.game.spentSlash() }

// SlashesLeft returns how many more slashes the viewer may play without a
// crossbow, if it is its turn.
func (v View) SlashesLeft() int { return max(0, int(v.game.at(v.seat).slashes)-v.game.slashes) }

// Answers returns how many dodges a seat's slash takes, and how many slashes each round of a duel with it.
func (v View) Answers(seat int) int { return int(v.game.at(seat).answers) }

// Damage returns what a seat's slash or duel deals now.
func (v View) Damage(seat int) int { return v.game.damageOf(seat) }
