package notation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/heurtune/heurtune/engine/sanguosha"
	"github.com/heurtune/heurtune/heuristics/option"
)

// longestPosition is in bytes. Naming all 108 cards in full takes a tenth of it.
const longestPosition = 32 << 10

var (
	entryWords  = []string{"lord", "loyalist", "rebel", "renegade", "?", "discards", "round"}
	rolesByWord = map[string]sanguosha.Role{
		"lord": sanguosha.Lord, "主公": sanguosha.Lord, "zhugong": sanguosha.Lord,
		"loyalist": sanguosha.Loyalist, "忠臣": sanguosha.Loyalist, "zhongchen": sanguosha.Loyalist,
		"rebel": sanguosha.Rebel, "反贼": sanguosha.Rebel, "反賊": sanguosha.Rebel, "fanzei": sanguosha.Rebel,
		"renegade": sanguosha.Renegade, "内奸": sanguosha.Renegade, "內奸": sanguosha.Renegade, "neijian": sanguosha.Renegade,
		"?": sanguosha.Unknown, "unknown": sanguosha.Unknown,
	}
)

// parser builds a position. Cards are only claimed at first, since which copy a
// bare "slash" is depends on those that are named with their faces.
type parser struct {
	position sanguosha.Position
	seats    int
	viewers  []int
	claims   []claim
	hasRound bool
}

type claim struct {
	mention
	zone *sanguosha.Cards
}

// Parse reads a possible position in the play phase of the seat marked "me".
func Parse(text string, rules sanguosha.Rules) (*sanguosha.Position, error) {
	if len(text) > longestPosition {
		return nil, fmt.Errorf("it has %d bytes, and the limit is %d", len(text), longestPosition)
	}
	p := &parser{position: sanguosha.Position{Rules: rules, Round: 1}}
	list := entries(text)
	if err := p.countSeats(list); err != nil {
		return nil, err
	}
	for _, entry := range list {
		if err := p.readEntry(entry); err != nil {
			return nil, err
		}
	}
	if len(p.viewers) != 1 {
		return nil, fmt.Errorf(`exactly one seat needs the word "me", but %d have it`, len(p.viewers))
	}
	p.position.Viewer, p.position.Turn = p.viewers[0], p.viewers[0]
	if err := p.settleClaims(); err != nil {
		return nil, err
	}
	return &p.position, p.position.Check()
}

func (p *parser) countSeats(list []words) error {
	seats, players := 0, p.position.Rules.Players
	for _, entry := range list {
		first := entry.peek()
		if _, isSeat := rolesByWord[first]; isSeat {
			seats++
		} else if !slices.Contains(entryWords, first) {
			return fmt.Errorf("an entry cannot start with %.40q; %s", first, option.Suggest(first, entryWords))
		}
	}
	switch {
	case seats == 0:
		return errors.New(`it has no seat: give each in order of play, as in "lord me hp 4 hand slash peach; rebel hp 3 cards 2"`)
	case seats != players:
		return fmt.Errorf("rules.players is %d, but the seats number %d: list the dead too, part seats with ; or set rules.players", players, seats)
	}
	return nil
}

func (p *parser) readEntry(entry words) (err error) {
	switch first := entry.next(); first {
	case "discards":
		if _, err = p.claim(&entry, &p.position.Discards, nil); err == nil && len(entry) > 0 {
			err = strayWord(entry.peek())
		}
		return err
	case "round":
		if p.position.Round, err = entry.number("round"); err == nil && (p.hasRound || len(entry) > 0) {
			err = errors.New("round takes one number, once")
		}
		p.hasRound = true
		return err
	default:
		p.seats++
		if err := p.readSeat(p.seats-1, rolesByWord[first], entry); err != nil {
			return fmt.Errorf("seat %d: %w", p.seats, err)
		}
		return nil
	}
}

// claim reads a list of cards that belong in a zone.
func (p *parser) claim(entry *words, zone *sanguosha.Cards, keywords []string) ([]mention, error) {
	cards, err := entry.cards(keywords)
	for _, card := range cards {
		p.claims = append(p.claims, claim{card, zone})
	}
	return cards, err
}

// settleClaims gives each claim the first free copy of its card. The claims that
// fit the fewest copies go first.
func (p *parser) settleClaims() error {
	slices.SortStableFunc(p.claims, func(a, b claim) int { return cmp.Compare(a.copies.Count(), b.copies.Count()) })
	var taken sanguosha.Cards
	for _, c := range p.claims {
		free := c.copies.Without(taken)
		if !c.copies.Without(p.position.Rules.Deck()).Empty() {
			return fmt.Errorf("the basic deck has no %s", c.label)
		}
		if free.Empty() {
			return fmt.Errorf("too many of %s: the deck has %d", c.label, c.copies.Count())
		}
		card := free.Lowest()
		*c.zone, taken = c.zone.With(card), taken.With(card)
	}
	return nil
}
