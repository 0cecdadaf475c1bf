package sanguosha

import (
	"strings"
	"testing"
)

func TestWeapons(t *testing.T) {
	runScenarios(t, []scenario{
		{name: "crossbow", seats: "lord 4 slash slash slash crossbow | rebel 4", plays: "slash>1 crossbow slash>1 slash>1", want: "4 @crossbow | 1"},
		{name: "a replaced crossbow", seats: "lord 4 slash slash halberd @crossbow | rebel 4", plays: "slash>1 halberd slash>1", illegal: true},
		{name: "double_swords: a discard", seats: "lord 4 slash @double_swords | rebel 4 she dodge", plays: "slash>1", want: "4 @double_swords | 3"},
		{
			name: "double_swords: or a draw", seats: "lord 4 slash @double_swords | rebel 4 she dodge", pile: "duel",
			plays: "slash>1", declines: []string{decline(1, Yield)}, want: "4 duel @double_swords | 4",
		},
		{name: "double_swords: not the same sex", seats: "lord 4 she slash @double_swords | rebel 4 she dodge", plays: "slash>1", want: "4 @double_swords | 4"},
		{name: "blue_steel_sword ignores the shield", seats: "lord 4 slash♠ @blue_steel_sword | rebel 4 @renwang_shield", plays: "slash>1", want: "4 @blue_steel_sword | 3 @renwang_shield"},
		{
			name: "and the trigrams", seats: "lord 4 slash @blue_steel_sword | rebel 4 @eight_trigrams", pile: "peach",
			plays: "slash>1", want: "4 @blue_steel_sword | 3 @eight_trigrams",
		},
		{name: "ice_sword", seats: "lord 4 slash @ice_sword | rebel 4 peach @halberd @lightning", plays: "slash>1", want: "4 @ice_sword | 4 @lightning"},
		{name: "ice_sword with one card", seats: "lord 4 slash @ice_sword | rebel 4 peach", plays: "slash>1", want: "4 @ice_sword | 4"},
		{name: "ice_sword with none", seats: "lord 4 slash @ice_sword | rebel 4", plays: "slash>1", want: "4 @ice_sword | 3"},
		{
			name: "ice_sword is optional", seats: "lord 4 slash @ice_sword | rebel 4 peach", plays: "slash>1",
			declines: []string{decline(0, Activate)}, want: "4 @ice_sword | 3 peach",
		},
		{name: "green_dragon_blade", seats: "lord 4 slash slash slash slash @green_dragon_blade | rebel 4 dodge dodge", plays: "slash>1", want: "4 slash @green_dragon_blade | 3"},
		{name: "serpent_spear plays a slash", seats: "lord 4 dodge peach @serpent_spear | rebel 4", plays: "dodge+peach>1", want: "4 @serpent_spear | 3"},
		{name: "which counts as the turn's", seats: "lord 4 slash dodge peach @serpent_spear | rebel 4", plays: "dodge+peach>1 slash>1", illegal: true},
		{name: "and answers a duel", seats: "lord 4 duel | rebel 4 dodge peach @serpent_spear", plays: "duel>1", want: "3 | 4 @serpent_spear"},
		{name: "but not with one card", seats: "lord 4 duel | rebel 4 dodge @serpent_spear", plays: "duel>1", want: "4 | 3 dodge @serpent_spear"},
		{name: "two cards need the spear", seats: "lord 4 slash dodge | rebel 4", plays: "slash+dodge>1", illegal: true},
		{
			name: "two black cards are a black slash", seats: "lord 4 duel♠ duel♣ @serpent_spear | rebel 4 @renwang_shield",
			plays: "duel+duel>1", want: "4 @serpent_spear | 4 @renwang_shield",
		},
		{
			name: "mixed ones are not", seats: "lord 4 duel♠ duel♦ @serpent_spear | rebel 4 @renwang_shield",
			plays: "duel+duel>1", want: "4 @serpent_spear | 3 @renwang_shield",
		},
		{name: "stone_axe", seats: "lord 4 slash duel @stone_axe @red_hare | rebel 4 dodge", plays: "slash>1", want: "4 @stone_axe | 3"},
		{name: "stone_axe cannot pay with itself", seats: "lord 4 slash duel @stone_axe | rebel 4 dodge", plays: "slash>1", want: "4 duel @stone_axe | 4"},
		{name: "halberd", seats: "lord 4 slash @halberd | rebel 4 | loyalist 4 dodge | renegade 4", plays: "slash>1,2,3", want: "4 @halberd | 3 | 4 | 3"},
		{name: "halberd needs the last card", seats: "lord 4 slash dodge @halberd | rebel 4 | renegade 4", plays: "slash>1,2", illegal: true},
		{name: "halberd stops at three", seats: "lord 4 slash @halberd | rebel 4 | rebel 4 | loyalist 4 | renegade 4", plays: "slash>1,2,3,4", illegal: true},
		{
			name: "kylin_bow", seats: "lord 4 slash @kylin_bow | rebel 4 @crossbow @hex_mark @red_hare", plays: "slash>1",
			picks: []Kind{Crossbow, OffensiveHorse}, want: "4 @kylin_bow | 3 @crossbow @hex_mark",
		},
		{name: "kylin_bow needs damage", seats: "lord 4 slash @kylin_bow | rebel 4 dodge @red_hare", plays: "slash>1", want: "4 @kylin_bow | 4 @red_hare"},
	})
}

