package sanguosha

import "slices"

// General is a character with skills. The zero value is one without.
type General uint8

// Profile is what a general's card says, without its skills.
type Profile struct {
	// Name is pinyin, as in "caocao".
	Name, English, Chinese, Traditional string
	// Kingdom is "Wei", "Shu", "Wu" or "Qun".
	Kingdom string
	Female  bool
	HP      int
}

// definition is all there is to a general. The rules know it only through the
// hooks of its skills.
type definition struct {
	Profile
	skills []*skill
}

// mostSkills is the most skills that a general has.
const mostSkills = 4

var (
	roster []definition
	// characters has each general as it sits down, without and with the lord's skills.
	characters [][2]character
	allSkills  []*skill
)

// The skills call rules that read these tables, so no initializer can fill them.
func init() {
	roster = slices.Concat([]definition{{Profile: Profile{HP: 4}}}, wei, shu, wu, qun)
	for id, d := range roster {
		plain := character{general: General(id), maxHP: d.HP, female: d.Female, slashes: 1, answers: 1}
		seated := [2]character{plain, plain}
		for slot, k := range d.skills {
			k.id, k.slot, allSkills = Skill(len(allSkills)), slot, append(allSkills, k)
			if seated[1].learn(k); !k.lordOnly {
				seated[0].learn(k)
			}
		}
		characters = append(characters, seated)
	}
}

// Generals returns all the generals in order. The first is 1.
func Generals() (all []General) {
	for id := 1; id < len(roster); id++ {
		all = append(all, General(id))
	}
	return all
}

// Profile returns the general's names and figures.
func (g General) Profile() *Profile { return &roster[g].Profile }

// Skills returns the general's skills, those of a lord included.
func (g General) Skills() (list []Skill) {
	for _, k := range roster[g].skills {
		list = append(list, k.id)
	}
	return list
}

// Leads reports whether the general has a skill as the lord, and so is always offered to the lord.
func (g General) Leads() bool { return len(characters[g][0].skills) < len(characters[g][1].skills) }

// character is what a player brings to the table.
type character struct {
	skills   []*skill
	skillSet Skills
	maxHP    int
	// converts has the kinds that other cards can serve as.
	converts Kinds
	general  General
	female   bool
	// slashes is the limit of a play phase, and answers is [View.Answers].
	slashes, answers uint8
	// stride shortens its distance to others.
	stride uint8
	// snatchesFar lifts the limit on a snatch's distance.
	snatchesFar bool
}

func (c *character) learn(k *skill) {
	c.skills, c.skillSet = append(c.skills, k), c.skillSet|1<<k.id
	for _, use := range k.conversions {
		c.converts |= use.as.bit()
	}
	if k.shape != nil {
		k.shape(c)
	}
}

// forgetSkills takes the skills of the dead.
func (c *character) forgetSkills() { c.skills, c.skillSet, c.converts = nil, 0, 0 }

// become makes c a general in a role. Only one without skills takes the given sex.
func (c *character) become(general General, role Role, players int, female bool) {
	*c = characters[general][flag(role == Lord)]
	if general == 0 {
		c.female = female
	}
	c.maxHP += int(flag(role == Lord) & flag(players >= 5))
}

// seatGeneral gives a seat its character at full HP.
func (g *Game) seatGeneral(seat int, general General, female bool) {
	s := g.at(seat)
	s.become(general, s.role, g.rules.Players, female)
	s.hp = s.maxHP
	for _, k := range s.skills {
		g.shunners |= only(seat) * Seats(flag(k.shuns != nil))
	}
}
