package sanguosha

var wu = []definition{
	{Profile{"sunquan", "Sun Quan", "孙权", "孫權", "Wu", false, 4}, []*skill{
		{name: "zhiheng", chinese: "制衡", ability: &ability{once: true, least: 1, most: anyNumber, perform: zhiheng}},
		{name: "jiuyuan", chinese: "救援", lordOnly: true, extraHealing: func(h holder, giver int) int { return int(flag(h.countrymen().Has(giver))) }},
	}},
	{Profile{"ganning", "Gan Ning", "甘宁", "甘寧", "Wu", false, 4}, []*skill{
		{name: "qixi", chinese: "奇袭", conversions: []conversion{{cards: deck.black, as: Dismantle}}},
	}},
	{Profile{"lvmeng", "Lü Meng", "吕蒙", "呂蒙", "Wu", false, 4}, []*skill{
		{name: "keji", chinese: "克己", skipsDiscard: func(h holder) bool { return !h.spentSlash() && h.accepts(nobody) }},
	}},
	{Profile{"huanggai", "Huang Gai", "黄盖", "黃蓋", "Wu", false, 4}, []*skill{
		{name: "kurou", chinese: "苦肉", ability: &ability{perform: kurou}},
	}},
	{Profile{"zhouyu", "Zhou Yu", "周瑜", "周瑜", "Wu", false, 3}, []*skill{
		{name: "yingzi", chinese: "英姿", drawPhase: func(h holder, count int) int { return count + int(flag(h.accepts(nobody))) }},
		{name: "fanjian", chinese: "反间", ability: &ability{once: true, targets: fanjianTargets, perform: fanjian}},
	}},
	{Profile{"daqiao", "Da Qiao", "大乔", "大喬", "Wu", true, 3}, []*skill{
		{name: "guose", chinese: "国色", conversions: []conversion{{cards: deck.ofSuit[Diamond], as: Indulgence}}},
		{name: "liuli", chinese: "流离", redirect: liuli},
	}},
	{Profile{"luxun", "Lu Xun", "陆逊", "陸遜", "Wu", false, 3}, []*skill{
		{name: "qianxun", chinese: "谦逊", shuns: func(holder) Kinds { return 1<<Snatch | 1<<Indulgence }},
		{name: "lianying", chinese: "连营", afterLoss: lianying},
	}},
	{Profile{"sunshangxiang", "Sun Shangxiang", "孙尚香", "孫尚香", "Wu", true, 3}, []*skill{
		{name: "jieyin", chinese: "结姻", ability: &ability{once: true, least: 2, most: 2, handOnly: true, targets: jieyinTargets, perform: jieyin}},
		{name: "xiaoji", chinese: "枭姬", afterLoss: xiaoji},
	}},
}

func zhiheng(h holder, a Action) {
	h.spend("discard", h.seat, a.Cards)
	h.draw(h.seat, a.Cards.Count())
}

func kurou(h holder, _ Action) {
	if h.loseHP(h.seat); h.acting(h.own()) {
		h.draw(h.seat, 2)
	}
}

func fanjianTargets(h holder) Seats {
	if h.own().handSize == 0 {
		return 0
	}
	return h.others()
}

func fanjian(h holder, a Action) {
	target := a.Targets.First()
	h.record(h.seat, target, attack)
	suit, card := h.askSuit(target), h.pickBlind(h.seat)
	h.lose(h.seat, card)
	h.handOpenly(target, card)
	h.note("take", target, only(h.seat), card)
	if h.afterLoss(h.seat); card.OfSuit(suit).Empty() {
		h.hurt(target, damage{source: h.seat, amount: 1})
	}
}

// liuli asks for the card first, since paying with it may shorten the holder's range.
func liuli(h holder, user int) int {
	s, others := h.own(), h.allowing(Slash, h.others()&^only(user))
	if h.inRange(h.seat)&others == 0 {
		return h.seat
	}
	cards := s.hand.With(h.keepingInRange(h.seat, s.shown.Equipment(), others))
	if !h.spend("discard", h.seat, h.offer(Offer{Subject: user, Count: 1, Cards: cards, Seats: h.inRange(h.seat) & others}).Cards) {
		return h.seat
	}
	answer := h.offerTo(h.seat, Offer{Subject: user, Forced: true, Most: 1, Seats: h.inRange(h.seat) & others})
	if !answer.Yes {
		return h.seat
	}
	h.note("name_victim", h.seat, answer.Seats, Cards{})
	h.record(h.seat, answer.Seats.First(), attack)
	return answer.Seats.First()
}

func lianying(h holder, l loss) {
	if l.hand > 0 && h.own().handSize == 0 {
		h.draws(1)
	}
}

func jieyinTargets(h holder) Seats { return h.males() & h.wounded() }

func (h holder) males() Seats { return h.where(h.others(), func(s *seat) bool { return !s.female }) }

func jieyin(h holder, a Action) {
	qingnang(h, a)
	h.heal(h.seat, 1)
}

func xiaoji(h holder, l loss) {
	for range l.equipment {
		h.draws(2)
	}
}
