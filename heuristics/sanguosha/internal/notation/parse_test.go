package notation

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/engine/sanguosha"
)

var (
	pair  = sanguosha.Rules{Players: 2, Rounds: 100}
	three = sanguosha.Rules{Players: 3, Rounds: 100}
)

func parse(t *testing.T, text string, rules sanguosha.Rules) *sanguosha.Position {
	t.Helper()
	position, err := Parse(text, rules)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return position
}

func TestEveryWordTakesEffect(t *testing.T) {
	p := parse(t, `round 7; discards peach x7
		? hp 2 cards 3 hand peach female equip red_hare judge indulgence lightning attacked 2 2 3 hindered 2 helped 3
		lord me slashed hp 4 hand slash slash♠7
		rebel dead`, three)
	want := "seat 1: 2 HP, 3 in hand, among them peach 桃 ♦Q; shows indulgence 乐不思蜀 ♠6, lightning 闪电 ♠A, red_hare 赤兔 ♥5\n" +
		"seat 2 (lord): to play, 4 HP, holds slash 杀 ♠7, slash 杀 ♠8\nseat 3 (rebel): dead"
	if got := Position(p); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	first := p.Seats[0]
	if p.Round != 7 || p.Discards.Count() != 7 || !p.Slashed || p.Turn != 1 || !first.Female || !first.LightningFirst ||
		first.Deeds[1] != (sanguosha.Deeds{Attacks: 2, Hindrances: 1}) || first.Deeds[2] != (sanguosha.Deeds{Attacks: 1, Favours: 1}) {
		t.Errorf("got %+v", p)
	}
	if seen := ViewOf(*p).Position(); seen != *p {
		t.Errorf("its view shows %+v, want %+v", seen, *p)
	}
}

func TestSpellingsGiveTheSamePosition(t *testing.T) {
	want := parse(t, "lord me hp 3 hand slash♥10 dodge dodge ex_nihilo equip ferghana_horse; rebel hp 4 cards 2", pair)
	for _, text := range []string{
		"Lord: ME, HP=3, hand=[Slash ♥10, Dodge*2, Ex Nihilo], equip=Ferghana-Horse\r\n\r\nRebel: hp=4, cards=2 # the enemy\r\n",
		"\ufeff主公 me hp：３ hand 杀♥️10、闪×2、无中生有 equip 大宛；反贼 hp 4 cards 2。",
		"zhugong me hand sha/h10 shan x2 wú zhōng shēng yǒu equip da wan hp 3;; fanzei cards 2 hp 4;",
		"主公me hp 3 hand杀♥ 10闪闪无中生有equip大宛；反贼hp 4 cards 2",
		"lord me hp 3 hand slash heart 10 闪x2 无中 生有 equip 大宛♠ K; rebel hp 4 cards 2",
		"lord me hp 3 cards 4 hand 殺(heart10) 閃 閃 無中生有 equip dayuan sk; rebel male hp 4 cards 2",
	} {
		if got := parse(t, text, pair); *got != *want {
			t.Errorf("%q gives\n%s", text, Position(got))
		}
	}
}

func TestEveryCardGoesByItsNames(t *testing.T) {
	data, err := os.ReadFile("testdata/names.csv")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Fields(string(data)) {
		english, chinese, _ := strings.Cut(row, ",")
		for _, name := range []string{english, chinese, foreign[english].pinyin, foreign[english].traditional} {
			got := Cards(parse(t, "lord me hp 4 hand "+name+"; rebel hp 4 cards 0", pair).Seats[0].Hand)
			if len(got) != 1 || got[0].Name != english || got[0].Chinese != chinese {
				t.Errorf("%s is read as %v, want %s", name, got, row)
			}
		}
	}
}

func TestChineseNamesNeedNoSpaces(t *testing.T) {
	for first, a := range foreign {
		for second, b := range foreign {
			if first == second {
				continue
			}
			want := parse(t, "lord me hp 4 hand "+first+" "+second+"; rebel hp 4 cards 0", pair)
			if got := parse(t, "lord me hp 4 hand "+a.chinese+b.traditional+"; rebel hp 4 cards 0", pair); *got != *want {
				t.Errorf("%s%s gives\n%s", a.chinese, b.traditional, Position(got))
			}
		}
	}
}

