package greedy_test

import (
	"encoding/csv"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/engine/sanguosha"
	"github.com/heurtune/heurtune/heuristics/sanguosha/internal/evaluator"
	"github.com/heurtune/heurtune/heuristics/sanguosha/internal/greedy"
	"github.com/heurtune/heurtune/heuristics/sanguosha/internal/notation"
)

// seat returns a player with the start weights of the standard deck, and its
// view of a position. A seat is given 4 HP and 2 cards unless it says otherwise.
func seat(t *testing.T, text string) (evaluator.Player, sanguosha.View) {
	t.Helper()
	seats := strings.Split(text, ";")
	for i, s := range seats {
		if !strings.Contains(s, "hp ") && !strings.Contains(s, "dead") {
			seats[i] += " hp 4"
		}
		if !strings.Contains(s, "hand ") && !strings.Contains(s, "cards ") && !strings.Contains(s, "dead") {
			seats[i] += " cards 2"
		}
	}
	rules := sanguosha.Rules{Players: len(seats), Rounds: 100, OpenRoles: !strings.Contains(text, "?")}
	position, err := notation.Parse(strings.Join(seats, ";"), rules)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	standard := greedy.Standard(evaluator.Use{Rules: rules})
	team := standard.NewTeam()
	team.Load(standard.Space.Starts())
	return team.Seat(position.Viewer), notation.ViewOf(*position)
}

func names(cards sanguosha.Cards) string {
	var list []string
	for card := range cards.All() {
		list = append(list, card.Name())
	}
	return strings.Join(list, "+")
}

func TestStartWeightsPlaySensibly(t *testing.T) {
	const rest = "; rebel; loyalist; renegade; rebel"
	for position, want := range map[string]string{
		"lord me hand slash duel snatch ex_nihilo" + rest:                                             "ex_nihilo",
		"lord me hand slash; rebel; loyalist; renegade; rebel hp 2":                                   "slash 5",
		"lord me hand slash; loyalist hp 1; rebel; rebel; renegade dead":                              "slash 4",
		"lord me hand slash/s; rebel equip renwang_shield; renegade dead":                             "",
		"lord me hand slash/s equip blue_steel_sword; rebel equip renwang_shield":                     "slash 2",
		"lord me hand slash equip halberd" + rest:                                                     "slash 2 4 5",
		"lord me hand lightning crossbow equip serpent_spear; rebel":                                  "lightning+crossbow 2",
		"lord me hand peach dodge equip serpent_spear; rebel":                                         "",
		"lord me hp 3 hand peach; rebel":                                                              "peach",
		"lord me hand duel; rebel cards 4":                                                            "",
		"lord me hand duel; rebel cards 0":                                                            "duel 2",
		"lord me hand snatch; rebel cards 1; loyalist; renegade; rebel cards 4":                       "snatch 5",
		"lord me hand dismantle; rebel; loyalist judge indulgence; renegade; rebel":                   "dismantle 3",
		"lord me hand dismantle; rebel cards 0 judge indulgence":                                      "",
		"lord me hand indulgence; rebel; loyalist cards 6; renegade; rebel cards 5":                   "indulgence 5",
		"lord me hand borrowed_sword; rebel equip halberd; loyalist; renegade dead; rebel":            "borrowed_sword 2 on 5",
		"lord me hand borrowed_sword; rebel cards 0 equip halberd":                                    "borrowed_sword 2 on 1",
		"lord me hand borrowed_sword; rebel cards 4 equip halberd":                                    "",
		"lord me hand arrow_barrage" + rest:                                                           "arrow_barrage",
		"loyalist me hand barbarian_invasion; lord hp 1; rebel; rebel; renegade":                      "",
		"lord me hp 2 hand peach_garden" + rest:                                                       "peach_garden",
		"lord me hand peach_garden; rebel hp 1":                                                       "",
		"lord me hand bountiful_harvest" + rest:                                                       "bountiful_harvest",
		"lord me hand bountiful_harvest; rebel; loyalist dead; renegade; rebel":                       "",
		"lord me hand lightning; rebel; loyalist dead; renegade; rebel":                               "lightning",
		"lord me hand lightning; rebel; loyalist; renegade dead; rebel dead":                          "",
		"lord me hand kylin_bow equip ice_sword; rebel":                                               "kylin_bow",
		"lord me hand ice_sword equip kylin_bow; rebel":                                               "",
		"lord me slashed hand crossbow slash x3 equip kylin_bow; rebel":                               "crossbow",
		"lord me hand hex_mark equip shadow_runner; rebel":                                            "",
		"renegade me hand slash; lord hp 1; loyalist; rebel; rebel":                                   "slash 5",
		"renegade me hand slash; lord hp 1; rebel dead; rebel dead; loyalist":                         "slash 5",
		"renegade me hand slash; lord; rebel dead":                                                    "slash 2",
		"lord me hand slash; ? hp 1 helped 1; ?; ?; ? attacked 1":                                     "slash 5",
		"rebel me hand slash; ? hp 1 attacked 3 3; lord; ?; ? helped 3":                               "slash 5",
		"lord me hand slash; ? hp 1 attacked 3 3 3; ? attacked 1 1; ?; ? attacked 2":                  "slash 5",
		"lord me hand slash; ? attacked 4; rebel dead; loyalist dead; rebel dead":                     "slash 2",
		"lord me hand slash; ? hp 1 attacked 3; rebel dead; rebel dead; ?":                            "slash 5",
		"lord me hand slash; ?; rebel dead; rebel dead; ?":                                            "slash 2",
		"lord me hand slash/s slash/h; rebel hp 1 equip renwang_shield; loyalist dead; renegade dead": "slash red 2",
	} {
		player, view := seat(t, position)
		action := player.Play(view)
		got := names(action.Cards)
		if action.Kind == sanguosha.Slash && !action.Cards.Of(sanguosha.Slash).Red().Empty() {
			got += " red"
		}
		for _, target := range notation.Seats(action.Targets) {
			got += " " + strconv.Itoa(target)
		}
		if action.Kind == sanguosha.BorrowedSword {
			got += " on " + strconv.Itoa(action.Victim+1)
		}
		if got != want {
			t.Errorf("%s: plays %q, want %q", position, got, want)
		}
	}
}