func TestArmourAndSlots(t *testing.T) {
	runScenarios(t, []scenario{
		{name: "red trigrams dodge", seats: "lord 4 slash | rebel 4 dodge @eight_trigrams", pile: "duel♦", plays: "slash>1", want: "4 | 4 dodge @eight_trigrams"},
		{name: "black ones do not", seats: "lord 4 slash | rebel 4 @eight_trigrams", pile: "duel♣", plays: "slash>1", want: "4 | 3 @eight_trigrams"},
		{name: "a dodge may follow", seats: "lord 4 slash | rebel 4 dodge @eight_trigrams", pile: "duel♠", plays: "slash>1", want: "4 | 4 @eight_trigrams"},
		{
			name: "trigrams answer arrows, whatever the weapon", seats: "lord 4 arrow_barrage @blue_steel_sword | rebel 4 @eight_trigrams",
			pile: "peach♥", plays: "arrow_barrage", want: "4 @blue_steel_sword | 4 @eight_trigrams",
		},
		{name: "the shield stops black", seats: "lord 4 slash♣ | rebel 4 dodge @renwang_shield", plays: "slash>1", want: "4 | 4 dodge @renwang_shield"},
		{name: "but not red", seats: "lord 4 slash♦ | rebel 4 @renwang_shield", plays: "slash>1", want: "4 | 3 @renwang_shield"},
		{
			name:  "a new piece replaces the old",
			seats: "lord 4 halberd renwang_shield hex_mark red_hare @crossbow @eight_trigrams @shadow_runner @ferghana_horse | rebel 4",
			plays: "halberd renwang_shield hex_mark red_hare", want: "4 @halberd @renwang_shield @hex_mark @red_hare | 4",
		},
	})
}

func TestAttackRange(t *testing.T) {
	ten := func(own, rest string) string {
		return "lord 4 " + own + rest + strings.Repeat("|rebel 4", 9-strings.Count(rest, "|"))
	}
	for seats, want := range map[string]Seats{
		ten("", ""):                                       0b1000000010,
		ten("@crossbow", ""):                              0b1000000010,
		ten("@double_swords", ""):                         0b1100000110,
		ten("@blue_steel_sword", ""):                      0b1100000110,
		ten("@ice_sword", ""):                             0b1100000110,
		ten("@green_dragon_blade", ""):                    0b1110001110,
		ten("@serpent_spear", ""):                         0b1110001110,
		ten("@stone_axe", ""):                             0b1110001110,
		ten("@halberd", ""):                               0b1111011110,
		ten("@kylin_bow", ""):                             0b1111111110,
		ten("@red_hare", ""):                              0b1100000110,
		ten("@ferghana_horse @halberd", ""):               0b1111111110,
		ten("@violet_stallion @kylin_bow", ""):            0b1111111110,
		ten("", "|rebel 0|rebel 0"):                       0b1000001000,
		ten("", "|rebel 4 @hex_mark"):                     0b1000000000,
		ten("@shadow_runner", ""):                         0b1000000010,
		ten("@red_hare", "|rebel 4 @flying_lightning"):    0b1100000110,
		ten("@ice_sword", "|rebel 4|rebel 4 @hex_mark"):   0b1100000010,
		"lord 4 | rebel 4 @hex_mark":                      0,
		"lord 4 @red_hare @kylin_bow | rebel 4 @hex_mark": 0b10,
	} {
		g, _ := (&scenario{seats: seats}).setUp()
		if got := g.View(0).Targets(Slash); got != want {
			t.Errorf("%s reaches %010b, want %010b", seats, got, want)
		}
	}
}