func TestMistakesAreRefusedWithTheirCause(t *testing.T) {
	const me, other = "lord me hp 4 hand slash", "; ? hp 4 cards 2"
	for _, c := range []struct{ text, want string }{
		{" # nothing", "it has no seat"},
		{strings.Repeat(" ", 40_000), "the limit is 32768"},
		{me + other, "rules.players is 3, but the seats number 2"},
		{me + other + "; rebl hp 4", `cannot start with "rebl"; did you mean "rebel"?`},
		{"lord hp 4 cards 1" + other + other, `the word "me", but 0 have it`},
		{me + other + other + " me", `the word "me", but 2 have it`},
		{me + " slsh" + other + other, `seat 1: unknown card "slsh"; did you mean "slash"?`},
		{me + " 2" + other + other, `write "cards 3"`},
		{me + other + other + " hpp", `seat 3: unknown word "hpp"; did you mean "hp"?`},
		{me + other + "; ? hp 3/4 cards 2", `seat 3: "4" is out of place`},
		{me + " hp 3" + other + other, "hp is given twice"},
		{me + other + "; ? cards 2 hp", "hp needs a number"},
		{me + other + "; ? cards -1 hp 2", `cards needs a whole number from 0 to 10000, not "-1"`},
		{me + other + "; ? cards 2", "seat 3: its HP is missing"},
		{me + other + "; ? hp 2", "seat 3: its hand is missing"},
		{me + other + "; ? hp 0 cards 1", "seat 3 has 0 HP, so it must be marked dead"},
		{"lord me hp 5 cards 0" + other + other, "seat 1 has 5 HP, but while it lives it has 1 to 4"},
		{me + " equipment halberd" + other + other, `did you mean "equip"?`},
		{me + " 火杀" + other + other, `unknown card "火"`},
		{me + other + other + " rebel hp 4", `"rebel" starts another seat`},
		{me + other + other + "; discards duel rebel hp 4", `"rebel" starts another seat`},
		{me + " cards 3" + other + other, "seat 1 has a hand of 3, but 1 of its cards are named"},
		{me + other + other + " hand dodge x3", "seat 3 has a hand of 2, but 3"},
		{me + " duel x4" + other + other, "too many of duel: the deck has 3"},
		{me + " red_hare" + other + other + " equip 赤兔", "too many of red_hare: the deck has 1"},
		{me + " peach♠" + other + other, "the deck has no peach ♠, only ♥3 ♥4"},
		{me + " equip slash" + other + other, "slash is not equipment"},
		{me + " judge halberd" + other + other, "halberd is not a delayed trick"},
		{me + " equip halberd crossbow" + other + other, "seat 1 has both crossbow and halberd"},
		{me + other + other + " judge lightning x2", "seat 3 has both lightning and lightning"},
		{me + " judge indulgence" + other + other, "indulgence in its own play phase"},
		{me + other + "; ? hp 4 cards 106", "there are 109 cards in all, but the deck has 108"},
		{me + other + "; ? dead", "seat 3 needs a role: the dead show theirs"},
		{me + other + "; rebel dead cards 1", "the dead have no HP and no cards"},
		{"lord hp 4 cards 0; ? me hp 4 cards 0" + other, "seat 2 needs a role: a player knows its own"},
		{"rebel me hp 4 cards 0" + other + other, "no seat is the lord"},
		{me + other + "; loyalist dead", "too many seats are loyalist: 1, where this game of 3 has 0"},
		{me + "; rebel dead; renegade dead", "the game is over: the lord side has won"},
		{"lord dead; rebel me hp 4 cards 0" + other, "the game is over: the rebel side has won"},
		{"lord hp 4 cards 0; rebel me dead" + other, "seat 2 is dead, so it cannot be its turn"},
		{me + other + other + " slashed", `only the seat marked "me"`},
		{me + other + other + " male female", "both male and female"},
		{me + other + other + " attacked 3", "attacked needs other seats from 1 to 3, not 3"},
		{me + other + other + "; round 101", "there is no round 101"},
		{me + other + other + "; round 1; round 2", "round takes one number, once"},
	} {
		if _, err := Parse(c.text, three); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%.90q: got %v, want %s", c.text, err, c.want)
		}
	}
	basic := sanguosha.Rules{Basic: true, OpenRoles: true, Players: 2, Rounds: 100}
	for text, want := range map[string]string{me + " halberd" + other: "the basic deck has no halberd", me + other: "roles are open"} {
		if _, err := Parse(text, basic); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

// Whatever is accepted must be a position that the engine can set up again.
func FuzzParse(f *testing.F) {
	f.Add("lord me hp 3 hand 杀♥10 dodge x2 equip da wan; ? hp 4 cards 2 judge lightning attacked 1 3; rebel dead; round 2; discards duel", false)
	f.Add("主公刘备me hp 3 hand杀 used rende; rebel zhū gě liàng hp 3 cards 1 judge slash", true)
	f.Fuzz(func(t *testing.T, text string, generals bool) {
		position, err := Parse(text, map[bool]sanguosha.Rules{false: three, true: withGenerals}[generals])
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Errorf("the message has several lines: %q", err)
			}
			return
		}
		if seen := ViewOf(*position).Position(); seen.Check() != nil || seen.Seats[seen.Viewer] != position.Seats[seen.Viewer] {
			t.Errorf("%q becomes %+v", text, seen)
		}
	})
}