func TestStartWeightsAnswerSensibly(t *testing.T) {
	const rest = "; rebel hp 1; loyalist hp 1; renegade; rebel equip hex_mark judge indulgence"
	for _, c := range []struct {
		hand   string // the options
		topic  sanguosha.Topic
		cause  sanguosha.Kind
		target int
		want   string
	}{
		{"peach dodge slash crossbow", sanguosha.Discard, 0, 1, "crossbow"},
		{"peach dodge slash", sanguosha.Discard, 0, 1, "slash"},
		{"dodge", sanguosha.Respond, sanguosha.Slash, 1, "dodge"},
		{"slash", sanguosha.Respond, sanguosha.BorrowedSword, 2, "slash"},
		{"slash", sanguosha.Respond, sanguosha.BorrowedSword, 3, ""},
		{"peach dodge", sanguosha.RespondWithSpear, sanguosha.Duel, 1, ""},
		{"peach duel lightning", sanguosha.RespondWithSpear, sanguosha.Duel, 1, "duel+lightning"},
		{"peach", sanguosha.Rescue, 0, 3, "peach"},
		{"peach", sanguosha.Rescue, 0, 2, ""},
		{"nullification", sanguosha.Nullify, sanguosha.Duel, 3, "nullification"},
		{"nullification", sanguosha.Nullify, sanguosha.Duel, 2, ""},
		{"nullification", sanguosha.Restore, sanguosha.Duel, 2, "nullification"},
		{"nullification", sanguosha.Nullify, sanguosha.ExNihilo, 2, "nullification"},
		{"nullification", sanguosha.Nullify, sanguosha.ExNihilo, 1, ""},
		{"nullification", sanguosha.Nullify, sanguosha.Indulgence, 1, "nullification"},
		{"crossbow peach", sanguosha.Yield, sanguosha.DoubleSwords, 1, "crossbow"},
		{"peach", sanguosha.Yield, sanguosha.DoubleSwords, 1, ""},
		{"peach dodge", sanguosha.ForceHit, sanguosha.StoneAxe, 5, ""},
		{"peach dodge", sanguosha.ForceHit, sanguosha.StoneAxe, 2, "dodge+peach"},
		{"ice_sword", sanguosha.Activate, sanguosha.IceSword, 2, ""},
		{"ice_sword", sanguosha.Activate, sanguosha.IceSword, 5, "ice_sword"},
		{"slash ex_nihilo lightning", sanguosha.Harvest, sanguosha.BountifulHarvest, 1, "ex_nihilo"},
		{"red_hare indulgence", sanguosha.Seize, sanguosha.Dismantle, 5, "red_hare"},
		{"red_hare indulgence", sanguosha.Seize, sanguosha.Dismantle, 3, "indulgence"},
	} {
		player, view := seat(t, "lord me hand "+c.hand+rest)
		question := sanguosha.Question{Topic: c.topic, Cause: c.cause, Target: c.target - 1, Options: view.Hand()}
		if got := names(player.Choose(view, question)); got != c.want {
			t.Errorf("%+v: answers %q", c, got)
		}
	}
}

