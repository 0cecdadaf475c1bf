package sanguosha

import "math/bits"

// Skill is one skill of a general.
type Skill uint8

// firstSkill is the Kind of the Skill 0.
const firstSkill Kind = 32

// String returns the skill's name in pinyin, such as "jianxiong".
func (s Skill) String() string { return allSkills[s].name }

// Chinese returns the skill's name in simplified Chinese.
func (s Skill) Chinese() string { return allSkills[s].chinese }

// Kind returns what stands for the skill as the Kind of an [Action], or as the
// Cause of a [Question] or an [Offer].
func (s Skill) Kind() Kind { return firstSkill + Kind(s) }

// Skill returns the skill that k stands for, if it stands for one.
func (k Kind) Skill() (Skill, bool) { return Skill(k - firstSkill), k >= firstSkill }

// Skills is a set with bit s for Skill s.
type Skills uint64

func (s Skills) has(skill Skill) bool { return s>>skill&1 != 0 }

// First returns the lowest skill of a set that is not empty.
func (s Skills) First() Skill { return Skill(bits.TrailingZeros64(uint64(s))) }

// skill is a name and the hooks by which the rules reach it. Any hook may be nil.
type skill struct {
	name, chinese string
	lordOnly      bool
	id            Skill
	slot          int // its place among its general's skills

	// shape changes its holder's numbers once, at the start.
	shape       func(c *character)
	conversions []conversion
	ability     *ability
	// shuns returns the kinds of card that may not target the holder now.
	shuns func(h holder) Kinds
	// addsDamage adds 1 to the holder's slashes and duels in a turn in which it has counted a use.
	addsDamage bool
	// extraHealing adds to a peach that the holder gets when dying.
	extraHealing func(h holder, giver int) int

	startPhase, endPhase func(h holder)
	// drawPhase returns how many cards the holder draws in place of count.
	drawPhase    func(h holder, count int) int
	skipsDiscard func(h holder) bool

	// redirect returns whom a user's slash at the holder goes to.
	redirect     func(h holder, user int) int
	forbidsDodge func(h holder, target int) bool
	// findDodge and findSlash come before the holder's own cards. The giver has yet to pay.
	findDodge func(h holder) bool
	findSlash func(h holder, target int) (giver int, cards Cards)
	// replaceJudgement sees anyone's judgement, and returns the card that then counts.
	replaceJudgement func(h holder, j judgement) Cards
	afterJudgement   func(h holder, card Cards)
	afterDamage      func(h holder, d damage)
	afterLoss        func(h holder, l loss)
	afterTrick       func(h holder)
}

// loss counts the cards that have left a seat.
type loss struct{ hand, equipment int }

// conversion lets cards serve as another kind.
type conversion struct {
	cards                 Cards
	as                    Kind
	handOnly, outsideTurn bool
}

// holder is a skill at a seat.
type holder struct {
	*Game
	skill *skill
	seat  int
}

func (h holder) own() *seat { return h.at(h.seat) }

func (h holder) others() Seats { return h.living &^ only(h.seat) }

// used returns what the skill has counted in this turn, which must be its holder's.
func (h holder) used() int { return int(h.uses[h.skill.slot]) }

func (h holder) count(uses int) {
	if h.uses[h.skill.slot] = uint8(min(h.used()+uses, 255)); h.skill.addsDamage {
		h.own().extraDamage = uint8(min(h.used(), 1))
	}
}

// where returns those of some seats that meet a condition.
func (g *Game) where(seats Seats, meets func(s *seat) bool) (met Seats) {
	for ; seats != 0; seats &= seats - 1 {
		met |= seats & -seats * Seats(flag(meets(g.at(seats.First()))))
	}
	return met
}

// countrymen returns the other living players of the holder's kingdom.
func (h holder) countrymen() Seats {
	kingdom := h.own().general.Profile().Kingdom
	return h.where(h.others(), func(s *seat) bool { return s.general.Profile().Kingdom == kingdom })
}

// draws offers the holder some cards from the pile.
func (h holder) draws(count int) {
	if h.accepts(nobody) {
		h.draw(h.seat, count)
	}
}

func (h holder) announce(targets Seats) {
	if h.Watch != nil {
		h.Watch(Event{Verb: "skill", Seat: h.seat, Targets: targets, Skill: h.skill.id})
	}
}