var withGenerals = sanguosha.Rules{Players: 2, Rounds: 100, Generals: true}

func TestGeneralsGoByAnyOfTheirNames(t *testing.T) {
	for _, general := range sanguosha.Generals() {
		p := general.Profile()
		for _, name := range []string{p.Name, p.English, strings.ReplaceAll(p.English, " ", "_"), p.Chinese, p.Traditional} {
			// A name ends a list of cards, though "da" alone would be a face.
			if got := parse(t, "lord me hp 1 hand slash "+name+"; rebel hp 1 cards 0 "+sanguosha.Generals()[general%25].Profile().Name, withGenerals); got.Seats[0].General != general {
				t.Errorf("%s is read as %s", name, General(got.Seats[0].General))
			}
		}
	}
}

func TestSkillsLeaveTheirMarksOnAPosition(t *testing.T) {
	p := parse(t, "主公刘备me hp 3 hand杀 used rende 仁德; rebel zhū gě liàng hp 3 cards 1 judge slash", withGenerals)
	want := "seat 1 (lord, Liu Bei 刘备): to play, 3 HP, holds slash 杀 ♠7\n" +
		"seat 2 (rebel, Zhuge Liang 诸葛亮): 3 HP, 1 in hand; has slash 杀 ♦6 as an indulgence"
	if got := Position(p); got != want || p.Uses[0] != 2 || ViewOf(*p).Position() != *p {
		t.Errorf("got %+v\n%s", p.Uses, got)
	}
}

func TestImpossibleGeneralsAreRefused(t *testing.T) {
	for seats, want := range map[string]string{
		"guanyu; rebel":                             "seat 2 needs a general",
		"guanyu; rebel 关羽":                          "seat 2 is Guan Yu, who is at the table already",
		"guanyu zhangfei; rebel lvbu":               "it cannot be both Guan Yu and Zhang Fei",
		"guanyuu; rebel lvbu":                       `did you mean "guanyu"`,
		"guanyu female; rebel lvbu":                 "a general has its own sex",
		"guanyu; rebel huatuo":                      "seat 2 has 4 HP, but while it lives it has 1 to 3",
		"guanyu used rende; rebel lvbu":             "only if its general has it",
		"guanyu; rebel liubei used rende":           `only by the seat marked "me"`,
		"liubei used rendee; rebel lvbu":            `did you mean "rende"`,
		"guanyu; rebel lvbu judge ex_nihilo":        "ex_nihilo is not a delayed trick",
		"guanyu; rebel lvbu judge dodge indulgence": "has two indulgences",
		"guanyu judge dodge; rebel lvbu":            "has an indulgence in its own play phase",
	} {
		if _, err := Parse("lord me hp 4 cards 0 "+seats+" hp 4 cards 0", withGenerals); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", seats, err, want)
		}
	}
	if _, err := Parse("lord me guanyu hp 4 cards 0; rebel hp 4 cards 0", pair); !strings.Contains(fmt.Sprint(err), "Guan Yu is a general, but rules.generals is none") {
		t.Errorf("got %v", err)
	}
}
