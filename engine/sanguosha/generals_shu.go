package sanguosha

var shu = []definition{
	{Profile{"liubei", "Liu Bei", "刘备", "劉備", "Shu", false, 4}, []*skill{
		{name: "rende", chinese: "仁德", ability: &ability{least: 1, most: anyNumber, handOnly: true, targets: holder.others, perform: rende}},
		{name: "jijiang", chinese: "激将", lordOnly: true, findSlash: jijiangAnswer, ability: &ability{targets: jijiangTargets, perform: jijiang}},
	}},
	{Profile{"guanyu", "Guan Yu", "关羽", "關羽", "Shu", false, 4}, []*skill{
		{name: "wusheng", chinese: "武圣", conversions: []conversion{{cards: deck.red, as: Slash}}},
	}},
	{Profile{"zhangfei", "Zhang Fei", "张飞", "張飛", "Shu", false, 4}, []*skill{
		{name: "paoxiao", chinese: "咆哮", shape: func(c *character) { c.slashes = 255 }},
	}},
	{Profile{"zhugeliang", "Zhuge Liang", "诸葛亮", "諸葛亮", "Shu", false, 3}, []*skill{
		{name: "guanxing", chinese: "观星", startPhase: guanxing},
		{name: "kongcheng", chinese: "空城", shuns: kongcheng},
	}},
	{Profile{"zhaoyun", "Zhao Yun", "赵云", "趙雲", "Shu", false, 4}, []*skill{
		{name: "longdan", chinese: "龙胆", conversions: []conversion{{cards: deck.ofKind[Slash], as: Dodge}, {cards: deck.ofKind[Dodge], as: Slash}}},
	}},
	{Profile{"machao", "Ma Chao", "马超", "馬超", "Shu", false, 4}, []*skill{
		{name: "mashu", chinese: "马术", shape: func(c *character) { c.stride++ }},
		{name: "tieqi", chinese: "铁骑", forbidsDodge: tieqi},
	}},
	{Profile{"huangyueying", "Huang Yueying", "黄月英", "黃月英", "Shu", true, 3}, []*skill{
		{name: "jizhi", chinese: "集智", afterTrick: func(h holder) { h.draws(1) }},
		{name: "qicai", chinese: "奇才", shape: func(c *character) { c.snatchesFar = true }},
	}},
}

func rende(h holder, a Action) {
	const healsAt = 2
	before := h.used()
	h.count(a.Cards.Count())
	h.record(h.seat, a.Targets.First(), favour)
	h.transfer(a.Targets.First(), h.seat, a.Cards)
	if before < healsAt && h.used() >= healsAt {
		h.heal(h.seat, 1)
	}
}

// jijiangTargets are those of a slash, until all have refused once.
func jijiangTargets(h holder) Seats {
	if h.used() > 0 || !h.own().maySlash(h.own().worn, h.slashes) || h.countrymen() == 0 {
		return 0
	}
	return h.allowing(Slash, h.inRange(h.seat))
}

func jijiang(h holder, a Action) {
	giver, cards := askCountrymen(h, a.Targets.First())
	if cards.Empty() {
		h.count(1)
		return
	}
	h.slashes++
	h.launch(giver, h.seat, a.Targets, cards)
}

func jijiangAnswer(h holder, target int) (giver int, cards Cards) {
	if h.countrymen() == 0 || !h.accepts(nobody) {
		return h.seat, Cards{}
	}
	return askCountrymen(h, target)
}

func askCountrymen(h holder, target int) (giver int, cards Cards) {
	for rest := h.countrymen(); rest != 0; rest &^= only(giver) {
		giver = rest.From(h.turn)
		if cards = h.askOwnSlash(giver, Question{Respond, h.skill.id.Kind(), target, h.usable(giver, Slash)}); !cards.Empty() {
			h.record(giver, h.seat, favour)
			break
		}
	}
	return giver, cards
}

func guanxing(h holder) {
	if h.accepts(nobody) {
		h.arrangePile(h.seat, min(len(h.arranged), h.living.Count()))
	}
}

func kongcheng(h holder) Kinds {
	if h.own().handSize > 0 {
		return 0
	}
	return 1<<Slash | 1<<Duel
}

func tieqi(h holder, target int) bool {
	return h.accepts(target) && !h.judge(h.seat, h.skill.id.Kind(), deck.red).Red().Empty()
}