// rater checks each action against the ratings, which use none of Play's tables of ranks.
type rater struct {
	evaluator.Player
	t *testing.T
}

func (r rater) Play(view sanguosha.View) sanguosha.Action {
	got, want, top := r.Player.Play(view), sanguosha.Action{}, -1.0
	for _, action := range view.Actions(nil) {
		if action.Ends() {
			break
		}
		if rating := r.Rate(view, action); !rating.Held && rating.Value > top {
			want, top = action, rating.Value
		}
	}
	if got.Kind != want.Kind || got.Ends() != want.Ends() {
		r.t.Fatalf("plays %+v, but rates %+v highest", got, want)
	}
	return got
}

func TestPlaysTheKindRatedHighestAndOfEqualsTheFirst(t *testing.T) {
	rules := sanguosha.Rules{Players: 5, Rounds: 100}
	standard := greedy.Standard(evaluator.Use{Rules: rules})
	team, values := standard.NewTeam(), standard.Space.Starts()
	for seed := range uint64(40) {
		stream := rng.New(seed, 0)
		for i, weight := range standard.Space {
			if strings.HasPrefix(weight.Name, "priority_") || strings.HasPrefix(weight.Name, "use_") {
				values[i] = float64(stream.IntN(4))
			}
		}
		team.Load(values)
		var players []sanguosha.Player
		for seat := range rules.Players {
			players = append(players, rater{team.Seat(seat), t})
		}
		var game sanguosha.Game
		game.Deal(rules, seed)
		game.Play(players)
	}
}

func TestLoyalties(t *testing.T) {
	player, view := seat(t, "lord me hand slash; ? attacked 1 hindered 1; ? attacked 2 2; ? helped 1 2; rebel dead")
	// Seat 2 is -0.5 - 0.5; the others' deeds to it count half.
	for seat, loyalty := range []float64{0, -1, 0.5, 0.5, 0} {
		if got := player.RoleOdds(view)[seat]; got[sanguosha.Loyalist] != evaluator.Odds(loyalty) || got[sanguosha.Rebel] != evaluator.Odds(-loyalty) {
			t.Errorf("seat %d has the odds %v, want those of a loyalty of %v", seat+1, got, loyalty)
		}
	}
}

func TestStandardStartsFromThePublishedValues(t *testing.T) {
	data, err := os.ReadFile("testdata/card-values.csv")
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	space, kinds := greedy.Standard(evaluator.Use{}).Space, map[string]string{}
	for card := range (sanguosha.Rules{}).Deck().All() {
		kinds[card.Name()] = card.Kind().String()
	}
	for _, row := range rows[1:] {
		for column, prefix := range map[int]string{2: "use_", 3: "keep_", 4: "priority_"} {
			got := 0.0
			if i := space.Index(prefix + kinds[row[0]]); i >= 0 {
				got = space[i].Start
			}
			if want, _ := strconv.ParseFloat(row[column], 64); got != want { // a blank is 0
				t.Errorf("%s%s starts at %v, want %v", prefix, row[0], got, want)
			}
		}
	}
}
