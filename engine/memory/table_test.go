package memory

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/engine/rng"
)

// model is the rules in the plainest form: lists of places.
type model struct {
	rules        Rules
	capacities   [2]int
	faces        []int32
	onTable      []int
	remembered   [2][]int // oldest first
	seat, passes int
	taken        [2]int
}

func without(places []int, a, b int) []int {
	return slices.DeleteFunc(slices.Clone(places), func(place int) bool { return place == a || place == b })
}

func (m *model) move(a, b int) Result {
	if m.faces[a] == m.faces[b] {
		m.onTable, m.passes = without(m.onTable, a, b), 0
		m.remembered = [2][]int{without(m.remembered[0], a, b), without(m.remembered[1], a, b)}
		m.taken[m.seat]++
		return Match
	}
	result := Pass
	if m.passes++; !slices.Contains(m.remembered[m.seat], a) || !slices.Contains(m.remembered[m.seat], b) {
		result, m.passes = Miss, 0
	}
	for seat, known := range m.remembered {
		if known = append(without(known, a, b), a, b); !m.rules.Private || seat == m.seat {
			m.remembered[seat] = known[max(0, len(known)-m.capacities[seat]):]
		}
	}
	m.seat = (m.seat + 1) % m.rules.Players
	return result
}

func (m *model) checkMind(t *rapid.T, mind *Mind) {
	known := m.remembered[m.seat]
	places, hasPair := slices.Clone(known), false
	for i := range mind.Unknown() {
		places = append(places, mind.UnknownCard(i))
	}
	if slices.Sort(places); !slices.Equal(places, m.onTable) || mind.Known() != len(known) || 2*mind.Left() != len(places) {
		t.Fatalf("the mind has the cards %v, want %v", places, m.onTable)
	}
	for _, place := range m.onTable {
		face, mate := None, None
		for _, other := range known {
			if other == place {
				face = int(m.faces[place])
			} else if m.faces[other] == m.faces[place] {
				mate = other
			}
		}
		if mind.Face(place) != face || mind.Mate(place, int(m.faces[place])) != mate {
			t.Fatalf("card %d: want face %d and mate %d", place, face, mate)
		}
		hasPair = hasPair || face != None && mate != None
	}
	if hasPair != (mind.KnownPair() != None) || len(known) > 0 && mind.Latest(None) != known[len(known)-1] {
		t.Fatalf("wrong pair or latest card among %v", known)
	}
}

func TestTableAgreesWithThePlainRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := Rules{rapid.IntRange(1, 6).Draw(t, "pairs"), rapid.IntRange(1, 2).Draw(t, "players"), rapid.Bool().Draw(t, "private")}
		table := NewTable(rules)
		for range 2 { // a table is used again
			capacity := rapid.IntRange(0, 12)
			m := model{rules: rules, faces: table.faces, capacities: [2]int{capacity.Draw(t, "first"), capacity.Draw(t, "second")}}
			for place := range 2 * rules.Pairs {
				m.onTable = append(m.onTable, place)
			}
			table.Deal(rng.New(rapid.Uint64().Draw(t, "seed"), 0))
			table.Start(m.capacities)
			for table.Moves < 40 && !table.Over() {
				m.checkMind(t, table.Mind())
				places := rapid.Permutation(m.onTable).Draw(t, "places")
				table.TurnFirst(places[0])
				_, result := table.TurnSecond(places[1])
				if result != m.move(places[0], places[1]) || table.Seat != m.seat || table.Taken != m.taken ||
					table.Over() != (len(m.onTable) == 0 || m.passes == 2) {
					t.Fatalf("got %+v, want %+v", table, m)
				}
			}
		}
	})
}

func TestEveryLayoutIsAsLikely(t *testing.T) {
	table, counts := NewTable(Rules{Pairs: 3, Players: 1}), map[[6]int32]int{}
	for seed := range uint64(90_000) {
		table.Deal(rng.New(seed, 0))
		counts[[6]int32(table.faces)]++
	}
	for layout, count := range counts {
		if len(counts) != 90 || count < 860 || count > 1140 {
			t.Fatalf("%v came %d times, among %d layouts", layout, count, len(counts))
		}
	}
}
