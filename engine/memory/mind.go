package memory

// None stands for no card, or for a face that is not known.
const None = -1

// Mind is what a player knows of the table, and all that a policy may see. A
// card is named by its place.
type Mind struct {
	capacity int
	cards    []card  // by place, and one more that anchors the list of known cards
	sums     []int32 // by face: the sum of 1 + place over its known cards
	unknown  []int32 // the places of the cards on the table that are not known
	known    int
	pairs    int // known in full
}

type card struct {
	face         int32 // None unless known
	slot         int32 // in unknown
	older, newer int32 // in the ring of known cards
}

func newMind(pairs int) *Mind {
	return &Mind{cards: make([]card, 2*pairs+1), sums: make([]int32, pairs), unknown: make([]int32, 2*pairs)}
}

func (m *Mind) reset(capacity int) {
	anchor := m.anchor()
	m.capacity, m.known, m.pairs, m.unknown = capacity, 0, 0, m.unknown[:anchor]
	clear(m.sums)
	for place := range anchor {
		slot := anchor - 1 - place
		m.cards[place], m.unknown[slot] = card{face: None, slot: slot}, place
	}
	m.cards[anchor] = card{face: None, older: anchor, newer: anchor}
}

func (m *Mind) anchor() int32 { return int32(len(m.cards) - 1) }

// Left returns the number of pairs on the table.
func (m *Mind) Left() int { return (m.known + len(m.unknown)) / 2 }

// Known returns the number of known cards on the table.
func (m *Mind) Known() int { return m.known }

// Unknown returns the number of the other cards on the table.
func (m *Mind) Unknown() int { return len(m.unknown) }

// UnknownCard returns one of those. Taking always the first goes through a new
// table in the order of its places.
func (m *Mind) UnknownCard(i int) int { return int(m.unknown[len(m.unknown)-1-i]) }

// Latest returns the known card seen last, other than except.
func (m *Mind) Latest(except int) int {
	place := m.cards[m.anchor()].older
	if int(place) == except {
		place = m.cards[place].older
	}
	return int(place)
}

// Face returns the face of a known card, or None.
func (m *Mind) Face(place int) int { return int(m.cards[place].face) }

// Mate returns the other card with the face that lies at place, or None if it
// is not known.
func (m *Mind) Mate(place, face int) int {
	sum := int(m.sums[face])
	if m.cards[place].face != None {
		sum -= 1 + place
	}
	return sum - 1
}

// KnownPair returns a card whose mate is known too, or None.
func (m *Mind) KnownPair() int {
	if m.pairs == 0 {
		return None
	}
	place := m.Latest(None)
	for m.Mate(place, m.Face(place)) == None {
		place = int(m.cards[place].older)
	}
	return place
}

// see makes a card the latest known.
func (m *Mind) see(place, face int32) {
	m.remove(place)
	anchor := m.anchor()
	latest := m.cards[anchor].older
	m.cards[place] = card{face: face, older: latest, newer: anchor}
	m.cards[latest].newer, m.cards[anchor].older = place, place
	if m.sums[face] != 0 {
		m.pairs++
	}
	m.sums[face] += 1 + place
	m.known++
}

// forget drops the oldest known cards until the rest fit.
func (m *Mind) forget() {
	for m.known > m.capacity {
		oldest := m.cards[m.anchor()].newer
		m.remove(oldest)
		m.cards[oldest].slot = int32(len(m.unknown))
		m.unknown = append(m.unknown, oldest)
	}
}

// remove takes a card out of the known or the unknown ones.
func (m *Mind) remove(place int32) {
	c := &m.cards[place]
	if c.face == None {
		last := len(m.unknown) - 1
		moved := m.unknown[last]
		m.unknown[c.slot], m.cards[moved].slot = moved, c.slot
		m.unknown = m.unknown[:last]
		return
	}
	m.cards[c.older].newer, m.cards[c.newer].older = c.newer, c.older
	if m.sums[c.face] -= 1 + place; m.sums[c.face] != 0 {
		m.pairs--
	}
	c.face = None
	m.known--
}
