package sanguosha

var qun = []definition{
	{Profile{"huatuo", "Hua Tuo", "华佗", "華佗", "Qun", false, 3}, []*skill{
		{name: "qingnang", chinese: "青囊", ability: &ability{once: true, least: 1, most: 1, handOnly: true, targets: holder.wounded, perform: qingnang}},
		{name: "jijiu", chinese: "急救", conversions: []conversion{{cards: deck.red, as: Peach, outsideTurn: true}}},
	}},
	{Profile{"lvbu", "Lü Bu", "吕布", "呂布", "Qun", false, 4}, []*skill{
		{name: "wushuang", chinese: "无双", shape: func(c *character) { c.answers = 2 }},
	}},
	{Profile{"diaochan", "Diao Chan", "貂蝉", "貂蟬", "Qun", true, 3}, []*skill{
		{name: "lijian", chinese: "离间", ability: &ability{once: true, least: 1, most: 1, targets: lijianTargets, victims: lijianVictims, perform: lijian}},
		{name: "biyue", chinese: "闭月", endPhase: func(h holder) { h.draws(1) }},
	}},
}

func qingnang(h holder, a Action) {
	h.spend("discard", h.seat, a.Cards)
	h.record(h.seat, a.Targets.First(), favour)
	h.heal(a.Targets.First(), 1)
}

// lijianTargets are the males who have another to duel.
func lijianTargets(h holder) Seats {
	males := h.males()
	switch victims := h.allowing(Duel, males); victims.Count() {
	case 0:
		return 0
	case 1:
		return males &^ victims
	}
	return males
}

func lijianVictims(h holder, attacker int) Seats { return h.allowing(Duel, h.males()&^only(attacker)) }

func lijian(h holder, a Action) {
	h.note("name_victim", h.seat, only(a.Victim), Cards{})
	h.spend("discard", h.seat, a.Cards)
	h.record(h.seat, a.Victim, attack)
	h.duel(a.Targets.First(), a.Victim)
}
