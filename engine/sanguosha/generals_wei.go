package sanguosha

var wei = []definition{
	{Profile{"caocao", "Cao Cao", "曹操", "曹操", "Wei", false, 4}, []*skill{
		{name: "jianxiong", chinese: "奸雄", afterDamage: func(h holder, d damage) { h.claims(d.cards.Among(h.resolving)) }},
		{name: "hujia", chinese: "护驾", lordOnly: true, findDodge: hujia},
	}},
	{Profile{"simayi", "Sima Yi", "司马懿", "司馬懿", "Wei", false, 3}, []*skill{
		{name: "fankui", chinese: "反馈", afterDamage: fankui},
		{name: "guicai", chinese: "鬼才", replaceJudgement: guicai},
	}},
	{Profile{"xiahoudun", "Xiahou Dun", "夏侯惇", "夏侯惇", "Wei", false, 4}, []*skill{
		{name: "ganglie", chinese: "刚烈", afterDamage: ganglie},
	}},
	{Profile{"zhangliao", "Zhang Liao", "张辽", "張遼", "Wei", false, 4}, []*skill{
		{name: "tuxi", chinese: "突袭", drawPhase: tuxi},
	}},
	{Profile{"xuchu", "Xu Chu", "许褚", "許褚", "Wei", false, 4}, []*skill{
		{name: "luoyi", chinese: "裸衣", drawPhase: luoyi, addsDamage: true},
	}},
	{Profile{"guojia", "Guo Jia", "郭嘉", "郭嘉", "Wei", false, 3}, []*skill{
		{name: "tiandu", chinese: "天妒", afterJudgement: holder.claims},
		{name: "yiji", chinese: "遗计", afterDamage: yiji},
	}},
	{Profile{"zhenji", "Zhen Ji", "甄姬", "甄姬", "Wei", true, 3}, []*skill{
		{name: "qingguo", chinese: "倾国", conversions: []conversion{{cards: deck.black, as: Dodge, handOnly: true}}},
		{name: "luoshen", chinese: "洛神", startPhase: luoshen},
	}},
}

func hujia(h holder) bool {
	helpers := h.countrymen()
	if helpers == 0 || !h.accepts(nobody) {
		return false
	}
	for ; helpers != 0; helpers &^= only(helpers.From(h.turn)) {
		helper := helpers.From(h.turn)
		if h.trigramsDodge(helper, h.seat) || h.givesDodge(helper, Question{Topic: Respond, Cause: h.skill.id.Kind(), Target: h.seat}) {
			h.record(helper, h.seat, favour)
			return true
		}
	}
	return false
}

func fankui(h holder, d damage) {
	if d.source == nobody || h.at(d.source).belongings().Empty() || !h.accepts(d.source) {
		return
	}
	h.transfer(h.seat, d.source, h.pick(h.skill.id.Kind(), h.seat, d.source, h.at(d.source).belongings()))
}

func guicai(h holder, j judgement) Cards {
	answer := h.offer(Offer{Subject: j.seat, Count: 1, Cards: h.own().hand, About: j.card, Cause: j.cause, Lucky: j.lucky})
	if !answer.Yes {
		return j.card
	}
	if was, is := j.card.within(j.lucky), answer.Cards.within(j.lucky); was != is {
		h.recordMeddling(h.seat, j.seat, is)
	}
	h.spendAt("replace", h.seat, only(j.seat), answer.Cards)
	return answer.Cards
}

func ganglie(h holder, d damage) {
	if d.source == nobody || !h.accepts(d.source) {
		return
	}
	lucky := deck.standard.Without(deck.ofSuit[Heart])
	if h.judge(h.seat, h.skill.id.Kind(), lucky).Among(lucky).Empty() {
		return
	}
	price := h.offerTo(d.source, Offer{Subject: d.source, Count: 2, Cards: h.at(d.source).hand})
	if !h.spend("discard", d.source, price.Cards) {
		h.hurt(d.source, damage{source: h.seat, amount: 1})
	}
}

func tuxi(h holder, count int) int {
	answer := h.offer(Offer{Subject: nobody, Most: 2, Seats: h.where(h.others(), func(s *seat) bool { return s.handSize > 0 })})
	if !answer.Yes {
		return count
	}
	for rest := answer.Seats; rest != 0; rest &^= only(rest.From(h.seat)) {
		target := rest.From(h.seat)
		h.record(h.seat, target, hindrance)
		h.transfer(h.seat, target, h.pickBlind(target))
	}
	return 0
}

func luoyi(h holder, count int) int {
	if h.accepts(nobody) {
		h.count(1)
	}
	return count - h.used()
}

func yiji(h holder, d damage) {
	for range d.amount {
		if !h.accepts(nobody) {
			return
		}
		// Only the holder is asked anything while these lie with the cards being resolved.
		seen := h.turnUp(2)
		h.resolving = h.resolving.With(seen)
		for card := range seen.All() {
			answer := h.offerTo(h.seat, Offer{Subject: nobody, Forced: true, Most: 1, Seats: h.living, About: card.Set()})
			if answer.Yes {
				h.handUnseen(h.seat, answer.Seats.First(), card)
			}
		}
	}
}

func luoshen(h holder) {
	for h.accepts(nobody) {
		card := h.judge(h.seat, h.skill.id.Kind(), deck.black).Among(deck.black)
		if card.Empty() {
			return
		}
		h.reclaim(h.seat, card)
	}
}
